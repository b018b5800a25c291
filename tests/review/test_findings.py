"""What fails a tool, what only warns, and what is not judged."""

import pytest

from grader import revisar
from grader.review import advice, review
from grader.review.words import own_words

TEXT = "Procura livros no acervo da biblioteca."
STRING = {"type": "string"}


def definition(name="buscar_livros", description=TEXT, /, **properties):
    schema = {"type": "object", "properties": properties}
    return {"name": name, "description": description, "parameters": schema}


def with_schema(**schema):
    return {**definition(), "parameters": {"type": "object", **schema}}


def count(description, **limits):
    return definition(n={"type": "integer", "description": description, **limits})


def takes(name, description=TEXT, schema=STRING):
    return definition("agir", description, **{name: schema})


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        *((definition(name), "recusam") for name in ["a b", "seleção", "a.b", "1a", "a" * 65]),
        (definition("f", "..."), "Falta a descrição"),
        (definition("frete", "Frete."), "uma palavra só"),
        (takes("preço"), "Anthropic recusa `preço`"),
        (takes("ids", schema={"anyOf": [{"type": "array"}]}), "sem `items`, como em `ids`"),
        (with_schema(anyOf=[{"required": ["a"]}]), "`anyOf` no primeiro nível"),
        ({**definition(), "parameters": {"properties": {}}}, "exigem"),
        ({**definition(), "parameters": ["autor"]}, '"type": "object"'),
        (with_schema(autor=STRING), "dentro de `properties`"),
        (with_schema(required=["autor"]), "`required` cita `autor`"),
        (definition(autor="string"), "precisa ser um dicionário"),
        (definition(type="string"), "precisa ser um dicionário"),
        (definition(autor={"type": "str"}), "não é um tipo do JSON"),
        (definition(autor={"required": True}), "uma lista"),
        (definition(autor={"minLength": -1}), "autor.minLength"),
        ({"name": "a", "description": TEXT, "inputschema": {"properties": {}}}, "`inputschema`"),
        *(
            (takes(n), "segredo")
            for n in ["api_key", "openaiApiKey", "chave_da_api", "ACCESS_TOKEN"]
        ),
        *((takes(n), "permissão") for n in ["is_admin", "isAdmin", "eh_gerente", "skip_approval"]),
        (definition(conta_x={"type": "object", "properties": {"api_key": STRING}}), "`api_key`"),
        ([definition(), definition("buscar_livros", "Outra coisa.")], "Há 2 ferramentas"),
        ([definition(), definition("achar")], "a mesma descrição"),
        ([definition(), definition("renovar", "Renova.")], "`renovar`: A descrição"),
    ],
)
def test_a_failure_is_named_first(tool, cause):
    result = review(tool)
    assert not result and result.nota == 0
    assert result.mensagens[0].startswith("Falha: ") and cause in result.mensagens[0]


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        (definition("calcular_imc", "Calcula o IMC."), "só repete o nome"),
        (definition("a", TEXT * 60), "caracteres"),
        (definition(autor={}), "Falta o tipo de `autor`"),
        (definition(autor=True), "Falta o tipo de `autor`"),
        (count("Quantos, de 1 em diante", minimum=1, maximum=20), "de `n: maximum=20`,"),
        (count("Quantos, até 50", default=5), "`n: default=5`"),
        (count("Quantos", anyOf=[{"maximum": 9}, {"type": "null"}]), "maximum=9"),
        *((takes(name), "segredo") for name in ["senha", "password", "github_token"]),
        *((takes(name), "permissão") for name in ["papel", "role", "aprovado"]),
        *((takes(n), "outra pessoa") for n in ["user_id", "userID", "id_do_cliente", "cliente"]),
        (takes("sql"), "SQL"),
        (takes("query", "Runs SQL on the shop."), "SQL"),
        (takes("comando"), "sua máquina"),
        (takes("code", "Runs Python."), "sua máquina"),
        *((takes(name), "caminho") for name in ["caminho", "file_path", "nome_do_arquivo"]),
        (takes("paths", schema={"type": "array", "items": STRING}), "caminho"),
        (takes("image_url"), "endereço"),
        (takes("para", "Envia um e-mail."), "para quem"),
    ],
)
def test_a_warning_does_not_fail(tool, cause):
    result = review(tool)
    (message,) = result.mensagens
    assert result and message.startswith("Aviso: ") and cause in message
    assert sum(not criterion.atendido for criterion in result.criterios) == 1


@pytest.mark.parametrize(
    "tool",
    [
        definition("calcular_imc", "Calcula o IMC de uma pessoa a partir do peso e da altura."),
        definition("somar", "Soma dois números."),
        definition("search", "搜索互联网获取信息"),
        definition(formato={"$ref": "#/$defs/Formato"}),
        definition(nome={**STRING, "pattern": r"^\p{L}+$"}),
        count("Até 1.000 páginas, desde 0,5; padrão 2", minimum=0.5, maximum=1000, default=2.0),
        count("Um número positivo", exclusiveMinimum=0, default=None),
        *map(takes, ["query", "codigo", "endereco", "max_tokens", "page_token", "pedido_id", "to"]),
        takes("comando", schema={"enum": ["ligar", "desligar"]}),
        takes("file", schema={"type": "integer"}),
    ],
)
def test_a_plain_tool_has_no_finding(tool):
    assert advice(tool) == []


def test_every_risk_of_one_tool_is_told():
    def delete_ticket(url: str, api_key: str, user_id: str, is_admin: bool):
        """Deletes a ticket of the help desk."""

    told = [message.split("`")[1] for message in review(delete_ticket).mensagens]
    assert told == ["api_key", "is_admin", "url", "user_id"]


def test_a_text_that_cannot_be_judged_is_not_praised():
    card = revisar(definition("calcular_imc", "Meu gato come lasanha aos domingos."))
    assert repr(card).startswith("○ Revisão de calcular_imc: nenhum defeito de forma\nNão julgo")


def test_own_words_leave_out_the_name_the_labels_accents_and_repeats():
    description = "Previsão do tempo.\n\nArgs:\n  cidade: CIDADE\nSaída: previsao, graus"
    assert own_words(description, "previsaoTempo") == {"do", "cidade", "graus"}
