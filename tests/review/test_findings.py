"""Names, parameters, limits and lists."""

import pytest

from grader.review import advice, confusion, review
from grader.review.words import own_words

TEXT = "Procura livros no acervo da biblioteca. Use quando pedirem título ou autor."


def definition(name="buscar_livros", description=TEXT, **properties):
    schema = {"type": "object", "properties": properties}
    return {"name": name, "description": description, "parameters": schema}


def count(description, **limits):
    return definition(n={"type": "integer", "description": description, **limits})


@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        (definition("buscar livros"), "recusam"),
        (definition("seleção"), "recusam"),
        (definition("livros" * 11), "recusam"),
        (definition("tool1"), "primeira pista"),
        (definition("get_data"), "primeira pista"),
        (definition("f"), "primeira pista"),
        (definition(autor={}), "Falta o tipo de `autor`"),
        (definition(a={"type": "string"}), "explicação para `a`"),
        (definition(prazo={"type": "integer", "description": "O prazo."}), "para `prazo`"),
        (definition(formato={"type": "string"}), "valores aceitos em `formato`"),
        (definition(data_inicial={"type": "string"}), "formato da data"),
        (count("Quantos, de 1 em diante", minimum=1, maximum=20), "traz `n: maximum=20`,"),
        (count("Quantos, até 50", default=5), "`n: default=5`"),
        (count("Código do livro", pattern="^[0-9]+$"), "pattern"),
        (count("Quantos", anyOf=[{"maximum": 9}, {"type": "null"}]), "maximum=9"),
    ],
)
def test_a_small_fault_is_named_and_does_not_fail_a_good_description(tool, cause):
    result = review(tool)
    assert 0.7 <= result.nota < 1
    assert len(result.mensagens) == 1
    assert cause in result.mensagens[0]
    assert sum(not criterion.atendido for criterion in result.criterios) == 1


@pytest.mark.parametrize(
    "tool",
    [
        definition("buscarLivros", autor={"type": "string"}),
        definition(formato={"enum": ["pdf", "epub"]}),
        definition(formato={"$ref": "#/$defs/Formato"}),
        definition(formato={"type": "string", "description": "pdf ou epub"}),
        definition(data_inicial={"type": "string", "description": "Em AAAA-MM-DD"}),
        count("Quantos, de 1 a 20 (padrão 5).", minimum=1, maximum=20, default=5),
        definition(description=f"{TEXT} Datas em AAAA-MM-DD.", data_final={"type": "string"}),
        definition(
            "somar",
            "Soma dois números. Use para totais.",
            a={"type": "number"},
            b={"type": "number"},
        ),
        count("Quantos, de 1-20", minimum=1, maximum=20),
        count("Até 1.000 páginas, desde 0,5", minimum=0.5, maximum=1000),
        count("Um número positivo", exclusiveMinimum=0, default=None),
    ],
)
def test_what_is_said_in_any_form_gets_no_finding(tool):
    assert advice(tool) == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"parameters": ["autor"]}, '"type": "object"'),
        ({"parameters": {"autor": {"type": "string"}}}, "dentro de `properties`"),
        (
            {"parameters": {"properties": {"autor": "string"}}},
            "em `autor`, é preciso um dicionário",
        ),
        ({"parameters": {"properties": {"autor": {"type": "str"}}}}, "`str`, em `autor`"),
        ({"parameters": {"properties": {"autor": {"required": True}}}}, "uma lista"),
        ({"parameters": {"properties": {}, "required": ["autor"]}}, "`required` cita `autor`"),
        ({"inputschema": {"properties": {}}}, "`inputschema`"),
    ],
)
def test_a_broken_schema_fails(fields, cause):
    result = review({"name": "buscar_livros", "description": TEXT, **fields})
    assert result.status == "incorreto"
    assert cause in result.mensagens[0]


def test_the_gravest_finding_comes_first():
    first, second, third = advice(definition("f", "Faz coisas.", x={}))
    assert ("descrição" in first, "tipo" in second, "nome" in third) == (True, True, True)


def confused(*pairs):
    told = advice([definition(name, description) for name, description in pairs])
    return [message for message in told if "confundi-las" in message]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pesquisa notícias recentes na web.", "Busca notícias recentes na internet."),
        ("Searches the web for recent news.", "Finds recent news articles on the internet."),
        ("Gets the current weather in a city.", "Consulta o clima atual de uma cidade."),
        ("Busca informações.", "Procura dados."),
    ],
)
def test_alike_tools_are_named_together(one, other):
    (message,) = confused(("primeira", one), ("livros", TEXT), ("segunda", other))
    assert "`primeira` e `segunda`" in message


def test_tools_of_one_family_are_not_confused():
    assert not confused(
        ("criar_pedido", "Cria um pedido da loja pelo número do cliente."),
        ("cancelar_pedido", "Cancela um pedido da loja pelo número do cliente."),
        ("buscar_pedido", "Busca um pedido da loja pelo número do cliente."),
        ("buscar_fatura", "Busca uma fatura da loja pelo número do cliente."),
        ("teste", "Ferramenta de teste."),
        ("coisas", "Faz coisas."),
        ("somar", "Soma dois números."),
        ("multiplicar", "Multiplica dois números."),
        ("aprovar_compra", "Aprova uma compra pendente do setor financeiro."),
        ("rejeitar_compra", "Rejeita uma compra pendente do setor financeiro."),
        ("celsius_to_kelvin", "Converts degrees Celsius to Kelvin."),
        ("celsius_to_fahrenheit", "Converts degrees Celsius to Fahrenheit."),
    )


def test_a_list_fails_on_a_shared_name_a_shared_description_or_its_worst_tool():
    other = "Renova por sete dias o empréstimo de um leitor. Use quando pedirem mais prazo."
    assert review([definition(), definition("renovar", other)]).nota == 1
    for second, cause in [
        (definition(description=other), "Há 2 ferramentas chamadas `buscar_livros`"),
        (definition("achar_livros"), "a mesma descrição"),
        (definition("renovar", "Renova."), "`renovar`: A descrição"),
    ]:
        result = review([definition(), second])
        assert result.nota < 0.5
        assert cause in result.mensagens[0]


def test_a_long_list_is_not_compared_pair_by_pair(monkeypatch):
    comparisons = []
    likeness = confusion._likeness
    monkeypatch.setattr(
        confusion, "_likeness", lambda *pair: comparisons.append(pair) or likeness(*pair)
    )
    tide = "Mostra a altura da maré no porto."
    crowd = [(f"livros_{i}", f"{TEXT} Estante {i}.") for i in range(500)]
    told = confused(("mare", tide), *crowd, ("porto", tide.replace("Mostra", "Informa")))
    assert any("`mare` e `porto`" in message for message in told)
    assert len(comparisons) < 50 * len(crowd)


def test_own_words_leave_out_the_name_the_labels_accents_and_repeats():
    description = "Previsão do tempo.\n\nArgs:\n  cidade: CIDADE\nSaída: previsao, graus"
    assert own_words(description, "previsaoTempo") == {"do", "cidade", "graus"}
