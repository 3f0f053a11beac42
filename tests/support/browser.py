"""One Chromium and one Firefox for the whole test run, which can reach nothing but this machine."""

import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.processes import program

# Only a failing test waits this long, so it is set for a machine that runs many tests at once.
PATIENCE_MS = int(os.environ.get("AMYRITH_TEST_PATIENCE", "30")) * 1000

# `*.test` names stand for remote hosts, so that pages meet the browser's rules for insecure and mixed content.
RESOLVER_RULES = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# No name is looked up, and nothing is fetched or reported in the background.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


def pytest_configure(config):
    config.addinivalue_line("markers", "firefox: runs in Firefox instead of Chromium")
    config.addinivalue_line("markers", "real_dice: a test of the console that proves dice, which fixed ones fail")


def chromium_path(whole=False):
    """The browser to run; None leaves the choice to Playwright.

    The headless shell is the same engine without the browser's own windows, which cost more CPU than a test's pages.
    `whole` is for what those bring along: translations and permission prompts.
    """
    names = WHOLE_BROWSERS if whole else ("chromium-headless-shell", *WHOLE_BROWSERS)
    return os.environ.get("AMYRITH_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


async def launch_chromium(playwright, *args, whole=False, **options):
    return await playwright.chromium.launch(
        executable_path=chromium_path(whole),
        args=[f"--host-resolver-rules={RESOLVER_RULES}", "--no-proxy-server", "--disable-gpu", *args],
        **options,
    )


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as started:
        yield started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright):
    async with await launch_chromium(playwright) as launched:
        yield launched


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def firefox(playwright):
    """The system's own Firefox, driven over WebDriver BiDi."""
    path = shutil.which("firefox-esr") or program("firefox")
    options = {"channel": "moz-firefox", "executable_path": path, "firefox_user_prefs": FIREFOX_PREFERENCES}
    async with await playwright.firefox.launch(**options) as launched:
        yield launched


@pytest.fixture
def browser(request, playwright):
    return request.getfixturevalue("firefox" if request.node.get_closest_marker("firefox") else "chromium")
