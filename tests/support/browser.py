"""One Chromium for the whole test run, which can reach nothing but this machine."""

import os
import shutil

import pytest_asyncio
from playwright.async_api import async_playwright, expect

PATIENCE_MS = 15_000

# `*.test` names stand for remote hosts, so that pages meet the browser's rules for insecure and mixed content.
RESOLVER_RULES = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"


def chromium_path():
    """The browser to run; None leaves the choice to Playwright."""
    on_path = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("AMYRITH_TEST_CHROMIUM") or next(filter(None, on_path), None)


async def launch_chromium(playwright):
    return await playwright.chromium.launch(
        executable_path=chromium_path(),
        args=[f"--host-resolver-rules={RESOLVER_RULES}", "--no-proxy-server", "--disable-gpu"],
    )


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        yield chromium
        await chromium.close()
