from tests.course.familias.grading import Sample

DIGEST = "38ded5624b52c96d"
ANOTHER_STYLE = """
import re

def sondar_boleto(numero, a, b):
    if not re.fullmatch(r"[1-9]\\d{0,5}", numero):
        return f"Erro: {numero} não é um boleto."
    fila = [a, a, a, b]
    while fila:
        try:
            r = fila.pop(0)(boleto=numero)
            if r["status"] == 200:
                return r["texto"][:26]
            falha, insistir = f"HTTP {r['status']}", r["status"] >= 500
        except Exception as e:
            falha, insistir = e.__class__.__name__, False
        if not insistir:
            fila = fila[-1:]
    return "ERRO: " + falha
"""
SECOND = """
import re

def NOME(rastreio, principal, reserva):
    if not re.fullmatch(r"[1-9][0-9]{0,6}", rastreio):
        return "Erro: o rastreio deve ter de 1 a 7 algarismos e não começar com zero."
    def tentar(f):
        try:
            r = f(rastreio)
        except Exception as e:
            return None, type(e).__name__, isinstance(e, TimeoutError)
        if r["status"] == 200:
            return r["texto"], None, False
        return None, f"status {r['status']}", r["status"] == 503
    for _ in range(3):
        texto, falha, repetir = tentar(principal)
        if not repetir:
            break
    if falha:
        texto, falha, _ = tentar(reserva)
    return f"Erro: a consulta falhou ({falha})." if falha else texto[:37]
"""

SAMPLES = [
    Sample(0, ANOTHER_STYLE),
    Sample(
        0,
        right=[("({desfecho})", "com {desfecho} em {boleto}")],
        wrong=[
            ("range(3)", "range(4)", "já inclui a primeira"),
            ("type(erro).__name__", "repr(erro)", "não podia chegar ao modelo"),
            ("({desfecho})", "", "não cita `500`"),
            ("except Exception", "except OSError", "seu código levantou"),
            ("for _ in range(3)", "while True", "passou de 30 chamadas"),
            ("tentar(reserva)", "tentar(principal)", "Devia acontecer: `principal("),
            ("Erro: código inválido. Confira com o cliente.", "Erro:", "não diz a causa"),
        ],
    ),
    Sample(7101, SECOND),
    Sample(
        ["sondar_exame", "exatamente 5"],
        wrong=[
            (
                "not protocolo.isdigit() or len(protocolo) != 5",
                'not __import__("re").match(r"^\\d{5}$", protocolo)',
                "Devia acontecer: nada",
            ),
            ("protocolo.isdigit()", 'protocolo.lstrip("-").isdigit()', "protocolo='-"),
        ],
    ),
]
