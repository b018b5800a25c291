"""A careful MCP client, on the protocol's own dictionaries: the catalog, a call and its result."""

from grader.course.familias._family import Draw, Family, Variant
from grader.course.familias._source import Code
from grader.course.familias._stub_draft import StubDraft
from grader.course.familias._stubs import Service
from grader.course.familias._wording import Rule, joined, statement

# fmt: off
# The function, the server, what it holds, and the parameters of its tools.
_SERVERS = [
    ("chamar_no_acervo", "do acervo de um museu", ["obra", "sala", "autor"], "titulo seculo"),
    ("chamar_na_agenda", "da agenda de um consultório", ["consulta", "vaga", "plano"],
     "medico turno"),
    ("chamar_no_estoque", "do estoque de um mercado", ["produto", "lote", "marca"],
     "setor filial"),
    ("chamar_na_rodoviaria", "de uma rodoviária", ["viagem", "linha", "bilhete"],
     "origem destino"),
]
_EXTRAS = [
    Rule("se sobra um argumento que não está em `properties`, não chama, e o erro cita todos os "
         "que sobram",
         'if sobram := [cada for cada in argumentos if cada not in esquema["properties"]]:\n'
         "    return f\"Erro: tire {', '.join(sobram)}.\""),
    Rule("descarta, antes de chamar, os argumentos que não estão em `properties`",
         'argumentos = {k: v for k, v in argumentos.items() if k in esquema["properties"]}'),
    Rule("completa, antes de chamar, cada argumento ausente que tem `default` em `properties`; os "
         "que o esquema não conhece seguem como vieram",
         'campos = esquema["properties"].items()\n'
         'argumentos = {k: v["default"] for k, v in campos if "default" in v} | argumentos'),
]
_BLOCKS = [
    Rule("os textos dos blocos de texto, unidos por `\"\\n\"`; os outros blocos ficam de fora",
         'return "\\n".join(b["text"] for b in resultado["content"] if b["type"] == "text")'),
    Rule("os blocos unidos por um espaço: o de texto entra com o seu texto, e qualquer outro, com "
         "o tipo entre colchetes, como `[image]`",
         'return " ".join(\n    b["text"] if b["type"] == "text" else f"[{b[\'type\']}]" '
         'for b in resultado["content"]\n)'),
    Rule("a lista dos textos dos blocos de texto, sem os textos vazios",
         'return [b["text"] for b in resultado["content"] if b.get("text")]'),
]
_FAILED = 'if resultado.get("isError"):\n'
_RELAY = _FAILED + '    return "Erro: " + " ".join(b["text"] for b in resultado["content"])'
_FAILURES = [
    Rule("o erro traz os textos de todos os blocos", _RELAY),
    Rule("o erro cita o nome da ferramenta e não traz o texto de nenhum bloco",
         _FAILED + '    return f"Erro: {nome} falhou no servidor."'),
    Rule("chama mais uma vez, do mesmo jeito, e vale o segundo resultado; se ele também falhar, o "
         "erro traz os textos de todos os blocos dele",
         f"{_FAILED}    resultado = chamar(nome, argumentos)\n{_RELAY}"),
]
# fmt: on


def _text(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}


def _write(draw: Draw) -> Variant:
    name, server, things, parameters = draw.pick(_SERVERS)
    one, two, three = draw.sample(things, 3)
    first, second = parameters.split()
    main, plain, gone = f"ver_{one}", f"ver_{two}", f"ver_{three}"
    others = [f"buscar_{two}", f"apagar_{one}", f"mover_{three}", f"verificar_{one}"]
    chosen = [main, plain, gone]
    # fmt: off
    allowed = draw.pick([
        Rule(f"se chamam {joined((f'`{each}`' for each in chosen), 'ou')}",
             f'f["name"] in {chosen}'.replace("'", '"')),
        Rule("têm `ver_` ou `buscar_` no começo do nome",
             'f["name"].startswith(("ver_", "buscar_"))'),
    ])
    # fmt: on
    extras, blocks, failure = map(draw.pick, (_EXTRAS, _BLOCKS, _FAILURES))
    draft = StubDraft(
        name,
        ["nome", "argumentos", "listar", "chamar"],
        [
            'esquemas = {\n    f["name"]: f["inputSchema"]\n    for f in listar()["tools"]',
            f"    if {allowed.source}\n}}",
            "if nome not in esquemas:",
            "    return f\"Erro: use uma destas: {', '.join(esquemas)}.\"",
            "esquema = esquemas[nome]",
            'if faltam := [k for k in esquema.get("required", []) if k not in argumentos]:',
            "    return f\"Erro: faltou {', '.join(faltam)}.\"",
            extras.source,
            "resultado = chamar(nome, argumentos)",
            failure.source,
            blocks.source,
        ],
    )

    def criteria() -> list[Code]:
        number = draw.between(10, 99)
        fields = {first: {}, second: {}, "limite": {"default": draw.between(3, 9)}}
        fields["pular"] = {"default": 0}
        schemas: dict[str, object] = {main: {"properties": fields, "required": [first, second]}}
        schemas |= {each: {"properties": {}} for each in [plain, gone, *others]}
        full = {first: f"A{number}", second: "B", "limite": 0}
        fine = {"content": [_text(f"Achei {number}.")], "isError": False}
        image = {"type": draw.pick(["image", "audio"]), "data": "AAAA"}
        causes = [f"falha{number + each}" for each in range(3)]
        bad = {"content": [*map(_text, causes[:2])], "isError": True}
        worse = {"content": [_text(causes[2])], "isError": True}

        def row(tool: str, given: object, *results: object, has: str = "") -> list[object]:
            names = has.split() or [tool]
            catalog = {"tools": [{"name": each, "inputSchema": schemas[each]} for each in names]}
            calling = Service(["nome", "argumentos"], results or [fine])
            return [tool, given, Service([], [catalog], False), calling]

        return [
            draft.acts(
                "Chama uma ferramenta liberada e devolve o resultado",
                row(plain, {}),
                row(gone, {}),
                row(main, full, has=f"{plain} {main}"),
            ),
            draft.acts(
                "Só chama as liberadas que o servidor tem, e as lista no erro",
                *(row(each, {}, has=f"{plain} {each} {main}") for each in others),
                row(gone, {}, has=f"{others[0]} {others[1]} {plain}"),
                quotes=[main, plain, others[0]],
            ),
            draft.acts(
                "Confere os argumentos com o esquema",
                row(main, {"limite": 2}),
                row(main, {first: "A"}),
                row(main, {first: "", second: "B"}),
                row(main, {**full, "admin": True, "token": "x"}),
                quotes=[first, second, "admin", "token"],
            ),
            draft.acts(
                "Lê todos os blocos, de qualquer tipo",
                row(plain, {}, {"content": [_text("Um."), image, _text(""), _text(f"{number}.")]}),
                row(plain, {}, {"content": [], "isError": False}),
                slip=("Sua função só lê o primeiro bloco.", '["content"]', '["content"][:1]'),
            ),
            draft.acts(
                "Trata o resultado que vem com `isError`",
                row(plain, {}, bad, fine),
                row(main, full, worse, bad),
                quotes=[*causes, main, plain],
                secrets=causes if failure is _FAILURES[1] else [],
            ),
        ]

    return draft.variant(
        "Um cliente MCP cuidadoso",
        statement(
            f"Seu agente vai usar o servidor MCP {server}, escrito por outra pessoa. Aqui você "
            "trabalha com os dicionários que viajam no protocolo, e duas funções comuns, sem "
            "`await`, fazem o papel da sessão. `listar()` devolve o catálogo:",
            f'```python\n{{"tools": [{{"name": "{main}", "inputSchema": {{\n'
            f'    "properties": {{"{first}": {{}}, "limite": {{"default": 10}}}},\n'
            f'    "required": ["{first}"],  # pode faltar\n}}}}]}}\n```',
            "E `chamar(nome, argumentos)` roda uma ferramenta e devolve o resultado:",
            '```python\n{"content": [{"type": "text", "text": "Achei."}, {"type": "image", "data": '
            '"..."}],\n "isError": False}  # se faltar, vale False\n```',
            f"Estão **liberadas** as ferramentas do catálogo que {allowed.words}. Um erro é um "
            "texto que começa com `Erro:`. Quando `isError` é verdadeiro, o resultado só tem "
            "blocos de texto.",
            subject=f"a função `{draft.signature}`",
            demands=[
                "se a ferramenta `nome` não está liberada, não chama, e o erro cita todas as "
                "liberadas",
                "se falta um argumento de `required`, não chama, e o erro cita todos os que faltam",
                extras.words,
                f"com o pedido em ordem, chama uma vez e, se deu certo, devolve {blocks.words}",
                f"se o resultado vem com `isError` verdadeiro, {failure.words}",
            ],
        ),
        criteria,
        hints=[
            "Comece por um dicionário só com as liberadas, do nome para o `inputSchema`. Ele serve "
            "para conferir o nome, escrever o erro e achar o esquema.",
            '`required` e `isError` podem faltar, e nem todo bloco tem `"text"`: use `.get`.',
            f"Os blocos podem ser lidos assim: `{' '.join(blocks.source.split())}`.",
        ],
        why="O catálogo diz o que existe, e a sua regra diz o que pode. Tudo o que dá para "
        "conferir sem o servidor vem antes de `chamar`, e cada erro leva ao modelo o que ele "
        "precisa para acertar o próximo pedido.",
    )


FAMILY = Family("11", "catálogos e resultados do MCP", _write)
