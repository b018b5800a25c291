from grader.course.familias.esquemas import FAMILY
from tests.course.familias.grading import Sample, card, first

DIGEST = "29bdc400af74617f"

FROM_THE_STATEMENT = """
from typing import Annotated, Literal
from pydantic import BaseModel, Field
from langchain_core.tools import StructuredTool


class Filtro(BaseModel):
    categoria: Annotated[Literal["peixe", "carne", "massa"], Field(description="Tipo do prato")]
    nota_minima: Annotated[float, Field(ge=0, le=5, description="Nota mínima")] = 4
    limite: Annotated[int, Field(ge=1, le=17, description="Quantos nomes trazer")] = 2


def _b(categoria: str, nota_minima: float = 4, limite: int = 2):
    return [
        p["nome"]
        for p in sorted(CATALOGO, key=lambda p: p["centavos"])
        if p["categoria"] == categoria and p["nota"] >= nota_minima
    ][:limite]


buscar_pratos = StructuredTool.from_function(
    _b, name="buscar_pratos", description="Busca pratos do cardápio.", args_schema=Filtro
)
"""

SAMPLES = [
    Sample(
        ["orcamento", "pular"],
        wrong=[
            ("@tool(args_schema=Busca)", "@tool", "não tem uma descrição só dele"),
            ("gt=0", "ge=0", "deixa passar `0`"),
            ("default=0,", "", "Obrigatórios no seu esquema: `orcamento` e `pular`"),
            ("itens[pular:]", "itens[pular + 1 :]", "saiu pela linha"),
        ],
    ),
    Sample(7103, FROM_THE_STATEMENT),
]


def test_other_styles_pass():
    variant = first(FAMILY, "Literal", "pular")
    assert card(variant, "ge=1,", "gt=0,") == ""
    options = variant.answer.split("Literal[")[1].split("]")[0]
    enum = f"import enum\nOpcao = enum.StrEnum('Opcao', [{options}])\nclass Busca"
    assert card(variant, f"Literal[{options}]", "Opcao", "class Busca", enum) == ""
