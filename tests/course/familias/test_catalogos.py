from tests.course.familias.grading import Sample

DIGEST = "37f144411e51152a"
ANOTHER_STYLE = """
def chamar_no_estoque(nome, argumentos, listar, chamar):
    liberadas = {"ver_lote", "ver_marca", "ver_produto"} & {f["name"] for f in listar()["tools"]}
    if nome not in liberadas:
        return f"Erro: {nome} não pode. Só {sorted(liberadas)}."
    esquema = next(f for f in listar()["tools"] if f["name"] == nome)["inputSchema"]
    if faltam := set(esquema.get("required") or ()) - set(argumentos):
        return f"Erro: {faltam}"
    for campo, regra in esquema["properties"].items():
        if "default" in regra:
            argumentos.setdefault(campo, regra["default"])
    r = chamar(nome=nome, argumentos=argumentos)
    textos = [b["text"] for b in r["content"] if b["type"] == "text"]
    return "Erro: " + nome if r.get("isError", False) else list(filter(None, textos))
"""
SECOND = """
def NOME(nome, argumentos, listar, chamar):
    cat = {t["name"]: t for t in listar()["tools"]}
    liberadas = sorted(cat.keys() & {"ver_produto", "ver_lote", "ver_marca"})
    if nome not in liberadas:
        return "Erro: liberadas: " + "/".join(liberadas)
    e = cat[nome]["inputSchema"]
    problemas = [f"falta {a}" for a in e.get("required", ()) if a not in argumentos]
    problemas += [f"sobra {a}" for a in argumentos if a not in e["properties"]]
    if problemas:
        return "Erro: " + "; ".join(problemas)
    r = chamar(nome, argumentos)
    textos = [b["text"] for b in r["content"] if b["type"] == "text"]
    if r.get("isError"):
        return f"Erro: {textos}"
    return "\\n".join(textos)
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[("', '.join(faltam)", "' e '.join(faltam).upper()")],
        wrong=[
            ('["content"]', '["content"][:1]', "só lê o primeiro bloco"),
            ('.get("isError")', '["isError"]', "KeyError"),
            ("if k not in argumentos", "if not argumentos.get(k)", "Aconteceu: nada"),
            ("', '.join(faltam)", "faltam[0]", "não cita `filial`"),
            ("falhou no servidor", "{resultado}", "não podia chegar ao modelo"),
        ],
    ),
    Sample(7103, SECOND),
    Sample(
        ["completa, antes"],
        wrong=[('if "default" in v', 'if v.get("default")', "'pular': 0")],
    ),
]
