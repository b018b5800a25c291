"""The mistakes that an exception proves, in any exercise. Each key is a regular expression."""

import inspect
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence

ELLIPSIS_LEFT = "Ainda há um `...` para você trocar pelo seu código."
_PYTHON = {
    r"^UnboundLocalError": "Há um caminho do código em que essa variável é usada antes de "
    "receber um valor dentro da função.",
    r"^NameError": "Nada tem esse nome até essa linha. Confira a grafia, se ele devia ir entre "
    "aspas e se falta defini-lo, importá-lo ou rodar a célula que faz isso.",
    r"^RecursionError": "A função chama a si mesma sem parar.",
    r"^(Type|Attribute)Error.*'ellipsis'": ELLIPSIS_LEFT,
}
_NO_STAR = (
    "`gather` recebe as corrotinas uma a uma, e elas chegaram todas num argumento só. Quem as "
    "separa é o asterisco: `asyncio.gather(*lista)`."
)
_READY_VALUES = (
    "`gather` recebeu valores prontos, e não trabalhos por fazer. O que vai para ele é a chamada "
    "de uma função async, ainda sem `await`."
)

_ASYNC = {
    r"cannot be called from a running event loop|loop is already running|another loop is running": (
        "Já existe um laço de eventos rodando, como no notebook, e não dá para abrir outro por "
        "cima. Dentro de um `async def`, quem espera uma corrotina é o `await`."
    ),
    r"'(coroutine|_GatheringFuture|_asyncio\.(Task|Future)|Task)' object "
    r"(?!is not callable|has no attribute '(result|done|cancel)')"
    r"|await wasn't used|Result is not set|of type 'coroutine'|not \"coroutine\"": (
        "Você usou um trabalho por terminar como se fosse o resultado dele: falta um `await` "
        "antes. Se ele já está lá, confira os parênteses: `(await algo)[...]`."
    ),
    r"Task got bad yield: <(coroutine|Task)": _NO_STAR,
    r"object list can't be used in 'await'|'list' object can't be awaited": (
        "`await` espera um trabalho só, e ali há uma lista. Se é uma lista de corrotinas ou de "
        "tarefas, quem espera por todas é `asyncio.gather`."
    ),
    r"can't be used in 'await'|can't be awaited": (
        "`await` só vale na frente de uma corrotina ou de uma tarefa, e ali há outra coisa."
    ),
}

_LANGCHAIN = {
    r"(?s)^InvalidUpdateError: Expected dict.*'__start__'": (
        'O agente recebe um dicionário: `{"messages": pergunta}`.'
    ),
    r"create_agent\(\) takes": (
        "`create_agent` recebe o modelo e uma única lista de ferramentas. As outras opções vão "
        "pelo nome, como em `system_prompt=...`."
    ),
    r'concatenate list \(not "StructuredTool"\)': (
        "O `+` junta duas listas. Ponha a ferramenta entre colchetes."
    ),
    r"'StructuredTool' object is not callable": (
        "Uma ferramenta não se chama com parênteses. Numa lista de ferramentas vai só o nome; "
        "quem a executa é `.invoke({...})`."
    ),
    r"'CompiledStateGraph' object is not callable": (
        "Um agente não se chama com parênteses: use o método `invoke` ou, em async, `ainvoke`."
    ),
    r"LimitMiddleware\.__init__\(\) takes": "O limite vai pelo nome: `run_limit=...`.",
    r"'(AI|Human|Tool)Message(Chunk)?' object is not subscriptable": (
        "Os colchetes caíram sobre uma mensagem, que não é lista nem dicionário. Os campos dela "
        "se leem com ponto, como em `.content` e `.type`."
    ),
    r"(concatenate str \(not \"|expected str instance, )(AI|Human|Tool)Message": (
        "Uma mensagem não é um texto. O texto dela está em `.content`."
    ),
}
_INSIDE_CREATE_AGENT = {
    r"callable with a __name__ for tool decorator|'function' object has no attribute 'name'": (
        "`create_agent` achou, no lugar das ferramentas, algo que não é uma. Depois do modelo vem "
        "uma lista só delas: `[uma, outra]`, sem aspas nos nomes e sem outra lista dentro."
    ),
    r"Middleware' object is not iterable": (
        "`middleware` recebe uma lista, mesmo que a peça seja uma só: ponha os colchetes."
    ),
}


def cause_of(error: BaseException, symptoms: Mapping[str, str] | None = None) -> str:
    """Empty when the exception proves nothing. An exercise's own `symptoms` go first."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    frames = {frame.f_code.co_name: frame for frame, _ in traceback.walk_tb(error.__traceback__)}
    if "gather" in frames and isinstance(error, TypeError):
        return _given_to_gather(frames["gather"].f_locals.get("coros_or_futures", ()))
    said = "".join(traceback.format_exception_only(error)).removeprefix(
        f"{type(error).__module__}."
    )
    tables = [symptoms or {}, _PYTHON, _ASYNC, _LANGCHAIN]
    tables += [_INSIDE_CREATE_AGENT] if "create_agent" in frames else []
    return next((c for t in tables for sign, c in t.items() if re.search(sign, said[:2_000])), "")


def _given_to_gather(arguments: Sequence[object]) -> str:
    match arguments:
        case [Iterator()]:
            return _NO_STAR
        case [list() | tuple() | set() as items] if items and all(map(inspect.isawaitable, items)):
            return _NO_STAR
    ready = (isinstance(each, Mapping | str | int | float | list | None) for each in arguments)
    return _READY_VALUES if arguments and all(ready) else ""
