"""The mistakes that an exception proves, in any exercise. Each key is a regular expression."""

import re
import traceback
from collections.abc import Mapping

_PYTHON = {
    r"^UnboundLocalError": "Há um caminho do código em que essa variável não recebe valor.",
    r"^NameError": "Confira a grafia desse nome e se a célula que o define ou importa já rodou.",
    r"^RecursionError": "A função chama a si mesma sem parar.",
    r"^TypeError.*'ellipsis'": "Ainda há um `...` para você trocar pelo seu código.",
}
_NO_STAR = (
    "`gather` recebe as corrotinas uma a uma, ainda sem `await`. Para abrir uma lista, use o "
    "asterisco: `asyncio.gather(*lista)`."
)
_AWAITED_TOO_SOON = (
    "`gather` recebeu resultados prontos: os `await` rodaram antes dele, em sequência. Monte a "
    "lista sem `await` e espere só pelo `gather`."
)

_ASYNC = {
    r"cannot be called from a running event loop|loop is already running|another loop is running": (
        "Já existe um laço de eventos rodando, como no notebook. Em vez de abrir outro, declare a "
        "função com `async def` e use `await`."
    ),
    r"'(coroutine|_GatheringFuture|_asyncio\.(Task|Future)|Task)' object|await wasn't used"
    r"|Result is not set|of type 'coroutine'|not \"coroutine\"": (
        "Você usou um trabalho por terminar como se fosse o resultado dele: falta um `await` "
        "antes. Se ele já está lá, confira os parênteses: `(await algo)[...]`."
    ),
    r"Task got bad yield": _NO_STAR,
    r"can't be used in 'await'|can't be awaited": (
        "`await` só vale para uma corrotina ou uma tarefa de cada vez. Para uma lista delas, use "
        "`asyncio.gather`."
    ),
}
WRONG_KEY = 'A conversa fica na chave `"messages"`, escrita assim, em inglês e no plural.'

_AGENTS = {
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


def cause_of(error: BaseException, symptoms: Mapping[str, str] | None = None) -> str:
    """Empty when the exception proves nothing. An exercise's own `symptoms` go first."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    frames = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    said = "".join(traceback.format_exception_only(error)).removeprefix(
        f"{type(error).__module__}."
    )
    if "gather" in frames and isinstance(error, TypeError):
        return _NO_STAR if "'list'" in said else _AWAITED_TOO_SOON
    tables = (symptoms or {}, _PYTHON, _ASYNC, _AGENTS)
    return next((c for t in tables for sign, c in t.items() if re.search(sign, said[:2_000])), "")
