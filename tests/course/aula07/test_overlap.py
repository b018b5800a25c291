"""The gate tells overlap from sequence by what the answer does, and not by waiting."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.checking.agents import Rehearsal
from grader.course.aula07._overlap import Gate
from grader.engine.guard import Guard

QUESTIONS = [{"messages": text} for text in "abc"]


def watch(answer, patience=600):
    def work():
        gate = Gate(len(QUESTIONS), patience)
        gate.run(answer, Rehearsal(respond=lambda _: gate.hold("Oi")).agent())
        return gate

    with Guard() as guard:
        return guard.run(work, 60)


async def gathered(agent):
    await asyncio.gather(*map(agent.ainvoke, QUESTIONS))


async def in_sequence(agent):
    for question in QUESTIONS:
        await agent.ainvoke(question)


async def threads_in_sequence(agent):
    for question in QUESTIONS:
        await asyncio.to_thread(agent.invoke, question)


async def blocking(agent):
    for question in QUESTIONS:
        agent.invoke(question)


@pytest.mark.parametrize(
    ("answer", "together", "blocked"),
    [
        (gathered, 3, False),
        (in_sequence, 1, False),
        (threads_in_sequence, 1, False),
        (blocking, 1, True),
    ],
)
def test_the_verdict_needs_no_timeout(answer, together, blocked):
    gate = watch(answer)
    assert (gate.together, gate.blocked_the_loop) == (together, blocked)


def test_a_queue_that_the_loop_cannot_see_runs_out_of_patience():
    async def one_thread(agent):
        with ThreadPoolExecutor(1) as pool:
            list(pool.map(agent.invoke, QUESTIONS))

    assert watch(one_thread, patience=0.05).together == 1


@pytest.mark.parametrize(("awaits", "patience"), [(True, 600), (False, 0.05)])
def test_a_loop_held_still_for_a_thread_does_not_respond(awaits, patience):
    gate = Gate(1, patience)

    async def answer():
        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(gate.loop_responds)
            return await asyncio.wrap_future(job) if awaits else job.result()

    with Guard() as guard:
        guard.run(lambda: gate.run(answer), 60)
    assert gate.returned == awaits
