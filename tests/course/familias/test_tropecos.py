from tests.course.familias.grading import Sample

DIGEST = "a3ca10386b5c1fe5"

ANOTHER_STYLE = """
import json

def executar(f, ferramentas):
    if f["name"] not in ferramentas:
        return False, f"Erro: não conheço {f['name']}"
    try:
        return True, str(ferramentas[f["name"]](**json.loads(f["arguments"])))
    except json.JSONDecodeError:
        return False, "Erro: JSON inválido."
    except Exception as e:
        return False, f"Erro: {e}" if isinstance(e, ValueError) else "Erro: falha interna."

def NOME(pedido, cerebro, ferramentas, max_rodadas=5):
    conversa, n = [{"role": "user", "content": pedido}], 0
    while n < max_rodadas:
        n += 1
        conversa.append(m := cerebro(conversa))
        if not m.get("tool_calls"):
            return m["content"], n
        certos = 0
        for c in m["tool_calls"]:
            ok, texto = executar(c["function"], ferramentas)
            certos += ok
            conversa.append({"role": "tool", "tool_call_id": c["id"], "content": texto})
        if certos == 0:
            return "Tente mais tarde.", n
    return "Acabaram as rodadas.", n
"""

FROM_THE_STATEMENT = """
def plantao_da_pousada(pedido, cerebro, ferramentas, max_rodadas):
    conversa = [{"role": "user", "content": pedido}]
    ids, fora, antes = [], set(), False

    def atender(f):
        if f["name"] not in ferramentas:
            return False, "Erro: escolha entre " + ", ".join(sorted(ferramentas))
        try:
            args = json.loads(f["arguments"])
        except json.JSONDecodeError:
            return False, "Erro: JSON inválido."
        if f["name"] in fora:
            return False, "Erro: fora do ar."
        try:
            return True, str(ferramentas[f["name"]](**args))
        except Exception as e:
            fora.add(f["name"])
            return False, f"Erro: {e}"

    for _ in range(max_rodadas):
        m = cerebro(conversa)
        conversa.append(m)
        if not m.get("tool_calls"):
            return m["content"], ids
        agora = False
        for c in m["tool_calls"]:
            ok, t = atender(c["function"])
            conversa.append({"role": "tool", "tool_call_id": c["id"], "content": t})
            if not ok:
                ids.append(c["id"])
                agora = True
        if agora and antes:
            return "O sistema está instável.", ids
        antes = agora
    return "Acabaram as rodadas.", ids
"""

SAMPLES = [
    Sample(
        72,
        ANOTHER_STYLE,
        right=[("m := cerebro(conversa)", "m := cerebro(mensagens=list(conversa))")],
        wrong=[
            ("n < max", "n <= max", "devia ser a última"),
            ("{e}", "{e!r}", "devia receber `'Erro: registro em uso'`"),
            ("except Exception", "except (ValueError, OSError)", "sistema em manutenção"),
            ("certos == 0", "not ok", "deviam ser 2, e foram 1"),
            ("json.JSONDecodeError", "ValueError", "recebeu `'Erro: JSON inválido.'`"),
        ],
    ),
    Sample(
        7101,
        FROM_THE_STATEMENT,
        wrong=[
            ("if not ok:", 'if "Erro" in t:', "resultados normais"),
            (
                '"Erro: JSON inválido."',
                '"Erro: fora do ar." if fora else "Erro: JSON inválido."',
                "que já falhou",
            ),
        ],
    ),
]
