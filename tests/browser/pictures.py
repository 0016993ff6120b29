"""Takes the README's pictures, of the sample campaigns: `uv run pytest -n0 tests/browser/pictures.py`."""

from pathlib import Path

from playwright.sync_api import expect

from samples import services as samples
from tests.table import Table

FOLDER = Path(__file__).parent.parent.parent / "docs" / "pictures"


def test_pictures(referee, visit, phone, live_server):
    def take(page, name):
        page.wait_for_load_state()
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        page.screenshot(path=FOLDER / f"{name}.png")

    classic, merchant = (
        Table(referee, samples.create(referee.user, preset=preset).pk) for preset in ("classic", "merchant")
    )
    page = visit(classic)
    page.set_viewport_size({"width": 1200, "height": 760})
    take(page, "dashboard")
    ship = merchant.list("ships/")[0]
    take(visit(merchant, f"ships/{ship['id']}/market/"), "market")

    phone.emulate_media(color_scheme="dark")
    phone.goto(live_server.url + classic.link(ship=classic.list("ships/")[0]))
    phone.locator(".ledger details:has(.die) summary").first.click()
    take(phone, "player")
