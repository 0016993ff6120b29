import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.looking import COUNT_CLICKS, PHONE

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("STARPURSER_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium on PATH or in STARPURSER_BROWSER, so no page was tried in a browser.")
    return {**browser_type_launch_args, "executable_path": found}


@contextmanager
def watched(page):
    """Fails the test on any script error or blocked content in the page."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def page(transactional_db, live_server, page):
    """The referee's laptop."""
    page.add_init_script(f"if (location.host) {{ {COUNT_CLICKS} }}")
    with watched(page):
        yield page


@pytest.fixture
def phone(transactional_db, live_server, new_context):
    """A player's phone, which has no session."""
    with watched(new_context(viewport=PHONE).new_page()) as page:
        yield page


@pytest.fixture
def visit(page, live_server, settings):
    """Open one of a campaign's pages, signed in as its referee."""

    def open_page(game, path=""):
        session = game.browser().cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        page.goto(live_server.url + game.here + path)
        return page

    return open_page
