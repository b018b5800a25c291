"""The slips of a first day with agents, told apart by the exceptions that they raise."""

import re

from grader.checking.awaiting import async_slip

WRONG_KEY = 'A conversa fica na chave `"messages"`, escrita assim, em inglês e no plural.'

_CAUSES = {
    r"^InvalidUpdateError": 'O agente recebe um dicionário: `{"messages": pergunta}`.',
    r"^KeyError: '(message|mensagens|mensagem)'": WRONG_KEY,
    r"create_agent\(\) takes": (
        "`create_agent` recebe o modelo e uma única lista de ferramentas. As outras opções vão "
        "pelo nome, como em `system_prompt=...`."
    ),
    r"callable with a __name__ for tool decorator|'function' object has no attribute 'name'": (
        "Depois do modelo vem uma lista só de ferramentas: `[uma, outra]`, sem aspas nos nomes e "
        "sem outra lista dentro."
    ),
    r'concatenate list \(not "StructuredTool"\)': (
        "O `+` junta duas listas. Ponha a ferramenta entre colchetes."
    ),
    r"'StructuredTool' object is not callable": (
        "Uma ferramenta não se chama com parênteses. Na lista do agente vai só o nome; para "
        "executá-la, use `.invoke({...})`."
    ),
    r"'CompiledStateGraph' object is not callable": (
        "Um agente não se chama com parênteses: use o método `invoke` ou, em async, `ainvoke`."
    ),
    r"Middleware' object is not iterable": (
        "`middleware` recebe uma lista, mesmo que a peça seja uma só: ponha os colchetes."
    ),
    r"LimitMiddleware\.__init__\(\) takes": "O limite vai pelo nome: `run_limit=...`.",
    r"^TypeError.*(AI|Human|Tool)Message(Chunk)?\b": (
        "Uma mensagem não é um texto nem um dicionário. Leia os campos dela com ponto, como em "
        "`.content` e `.type`."
    ),
}


def agent_slip(error: BaseException) -> str:
    """The next step for an exception that comes of misusing an agent; empty for any other."""
    said = f"{type(error).__name__}: {error}"
    named = (step for sign, step in _CAUSES.items() if re.search(sign, said))
    return async_slip(error) or next(named, "")
