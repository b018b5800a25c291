"""O regulamento de trocas de uma loja de mentira: muito texto para uma resposta de uma linha."""

from langchain_core.tools import tool

from grader.notebooks.answers import published

# A resposta do exercício 1, com os mesmos parâmetros.
como_ferramenta = published("18", "agente_como_ferramenta")

REGULAMENTO = """\
Regulamento de trocas e devoluções

1. Arrependimento. O cliente pode desistir da compra em até 7 dias corridos depois da entrega, sem \
dar motivo. A loja devolve o valor inteiro, inclusive o frete.
2. Cor ou tamanho. Redes, mantas e tapetes podem ser trocados por outra cor ou outro tamanho em \
até 30 dias, se estiverem sem uso e com a etiqueta. A primeira troca tem frete grátis.
3. Defeito. Costura solta, punho rompido e cabo frouxo têm garantia de 90 dias. A loja conserta ou \
substitui o produto. Desbotamento pelo sol e mofo não contam como defeito.
4. Barro e cerâmica. Filtros, moringas e panelas que chegarem trincados são repostos sem custo. \
Basta mandar uma foto da peça e da caixa; não é preciso devolver os cacos.
5. Peças bordadas. Produtos com nome bordado são feitos sob encomenda e não entram na troca por \
cor ou tamanho. Se o erro no bordado foi da loja, a peça é refeita.
6. Presentes. Quem ganhou o produto pode trocá-lo com o número do pedido. A diferença a favor do \
cliente vira um vale, e a diferença a favor da loja é paga por Pix.
7. Postagem. A loja manda por e-mail um código, aceito em qualquer agência dos Correios. O produto \
deve ir bem embalado, com todos os acessórios e uma cópia da nota fiscal.
8. Conferência. O depósito, em Caruaru, examina o produto assim que ele chega. Se houver sinais de \
uso ou de lavagem, a troca é recusada e o produto volta ao cliente.
9. Reembolso. Compras por Pix são reembolsadas na mesma conta. No cartão, o estorno aparece em até \
duas faturas. No boleto, o cliente informa uma conta em seu próprio nome.
10. Promoções. Produtos comprados com desconto seguem as mesmas regras, pelo valor que foi pago. \
Os brindes voltam junto quando a compra inteira é devolvida."""


@tool
def ler_regulamento() -> str:
    """Devolve o regulamento de trocas e devoluções da loja."""
    return REGULAMENTO
