"""What browser tests share."""

import os
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 740}

# The count is kept in the tab's storage, which outlives a page.
COUNT_CLICKS = """
const count = (clicks) => (sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + clicks);
addEventListener("pointerdown", () => count(1), true);
addEventListener("change", ({ target }) => target.matches("select") && count(2), true);
"""
SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html)]);
}"""
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}


@contextmanager
def redrawn(page):
    """Waits until what is done inside has been carried out, and the page shows it."""
    page.wait_for_load_state()
    page.locator("#page").evaluate("page => page.dataset.stale = 'yes'")
    yield
    expect(page.locator("#page:not([data-stale]):not(.htmx-settling):not(.htmx-added)")).to_be_visible()


def click(page, name):
    """Press a button that carries out an action."""
    scope = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
    with redrawn(page):
        scope.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def open_form(page, name):
    page.wait_for_load_state()
    page.get_by_role("button", name=name, exact=True).first.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    return dialog


def refreshed(phone):
    """Has a player's page poll at once, as it does when its tab is looked at again."""
    phone.wait_for_load_state()
    phone.evaluate("htmx.trigger(document.body, 'wake')")
    return phone


@contextmanager
def counting(page):
    """Counts the clicks made inside, as `.clicks`. Choosing from a list takes two; typing takes none."""
    tally = SimpleNamespace(clicks=None)
    page.evaluate("sessionStorage.clicks = 0")
    yield tally
    page.wait_for_load_state()
    tally.clicks = int(page.evaluate("sessionStorage.clicks"))


def check_look(page, name):
    """No serious accessibility fault in light or in dark, and no sideways scroll on a phone.

    With STARPURSER_SCREENSHOTS set to a folder, it also saves the page there: light as it is, and dark on a phone.
    """
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    size = page.viewport_size
    light = page.evaluate(SERIOUS_FAULTS, {})
    _screenshot(page, f"{name}-{size['width']}")

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    dark = page.evaluate(SERIOUS_FAULTS, COLOUR_RULES)
    width = page.evaluate("document.documentElement.scrollWidth")
    _screenshot(page, f"{name}-{PHONE['width']}-dark")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)

    assert {"light": light, "dark": dark} == {"light": [], "dark": []}, name
    assert width <= PHONE["width"], f"{name} scrolls sideways on a phone"


def _screenshot(page, name):
    if folder := os.environ.get("STARPURSER_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=not page.get_by_role("dialog").count())
