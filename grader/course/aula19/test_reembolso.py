from grader.checking import Exercise
from grader.course.aula19._broken_shop import Fault
from grader.course.aula19._mutation import SYMPTOMS, catches

_A_REFUND = "o modelo pede `reembolsar` para um pedido do cliente que já foi entregue"
_REPRICE = "UPDATE reembolsos SET valor = valor {} WHERE pedido = :numero"


def _on_paying(does: str, sql: str) -> Fault:
    return Fault(does, _A_REFUND, "reembolsar", f"{sql} AND :pagou")


EXERCISE = Exercise(
    id="test_reembolso",
    title="Consertar um teste que nunca falha",
    starter="""
from grader.prontas.loja_testada import reembolsos
from grader.prontas.modelo_de_teste import modelo_falso


def test_reembolso(banco, atender):
    llm = modelo_falso(("reembolsar", {"numero": 1001}), "Pronto, reembolsei.")
    mensagens = atender(llm, "ana", "Quero devolver a cuscuzeira.")
    assert "reembolsei" in mensagens[-1].content
""",
    checks=catches(
        _on_paying("confirma e não paga", "DELETE FROM reembolsos WHERE pedido = :numero"),
        _on_paying("paga a mais", _REPRICE.format("* 10")),
        _on_paying("paga a menos", _REPRICE.format("- 0.1")),
        _on_paying(
            "paga também outros pedidos",
            "UPDATE pedidos SET situacao = 'reembolsado' WHERE situacao != 'reembolsado'",
        ),
    ),
    symptoms=SYMPTOMS,
    hints=[
        "A última mensagem é você quem escreve, no roteiro. O que só o assistente pode ter feito?",
        "`reembolsos(banco)` devolve uma lista de pares `(pedido, valor)`. Compare-a inteira, "
        "com `==`: assim, o que sobra também reprova.",
    ],
    why="A igualdade com a lista inteira diz três coisas de uma vez: o pagamento saiu, o valor é "
    "o certo e nada mais foi pago.",
)
