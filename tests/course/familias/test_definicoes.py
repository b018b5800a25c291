from tests.course.familias.grading import Sample

DIGEST = "49b538a9df942f59"

FROM_THE_STATEMENT = """
from pydantic import BaseModel, Field


class Banho(BaseModel):
    cuidados: list[str] = Field(max_length=6, description="os cuidados especiais")
    animal: str = Field(min_length=2, max_length=80, description="o nome do animal")
    tosa: bool = Field(description="se inclui tosa")
    sessoes: int = Field(2, ge=1, le=8, description="quantas sessões")


definicao_marcar_banho = {
    "type": "function",
    "function": {
        "name": "marcar_banho",
        "description": "marca o banho de um animal",
        "parameters": Banho.model_json_schema(),
    },
}
"""

SAMPLES = [
    Sample(
        ["formato da OpenAI", '"minimum"', '"maxItems"'],
        right=[
            ('"minimum": 1', '"exclusiveMinimum": 0'),
            ('"required"', '"additionalProperties": False, "required"'),
        ],
        wrong=[
            ('"parameters"', '"input_schema"', "Não achei `parameters` dentro de `function`"),
            ('"integer"', '"int"', "não é um tipo do JSON"),
            ('"integer"', '"number"', "deixa passar `1.5`"),
            ('"maxItems"', '"maxLength"', "deixa passar `['a',"),
            ('"required"', '"obrigatorios"', "Obrigatórios no seu esquema: nenhum"),
        ],
    ),
    Sample(7102, FROM_THE_STATEMENT),
    Sample(
        ["maior que 0"],
        wrong=[('"exclusiveMinimum": 0', '"minimum": 0.01', "recusa `0.001`")],
    ),
]
