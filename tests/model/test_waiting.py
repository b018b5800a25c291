"""The Stop button, in a real kernel."""

import os

import pytest
from jupyter_client.manager import start_new_kernel

from tests.model.hosted import groq

WAYS = ["llm.invoke('a')", "await llm.ainvoke('a')", "llm.batch(['a', 'b', 'c'])"]


@pytest.mark.skipif(os.name == "nt", reason="interrupts a kernel with a signal")
def test_stop_ends_a_wait_however_the_model_was_called(live_service):
    live_service.always(429, groq("Try again in 170s"))
    manager, client = start_new_kernel()

    def stop_at_the_notice(message):
        if "Continuo em 171 s" in message["content"].get("text", ""):
            manager.interrupt_kernel()

    try:
        client.execute_interactive("from grader import conectar; llm = conectar()", timeout=120)
        for cell in WAYS:
            reply = client.execute_interactive(
                cell, output_hook=stop_at_the_notice, stop_on_error=False, timeout=60
            )
            assert reply["content"]["ename"] in ("KeyboardInterrupt", "Stopped", "CancelledError")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
