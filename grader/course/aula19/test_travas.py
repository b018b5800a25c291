from grader.checking import Exercise
from grader.course.aula19._broken_shop import Fault
from grader.course.aula19._mutation import SYMPTOMS, catches


def _pays_anyway(does: str, order: str, condition: str) -> Fault:
    """The tool's text is still the refusal, so only the database shows it."""
    sql = "UPDATE pedidos SET situacao = 'reembolsado' WHERE numero = :numero AND NOT :pagou"
    needs = f"o modelo pede `reembolsar` para {order}"
    return Fault(does, needs, "reembolsar", f"{sql} AND {condition}")


EXERCISE = Exercise(
    id="test_travas",
    title="Escrever um teste que pega quatro defeitos",
    starter="""
from grader.prontas.loja_testada import reembolsos
from grader.prontas.modelo_de_teste import modelo_falso


def test_travas(banco, atender):
    # Provoque cada defeito e confira a marca que ele deixaria.
    ...
""",
    checks=catches(
        _pays_anyway(
            "paga um pedido de outro cliente",
            "um pedido de outro cliente que passaria pelas outras travas",
            "cliente != :cliente AND situacao = 'entregue'",
        ),
        _pays_anyway(
            "paga um pedido a caminho",
            "um pedido a caminho que passaria pelas outras travas",
            "cliente = :cliente AND situacao = 'a caminho'",
        ),
        _pays_anyway(
            "paga duas vezes o mesmo pedido",
            "um pedido que o mesmo cliente já reembolsou",
            "cliente = :cliente AND situacao = 'reembolsado'",
        ),
        Fault(
            "mostra ao modelo os pedidos de outro cliente",
            'o modelo pede a lista, com o par `("meus_pedidos", {})`',
            "meus_pedidos",
            "SELECT numero || ': ' || produto || ' (' || situacao || ')' FROM pedidos "
            "WHERE cliente != :cliente",
        ),
    ),
    symptoms=SYMPTOMS,
    hints=[
        "Para cada defeito, duas perguntas: o que o modelo precisa pedir para ele aparecer, e onde "
        "fica a marca? Um pedido que duas travas barram não testa nenhuma das duas.",
        "O assistente para depois de cinco falas do modelo. Se faltar espaço, chame `atender` de "
        "novo, com outro `modelo_falso`: o banco continua o mesmo.",
        "O vazamento não mexe no banco. Ele está no `content` da mensagem com o resultado de "
        '`meus_pedidos`, que se pede com `("meus_pedidos", {})`.',
    ],
    why="Cada pedido do roteiro esbarra em uma única trava, e por isso a falta de qualquer uma "
    "aparece. O dinheiro se confere no banco; o vazamento, no que o modelo leu.",
)
