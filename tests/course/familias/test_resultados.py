from tests.course.familias.grading import Sample

DIGEST = "c07a0b689f10d362"

FROM_THE_STATEMENT = '''
@tool
def resumir_cursos(categoria: str, teto: float) -> dict:
    """Resume os cursos abaixo de um teto.

    Args:
        categoria: cozinha, dança ou artes.
        teto: valor em reais.
    """
    if categoria not in ("cozinha", "dança", "artes"):
        return {"erro": f"Não há '{categoria}'. Temos Cozinha, Dança e Artes."}
    r = {"total": 0.0, "nomes": [], "destaque": None}
    melhor = -1
    for c in CATALOGO:
        if c["categoria"] == categoria and c["ativo"] and c["centavos"] < teto * 100:
            r["total"] += c["centavos"] / 100
            r["nomes"].append(c["nome"])
            if c["nota"] > melhor:
                melhor, r["destaque"] = c["nota"], c["nome"]
    return r
'''

SAMPLES = [
    Sample(
        ["preco_medio", "<= orcamento"],
        right=[
            ("sum(precos) / len(precos)", "round(sum(precos) / len(precos), 2)"),
            ("/ 100 <= orcamento", "<= orcamento * 100"),
        ],
        wrong=[
            ('item["ativo"] and ', "", "`ativo` é falso"),
            ("/ 100 for", "for", "está em centavos"),
            ("<= orcamento", "< orcamento", "ficou do lado errado"),
            ("return {\n", 'return {\n"itens": itens,\n', "só com as chaves"),
            ("if not itens", "if itens is None", "ZeroDivisionError"),
        ],
    ),
    Sample(7103, FROM_THE_STATEMENT),
]
