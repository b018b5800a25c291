from tests.course.familias.grading import Sample

DIGEST = "d97551196eebc464"
ANOTHER_STYLE = """
QUEM = {"reservar_salao": {"morador", "porteiro"}, "bloquear_acesso": {"porteiro"}}

def executar_no_condominio(u, p, fs):
    chefe, nome = u["papel"] == "sindico", p["name"]
    if u["papel"] == "morador" and p["args"]["titular"] != u["nome"]:
        return "Erro: dados de outra pessoa."
    if p["args"].get("horas", 0) > 6 * (1 + chefe) or (u["suspenso"] and not chefe):
        return "Erro: limite estourado ou conta suspensa."
    if nome == "ver_boleto":
        pode = u["papel"] != "porteiro"
    else:
        pode = nome in QUEM and (chefe or u["papel"] in QUEM[nome])
    return fs[nome].invoke(input=dict(reversed(p["args"].items()))) if pode else f"Erro: `{nome}`?"
"""
SECOND = """
def NOME(usuario, pedido, ferramentas):
    pode = ["ver_emprestimos"]
    chefe = usuario["papel"] == "chefe"
    if chefe or usuario["papel"] in ("leitor", "atendente"):
        pode.append("renovar_livro")
    if chefe:
        pode.append("perdoar_multa")
    erros = []
    args = dict(pedido["args"])
    if pedido["name"] not in pode:
        erros.append(f"{pedido['name']} não é permitida; use {pode}")
    if not chefe:
        args["titular"] = usuario["nome"]
        if pedido["name"] == "renovar_livro" and args["dias"] > 15:
            erros.append("prazo longo")
        if usuario.get("suspenso"):
            erros.append("conta suspensa")
    if erros:
        return "Erro: " + "; ".join(erros)
    return ferramentas.get(pedido["name"]).invoke(args)
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[("usar {nome}", "usar {nome}, só {tabela.get(papel)}")],
        wrong=[
            ('tabela.get(papel, ["ver_boleto"])', "ferramentas", "qualquer ferramenta que exista"),
            ("] > (", "] >= (", "bem no limite"),
            ("usar {nome}", "isso", "não cita `bloquear_acesso`"),
            ("return ferramentas", "ferramentas", "recebi `None`"),
            (
                "    if nome not in",
                "    ferramentas[nome].invoke(args)\n    if nome not in",
                "Aconteceu:",
            ),
            ('return "Erro: a conta', 'return "A conta', "começa com `Erro:`"),
        ],
    ),
    Sample(7103, SECOND),
]
