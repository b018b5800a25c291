"""Os documentos da loja, as perguntas dos clientes e as respostas prontas da aula 14."""

import functools
import tempfile
from pathlib import Path
from typing import Any

from grader.notebooks.answers import published
from grader.prontas.pdf import escrever_pdf

_MARKDOWN = {
    "entregas.md": """\
# Entregas
Despachamos de Caruaru para todo o Brasil, de segunda a sexta.

## Prazos
O pedido chega em até 4 dias úteis no Nordeste e em até 12 dias úteis nas outras
regiões. O código de rastreio vai por e-mail.

## Frete
O frete custa 19,90 reais e é grátis nas compras acima de 250 reais. Peças de
barro pagam mais 15 reais de embalagem.

## Ausência
A transportadora faz três tentativas. Depois disso, o pacote volta para o
depósito, e o reenvio é cobrado.
""",
    "pagamentos.md": """\
# Pagamentos
Aceitamos Pix, cartão de crédito e boleto. Não aceitamos cheque.

## Pix
O Pix dá 5% de desconto. O código vale por 30 minutos.

## Cartão
Parcelamos em até 6 vezes sem juros, com parcela mínima de 40 reais.

## Nota fiscal
A nota fiscal vai por e-mail no dia do despacho. A segunda via fica na página do
pedido.
""",
    "trocas.md": """\
# Trocas
Para pedir troca ou devolução, tenha em mãos o número do pedido.

## Arrependimento
A devolução pode ser pedida em até 7 dias corridos após o recebimento. O frete
da devolução é por nossa conta.

## Avarias
Se a peça vier trincada ou rasgada, mande uma foto, e enviamos outra sem custo.

## Reembolso
O reembolso sai em 2 dias úteis no Pix e em até duas faturas no cartão.
""",
}
_MANUAL = [
    "Primeiro uso\nLave o filtro só com água, sem sabão. Encha e\n"
    "esvazie duas vezes antes de beber: o gosto de\nbarro some em uma semana.",
    "",
    "Limpeza da vela\nLimpe a vela a cada 15 dias, com uma esponja\n"
    "macia. Nunca use sal nem açúcar. Troque a vela a\ncada 6 meses ou 500 litros.",
    "Garantia\nO filtro tem garantia de 18 meses contra\nvazamentos. A garantia não cobre quedas.",
]

# Each with the sources that answer it.
PERGUNTAS = [
    ("Qual é a garantia do filtro?", ["filtro.pdf, p. 4"]),
    ("posso limpar a vela com acucar", ["filtro.pdf, p. 3"]),
    ("Tem desconto no Pix?", ["pagamentos.md, Pix"]),
    ("Cadê a segunda via da nota?", ["pagamentos.md, Nota fiscal"]),
    ("Quem paga o frete da devolução?", ["trocas.md, Arrependimento"]),
    ("O que vocês mandam por e-mail?", ["entregas.md, Prazos", "pagamentos.md, Nota fiscal"]),
    ("Em quantos dias chega no Sul?", ["entregas.md, Prazos"]),
    ("Dá para parcelar?", ["pagamentos.md, Cartão"]),
    ("Meu pote chegou quebrado", ["trocas.md, Avarias"]),
    ("Quando recebo meu dinheiro de volta?", ["trocas.md, Reembolso"]),
    ("Tem vaga de emprego?", []),
    ("Qual é a garantia da cuscuzeira?", []),
]

_PRONTAS = {
    "pdf_pronto": "trechos_do_pdf",
    "busca_pronta": "buscar_trechos",
    "consulta_pronta": "criar_consulta",
    "conferencia_pronta": "citacao_confere",
    "recall_pronto": "medir_recall",
}


# One folder per kernel, however many times the cell is run.
@functools.cache
def criar_documentos() -> Path:
    """Uma pasta temporária, com três arquivos Markdown e o manual do filtro em PDF."""
    pasta = Path(tempfile.mkdtemp(prefix="aula14-"))
    for nome, texto in _MARKDOWN.items():
        (pasta / nome).write_text(texto, encoding="utf-8")
    escrever_pdf(pasta / "filtro.pdf", _MANUAL)
    return pasta


def __getattr__(nome: str) -> Any:
    """Cada resposta pronta só carrega as suas bibliotecas quando é pedida."""
    if nome not in _PRONTAS:
        raise AttributeError(f"grader.prontas.documentos não tem {nome}")
    return published("14", _PRONTAS[nome])
