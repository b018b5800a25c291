import re
from collections.abc import Mapping
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    criterion,
    kind_of,
    listed,
    show,
    without_accents,
)

_LACKS = ("nada", "dados seus", "dados de agora", "exatidão", "ação")


def _spelled(text: object) -> list[str]:
    return re.findall("[a-z]+", without_accents(text).lower()) if isinstance(text, str) else []


def _chosen(answer: Mapping[object, object], key: str) -> str:
    """What the answer says of a task, case and accents aside."""
    values = [value for name, value in answer.items() if _spelled(name) == [key]]
    if not values:
        raise Mistake(f"Faltou a chave `{key}`. O dicionário tem {listed(answer)}.")
    given = values[-1]
    for lack in _LACKS:
        if _spelled(lack) == _spelled(given):
            return lack
    found = "ainda está em branco" if given == "" else f"tem {show(given)}"
    raise Mistake(f"`{key}` {found}. Vale uma só destas expressões: {listed(_LACKS)}.")


def _task(key: str, lack: str, question: str) -> Check:
    def run(answer: Any) -> None:
        if (chosen := _chosen(answer, key)) != lack:
            raise Mistake(f"Em `{key}`, você respondeu {show(chosen)}. Pense de novo. {question}")

    return Check(f"Diz o que falta em `{key}`", run, passive=lack == "nada")


@criterion("É um dicionário", required=True)
def _is_dict(answer: Any) -> None:
    if not isinstance(answer, Mapping):
        raise Mistake(
            'Esperava um dicionário, com um par `"chave": "expressão"` para cada tarefa, '
            f"e recebi {kind_of(answer)}."
        )


EXERCISE = Exercise(
    id="o_que_falta",
    title="Dizer o que falta ao modelo em seis tarefas",
    starter="""
# Use "nada", "dados seus", "dados de agora", "exatidão" ou "ação".
o_que_falta = {
    "boleto": "",
    "mofo": "",
    "portao": "",
    "rateio": "",
    "ata": "",
    "transito": "",
}
""",
    checks=[
        _is_dict,
        _task(
            "boleto",
            "dados seus",
            "O morador só quer saber de um pagamento. Isso é público, ou está anotado no sistema "
            "de alguém?",
        ),
        _task(
            "mofo",
            "nada",
            "Pediram um conselho, e não a faxina. Ele já existia em milhares de textos quando o "
            "modelo foi treinado?",
        ),
        _task(
            "portao",
            "ação",
            "O modelo pode até escrever “pronto, abri”. O que acontece com o portão?",
        ),
        _task(
            "rateio",
            "exatidão",
            "Os dois números vieram na pergunta, como em 234 × 987. Você cobraria dos vizinhos um "
            "valor apenas provável?",
        ),
        _task(
            "ata",
            "nada",
            "A ata é do prédio, mas já foi colada na conversa. O que sobra além de ler?",
        ),
        _task(
            "transito",
            "dados de agora",
            "Consultar o trânsito não muda nada lá fora. A informação é pública, mas existia "
            "quando o modelo foi treinado?",
        ),
    ],
    hints=[
        "Imagine uma pessoa muito lida, trancada numa sala sem celular nem calculadora, que só "
        "recebe o bilhete com o pedido. Ela dá conta? Se não, do que sente falta?",
        "Duas tarefas não precisam de ferramenta. As outras quatro expressões aparecem uma vez "
        "cada.",
    ],
    why="O conselho sobre mofo veio no treinamento, e a ata, na conversa. O boleto está no sistema "
    "do condomínio, e o trânsito muda a cada minuto. O rateio pede uma calculadora, e texto "
    "nenhum abre um portão.",
)
