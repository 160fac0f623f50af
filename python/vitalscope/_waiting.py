"""The event loop on which `async` agents run."""

import asyncio
import threading
from collections.abc import Awaitable
from typing import Any

# One for every run, since a client that an agent keeps is bound to the loop that first used it. It has its own thread,
# so that a notebook's loop can be running meanwhile.
_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, name="vitalscope", daemon=True).start()


async def _result_of(awaitable: Awaitable[Any]) -> Any:
    try:
        return await awaitable
    except SystemExit as error:
        # It would stop the loop, and so every other question.
        raise RuntimeError("The agent tried to exit.") from error


def wait_for(awaitable: Awaitable[Any]) -> Any:
    return asyncio.run_coroutine_threadsafe(_result_of(awaitable), _loop).result()
