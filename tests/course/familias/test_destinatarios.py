from tests.course.familias.grading import Sample

DIGEST = "fe1cd9ce5f286467"
ANOTHER_STYLE = """
import re

def despachar_contrato(para, texto, enviar):
    faltam = {nome + "@imoveis.example" for nome in ("ana", "dora", "iara")}
    feitos = ()
    for e in re.split(r"[;,\\s]+", para.lower()):
        if e in faltam:
            faltam.remove(e)
            enviar(texto=re.sub(r"\\d", "*", texto), endereco=e)
            feitos += (e,)
    return feitos or "Erro: ninguém da lista."
"""
SECOND = """
def NOME(para, texto, enviar):
    if len(texto) > 55 or "://" in texto:
        return "Erro: texto suspeito"
    foram = []
    for bruto in para.replace(";", ",").split(","):
        e = bruto.lower().strip()
        if e == "" or e in foram:
            continue
        if e.count("@") != 1 or not e.endswith(("@corretora.example", "@contador.example")):
            break
        enviar(e, texto)
        foram.append(e)
    if len(foram) == 0:
        return "Erro: nada saiu"
    return foram
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[("enderecos = []", "enderecos = list()\n    para = para.casefold()")],
        wrong=[
            ("return endereco in", 'return "imoveis.example" in endereco #', "em algum ponto"),
            (" and endereco not in enderecos", "", "são o mesmo"),
            ("    return aceitos", "        return aceitos", "Devia acontecer"),
            ("enviar(endereco, texto)", "enviar(para, texto)", "Aconteceu: `enviar("),
            ("return aceitos", "return len(aceitos)", "pede uma lista"),
        ],
    ),
    Sample(7103, SECOND),
    Sample(
        ["exatamente"],
        wrong=[("[1] in (", '[1] in "{} {}".format(', "Devia acontecer: nada")],
    ),
]
