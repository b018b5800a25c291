from tests.course.familias.grading import Sample

DIGEST = "084211553b4d6529"

FROM_THE_STATEMENT = """
def NOME(pedido, redator, revisor, max_rodadas):
    notas, vistas, n = "", set(), 0
    while n < max_rodadas:
        n += 1
        texto = redator(pedido, notas=notas)
        if texto[-1] != ".":
            notas = "Termine a frase."
        else:
            notas = revisor(texto)
            if notas.partition("\\n")[0].strip().lower() == "aceito":
                return texto, n
        if notas in vistas:
            return None, n
        vistas.add(notas)
    return None, n
"""

SAMPLES = [
    Sample(
        ["ACEITO", "primeira linha", "só a crítica", "qualquer rodada", "ponto final"],
        FROM_THE_STATEMENT,
        wrong=[
            ('.lower() == "aceito"', '.lower().endswith("aceito")', "NÃO ACEITO"),
            ('.lower() == "aceito"', '.lower().startswith("aceito")', "se mudar"),
            ("notas=notas", 'notas=""', "as ações foram outras"),
            ("vistas.add(notas)", "vistas = {notas}", "max_rodadas=6"),
            ("return None, n", "return texto, n", "esperava `(None, 1)`"),
            ("n < max", "n <= max", "as ações foram outras"),
        ],
    ),
    Sample(
        ["da mais antiga à mais nova"],
        wrong=[("join(criticas)", "join(filter(None, criticas))", "Devia acontecer")],
    ),
]
