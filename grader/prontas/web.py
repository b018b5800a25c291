"""As duas funções da aula 08 que abrem páginas, prontas."""

from collections.abc import Awaitable, Callable

from grader.notebooks.answers import published

fetch_url: Callable[[str, list[str], float], str] = published("08", "fetch_url")
# Its source imports this module, for the function above.
async_fetch: Callable[[str, list[str], float], Awaitable[str]] = published("08", "async_fetch")
# So that an answer to `fetch_url` which calls the twin is seen to be the course's.
vars(async_fetch)["__wrapped__"] = fetch_url
