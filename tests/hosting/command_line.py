"""Running `amyrith` in this process, which saves starting Python for each of many cases."""

import asyncio
import os

from typer.testing import CliRunner

from amyrith_service.cli import app, common


async def amyrith(*args, on=None, input=None, **variables):
    """`on` is the service whose store to use. The result has `exit_code`, `stdout` and `stderr`."""
    env = {name: None for name in os.environ if name.startswith("AMYRITH_")} | {"LC_ALL": "C.UTF-8"}
    env |= {name: value for name, value in (on.env if on else {}).items() if name.startswith("AMYRITH_")}

    def invoke():
        common.words.cache_clear()
        return CliRunner().invoke(app, list(map(str, args)), input, env | variables, catch_exceptions=False)

    return await asyncio.to_thread(invoke)
