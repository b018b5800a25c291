import re
from collections.abc import Mapping
from typing import Any

from grader.checking import (
    Advice,
    Exercise,
    Mistake,
    advisory,
    criterion,
    json_types,
    kind_of,
    listed,
    show,
)
from grader.course.aula03._descriptions import ENOUGH_WORDS, expect_enough_words, note_of, reviewed

_PARTS: dict[str, tuple[Any, str]] = {
    "name": (str, "um texto"),
    "description": (str, "um texto"),
    "input_schema": (Mapping, "um dicionário"),
}
_SUBJECT = re.compile(
    r"npm|pacote|package|pkg|(?<!con)vers[aãoõi]|release|latest|registry|bibliotec|librar|depend"
    r"|m[oó]dul",
    re.IGNORECASE,
)


@criterion("É um dicionário com as três partes", required=True)
def _has_three_parts(answer: Any) -> None:
    if not isinstance(answer, Mapping):
        raise Mistake(f"Esperava um dicionário, só com a definição, e recebi {kind_of(answer)}.")
    if missing := [key for key in _PARTS if key not in answer]:
        raise Mistake(
            f"Não achei {listed(missing)} entre as chaves de fora, que são {listed(answer)}. "
            f"O enunciado pede {listed(_PARTS)}."
        )
    for key, (kind, wanted) in _PARTS.items():
        if not isinstance(answer[key], kind):
            raise Mistake(f"`{key}` precisa ser {wanted}, e veio {kind_of(answer[key])}.")


@criterion("O nome diz o assunto e não tem espaços")
def _meaningful_name(answer: Any) -> None:
    name = answer["name"]
    if not _SUBJECT.search(name):
        raise Mistake(f"O nome {show(name)} não fala de npm, de pacote nem de versão.")
    if re.search(r"\s", name):
        raise Mistake(f"O nome {show(name)} tem espaço.", "Separe as palavras com `_`.")


@criterion(f"{ENOUGH_WORDS}, e diz o assunto")
def _description_of_substance(answer: Any) -> None:
    expect_enough_words(answer["description"], answer["name"])
    if not _SUBJECT.search(answer["description"]):
        raise Mistake(
            f"A descrição não fala de npm, de pacote nem de versão: {show(answer['description'])}."
        )


def _expect_keys_in_place(properties: Mapping[str, Any]) -> None:
    """A validator faults the value of a key that is only at the wrong level."""
    move = "Mude-o de lugar: ele fica ao lado de `properties`, com a lista dos nomes obrigatórios."
    for key, value in properties.items():
        if isinstance(value, Mapping):
            if isinstance(value.get("required"), bool):
                raise Mistake(f"`required` está dentro do parâmetro {show(key)}.", move)
        elif key in ("required", "type", "description"):
            raise Mistake(
                f"`{key}` está direto dentro de `properties`, onde cada chave é o nome de um "
                "parâmetro e guarda um dicionário com o `type` e a `description` dele.",
                move * (key == "required"),
            )


def _sound_schema(answer: Any) -> Any:
    from grader.review.validity import schema_fault

    if fault := schema_fault(answer["input_schema"]):
        if isinstance(properties := answer["input_schema"].get("properties"), Mapping):
            _expect_keys_in_place(properties)
        raise Mistake(f"`input_schema` tem um defeito: {fault}.")
    return answer["input_schema"]


# The lesson's own example, copied, meets this criterion and the next.
@criterion("`input_schema` é um JSON Schema válido, do tipo `object`", passive=True)
def _valid_schema(answer: Any) -> None:
    if "type" not in _sound_schema(answer):
        raise Mistake("`input_schema` não diz o próprio tipo: não achei nele a chave `type`.")


@criterion("Há um parâmetro obrigatório, com tipo e descrição", passive=True)
def _required_parameter(answer: Any) -> None:
    schema = _sound_schema(answer)
    required = {name: schema["properties"][name] for name in schema.get("required", [])}
    if not required:
        raise Mistake(
            "Nenhum parâmetro é obrigatório: dentro de `input_schema`, ao lado de `properties`, "
            "não achei uma lista `required` com algum nome."
        )
    typed = {
        name: each
        for name, each in required.items()
        if isinstance(each, Mapping) and (json_types(each) or "$ref" in each)
    }
    if not typed:
        raise Mistake(f"Falta o tipo de {listed(required)}: não achei a chave `type` nele.")
    if not any(map(note_of, typed.values())):
        raise Mistake(
            f"Falta a descrição de {listed(typed)}: não achei um texto em `description`, ao lado "
            "do `type` dele."
        )


@advisory
def _reviewed_parts(answer: Any) -> Advice:
    # Any other key is the learner's own business, and could pass for another format's schema.
    return reviewed.run({key: answer[key] for key in _PARTS})


EXERCISE = Exercise(
    id="definicao_npm",
    title="Escrever uma definição à mão",
    starter="""
definicao_npm = {
    "name": "",
    "description": "",
    "input_schema": {},
}
""",
    checks=[
        _has_three_parts,
        _meaningful_name,
        _description_of_substance,
        _valid_schema,
        _required_parameter,
        _reviewed_parts,
    ],
    hints=[
        "Do que a ferramenta precisa para trabalhar? Esse é o seu parâmetro obrigatório.",
        '`input_schema` tem três chaves: `"type": "object"`, `properties` e `required`.',
        "Em `properties`, cada parâmetro é outro dicionário, com `type` e `description`. "
        "`required` é uma lista de nomes.",
    ],
    why="O nome diz a ação e o assunto, a descrição separa a versão publicada da que está no seu "
    "projeto, e o exemplo mostra como se escreve o nome de um pacote.",
)
