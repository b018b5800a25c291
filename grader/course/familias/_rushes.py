"""Working out what an async exercise is owed, by running a family's answer."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace
from typing import Any

from grader.course.familias._snippets import defined
from grader.course.familias._source import Code, code
from grader.course.familias._timelines import Rush, Services, Timeline

CLOCK = (
    "O corretor não usa cronômetro: ele simula o tempo de cada espera e confere quando cada "
    "chamada começa."
)


def rush(
    source: str,
    name: str,
    parameters: Sequence[str],
    situation: str,
    given: Sequence[object],
    services: Services,
) -> Code:
    timeline = Timeline(services)

    async def ainvoke(state: dict[str, str]) -> dict[str, Any]:
        *rounds, reply = await timeline.request("agente", state["messages"])
        used = [SimpleNamespace(type="tool", name=each) for names in rounds for each in names]
        return {"messages": [*used, SimpleNamespace(type="ai", content=reply)]}

    agent = SimpleNamespace(ainvoke=ainvoke)
    props = [agent if each == "agente" else partial(timeline.request, each) for each in parameters]
    answer = defined(source, name, asyncio=asyncio)
    # A notebook's own thread already runs a loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(timeline.run, answer, given, *props).result()
    return code(Rush, situation, given, services, timeline.starts, timeline.returned)
