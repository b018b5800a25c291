"""A real FastAPI app with the learner's route on it, called with no socket."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.checking import Mistake, call, during, expect, show

if TYPE_CHECKING:
    from grader.course.aula20._agents import AgentRun

ATTENDANTS = ("gil", "iara")
TRAINEE = "caio"
_ROLES = dict.fromkeys(ATTENDANTS, "atendente") | {TRAINEE: "estagiário"}

SYMPTOMS = {
    r"does not support async methods": "O checkpointer do serviço só funciona com `invoke` e "
    "`get_state`, sem o `a` na frente.",
    r"Checkpointer requires one or more": "O agente precisa saber de qual conversa se trata: o "
    "`thread_id` vai no segundo argumento.",
    r"'Depends' object is not subscriptable": "O `Depends` só funciona na lista de parâmetros da "
    "própria rota.",
}


class Post(NamedTuple):
    """`user` has logged in, unless it is empty."""

    path: str
    body: dict[str, object]
    user: str = ""


class WebApp:
    def __init__(self, register: Callable[..., Any], *before: object) -> None:
        """Calls `register(app, *before, agente_de, logado)`."""
        from fastapi import FastAPI, HTTPException, Request

        from grader.course.aula20._agents import Agents

        async def logado(request: Request) -> dict[str, str]:
            if not (name := request.headers.get("authorization", "").removeprefix("Bearer ")):
                raise HTTPException(401, "Faça login de novo.")
            return {"nome": name, "papel": _ROLES.get(name, "cliente")}

        self.agents = Agents()
        self._app = FastAPI(openapi_url=None)
        with during("Ao registrar a rota"):
            call(register, self._app, *before, self.agents.agente_de, logado)
        if not self._app.routes:
            raise Mistake("Sua função terminou sem registrar nenhuma rota no `app` que recebeu.")

    def send(self, context: str, *posts: Post) -> list[Any]:
        """All at once. `agents.runs` is left with the runs that these requests caused."""
        import asyncio

        import httpx

        from grader.course.aula20._agents import without_logs

        async def one(post: Post) -> httpx.Response:
            headers = {"authorization": f"Bearer {post.user}"} if post.user else {}
            url = f"http://localhost{post.path}"
            request = httpx.Request("POST", url, json=post.body, headers=headers)
            response = await httpx.ASGITransport(self._app).handle_async_request(request)
            await response.aread()
            return response

        async def together() -> list[Any]:
            replies = await asyncio.gather(*map(one, posts), return_exceptions=True)
            for reply in replies:
                if isinstance(reply, BaseException):
                    raise reply
            return replies

        self.agents.runs.clear()
        with during(context), without_logs():
            responses: list[Any] = call(together)
        return responses

    def expect(self, status: int, context: str, post: Post) -> Any:
        [response] = self.send(context, post)
        expect_status(response, status, context)
        if status != 200 and self.agents.runs:
            raise Mistake(f"{context}, a rota respondeu {status}, mas o agente já tinha rodado.")
        return response

    def only_run(self, context: str) -> "AgentRun":
        if len(runs := self.agents.runs) != 1:
            raise Mistake(f"{context}, o agente devia rodar uma vez, e rodou {len(runs)}.")
        return runs[0]


def expect_status(response: Any, status: int, context: str) -> None:
    if response.status_code == status:
        return
    body, cause = _body(response), ""
    details = body.get("detail") if isinstance(body, dict) else None
    if details in ("Not Found", "Method Not Allowed"):
        cause = "Não há um `POST` nesse endereço. Compare o seu com o do enunciado."
    elif isinstance(details, list) and details and isinstance(first := details[0], dict):
        place, *names = first.get("loc") or [""]
        body = f"{'.'.join(map(str, names)) or place}: {first.get('msg')}"
        if place == "query":
            cause = (
                f"O FastAPI procurou `{names[0]}` no endereço, depois do `?`. O corpo chega num "
                "parâmetro anotado com uma classe do Pydantic, e o usuário, num com `Depends`."
            )
    raise Mistake(
        f"{context}, esperava o código {status} e recebi {response.status_code}, com {show(body)}.",
        cause,
    )


def expect_body(response: Any, expected: dict[str, object], context: str) -> None:
    expect(_body(response), expected, context)


def _body(response: Any) -> Any:
    try:
        return response.json()
    except ValueError:
        return response.text


def expect_owner(run: "AgentRun", name: str, context: str) -> None:
    if run.customer != name:
        raise Mistake(f"{context}, rodou o agente de {show(run.customer)}, e não o de `{name}`.")
    if run.thread != name:
        raise Mistake(f"{context}, o `thread_id` foi {show(run.thread)}, e não `{name}`.")


def expect_off_the_loop(run: "AgentRun") -> None:
    if run.on_the_loop:
        raise Mistake(
            "O agente rodou no laço de eventos. Enquanto o modelo escrevia, ninguém mais seria "
            "atendido.",
            "O FastAPI só manda para uma thread à parte a rota escrita com `def`, sem `async`.",
            evidence=False,
        )
