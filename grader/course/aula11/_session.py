"""The SDK's in-memory session, over which servers and clients are checked."""

from collections.abc import Awaitable, Callable
from typing import Any

from grader.errors import ungrouped


async def in_session(server: Any, work: Callable[[Any], Awaitable[Any]]) -> Any:
    from mcp.shared.memory import create_connected_server_and_client_session as connected

    with ungrouped():
        async with connected(server) as session:
            return await work(session)
