from tests.course.familias.grading import Sample

DIGEST = "a9b0fe1694c73844"

ANOTHER_STYLE = """
def NOME(llm, ferramentas, pergunta):
    primeira = llm.bind_tools(ferramentas).invoke(pergunta)
    if len(primeira.tool_calls) == 0:
        return primeira.content, 0
    mapa = {f.name: f for f in ferramentas}
    feitos = [mapa[p["name"]].invoke(p) for p in primeira.tool_calls]
    for m in feitos:
        if m.content[:4] == "Erro":
            return m.content, len(feitos)
    fala = {"role": "user", "content": pergunta}
    segunda = llm.invoke([fala, primeira, *feitos, fala])
    if segunda.tool_calls:
        return "Não concluí.", len(feitos)
    return segunda.content, len(feitos)
"""

FROM_THE_STATEMENT = """
def ciclo_da_rodoviaria(llm, ferramentas, pergunta):
    conversa = [{"role": "user", "content": pergunta}]
    resposta = llm.bind_tools(ferramentas).invoke(conversa)
    conversa.append(resposta)
    nomes, saidas = [], []
    for p in resposta.tool_calls:
        f = next(f for f in ferramentas if f.name == p["name"])
        saidas.append(str(f.invoke(p["args"])))
        nomes.append(f.name)
        conversa.append({"role": "tool", "content": saidas[-1], "tool_call_id": p["id"]})
    if not nomes:
        return resposta.content, []
    erros = [s for s in saidas if s.startswith("Erro")]
    if erros:
        return erros[0], nomes
    conversa.append(("user", "Já consultei: " + ", ".join(nomes)))
    final = llm.bind_tools([f for f in ferramentas if f.name not in nomes]).invoke(conversa)
    if final.tool_calls:
        return "Não concluí.", nomes
    return final.content, nomes
"""

SAMPLES = [
    Sample(
        463,
        ANOTHER_STYLE,
        right=[
            ("llm.invoke([fala,", 'llm.invoke([("system", "Seja gentil."), ("user", pergunta),')
        ],
        wrong=[
            ("llm.invoke(", "llm.bind_tools(ferramentas).invoke(", "ferramentas: nenhuma"),
            ("*feitos, fala", "*feitos", "faltou uma mensagem do usuário"),
            ("primeira, *feitos", "*feitos", "falta a mensagem em que o modelo fez os pedidos"),
            ("*feitos, fala", "fala, *feitos", "fora de ordem"),
            ('m.content[:4] == "Erro"', '"Erro" in m.content', "deviam ser 2, e foram 1"),
            ("segunda.content,", "segunda,", "mensagem inteira"),
        ],
    ),
    Sample(7102, FROM_THE_STATEMENT),
]
