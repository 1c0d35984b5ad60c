import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hosting import hosted
from tests.support import needed

expect.set_options(timeout=30_000)  # Generous, because other tests share the machine.


@pytest.fixture(scope="session")
def browser():
    chromium = needed(os.environ.get("CHROMIUM") or shutil.which("chromium"), "chromium on PATH, or CHROMIUM set")
    # insecure.test is loopback under a name that browsers do not trust; no other name resolves at all.
    rules = "--host-resolver-rules=MAP insecure.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[rules, "--no-proxy-server"])


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a profile of its own. An uncaught error in any of them fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def address(archive):
    """Where the `archive` fixture's output folder is served."""
    with hosted(archive.output) as top:
        yield top
