"""From an empty installation to a ledger on a player's phone."""

import re

from playwright.sync_api import expect

from campaigns.access import setup
from tests.browser.looking import check_look, click, counting, open_form, redrawn, refreshed
from tests.table import PASSWORD, SECTOR


def fill_in(page, *texts):
    """From the box that has the focus, by keyboard alone."""
    for index, text in enumerate(texts):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_a_first_ledger_line_reaches_a_phone_in_three_clicks(page, live_server, phone):
    page.goto(live_server.url + setup.entrance())
    with counting(page) as tally:
        expect(page.get_by_label("Username")).to_be_focused()
        fill_in(page, "referee", PASSWORD, PASSWORD)
        page.get_by_label("Name", exact=True).click()
        fill_in(page, "The Long Haul")
        expect(page.get_by_role("heading", level=1)).to_have_text("001-1105")
        expect(open_form(page, "Add a ship").locator("[name=name]")).to_be_focused()
        with redrawn(page):
            fill_in(page, "Wren")
        click(page, "QR code")
        phone.goto(page.get_by_label("The link", exact=True).input_value())
    assert tally.clicks == 3
    expect(phone.locator("summary", has_text="Opening cash")).to_contain_text("+200,000")
    check_look(page, "qr-code")


def test_the_keyboard_keeps_its_place_as_the_page_redraws(referee, visit):
    game = referee.campaign()
    page = visit(game, f"ships/{game.ship(opening_cash=100)['id']}/")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()

    day, spend = (page.get_by_role("button", name=name) for name in ("+1 day", "Money out"))
    with redrawn(page):
        day.press("Enter")
    expect(day).to_be_focused()
    spend.press("Enter")
    expect(page.get_by_label("Amount")).to_be_focused()
    with redrawn(page):
        fill_in(page, "30", "Tea")
    expect(page.locator(".subject .cash")).to_have_text("Cr70")
    expect(spend).to_be_focused()


def test_a_referee_runs_a_month_and_a_player_follows(referee, visit, phone):
    page = visit(referee.campaign(name="The Long Haul"))
    page.get_by_role("link", name="Worlds", exact=True).click()
    form = open_form(page, "Import a sector")
    form.get_by_label("Sector file").set_input_files(
        {"name": "Reach.tab", "mimeType": "text/plain", "buffer": SECTOR.encode()}
    )
    form.get_by_role("button", name="Preview").click()
    expect(form.get_by_label("Preview")).to_contain_text("6 worlds")
    click(page, "Import a sector")
    form.get_by_role("button", name="Done").click()
    expect(page.get_by_role("link", name="Haven").first).to_be_visible()

    page.get_by_role("link", name="The Long Haul").click()
    form = open_form(page, "Add a ship")
    form.locator("[name=name]").fill("Wren")
    form.get_by_label("At world").fill("hav")
    form.locator("[name='crew.0.name']").fill("Ada")
    form.get_by_role("button", name="Add a row").click()
    gunner = form.locator("[data-rows=crew] tbody tr").last
    gunner.get_by_label("Post").fill("gunner")
    gunner.get_by_label("Name").fill("Bo")
    gunner.get_by_label("Kind").select_option("npc")
    form.get_by_label("Opening cash").fill("lots")
    form.get_by_role("button", name="Add a ship").click()
    expect(form.get_by_role("alert")).to_contain_text("“lots” is not an amount")
    check_look(page, "new-ship")
    form.get_by_label("Opening cash").fill("200k")
    click(page, "Add a ship")
    card = page.locator(".card.ship")
    expect(card).to_contain_text("Cr200,000")
    expect(card).to_contain_text("Haven")

    page.get_by_role("link", name="Wren").first.click()
    page.get_by_role("link", name="Players").click()
    click(page, "Make a link")
    phone.goto(page.get_by_label("The link", exact=True).input_value())
    expect(refreshed(phone).locator(".subject .cash")).to_have_text("Cr200,000")

    page.get_by_role("link", name="The Long Haul").click()
    click(page, "+1 day")
    click(page, "+1 week")
    expect(page.get_by_role("heading", level=1)).to_have_text("009-1105")

    with redrawn(page):
        page.get_by_label("Our own dice").check()
    form = open_form(page, "Month end")
    form.get_by_label("Normal trade, die 1").fill("4")
    form.get_by_label("Normal trade, die 2").fill("7")
    expect(form.get_by_role("alert")).to_contain_text("cannot show 7")
    form.get_by_label("Normal trade, die 2").fill("5")
    expect(form).to_contain_text("= 9 → +1 × Cr15,000")
    expect(form.get_by_label("Normal trade, die 2")).to_be_focused()
    check_look(page, "dice")
    click(page, "Confirm")
    # One base ROI for a 9, less the gunner's Cr1,000.
    expect(card.locator(".cash")).to_have_text("Cr214,000")
    expect(page.get_by_role("heading", level=1)).to_have_text("031-1105")
    expect(refreshed(phone).locator(".subject .cash")).to_have_text("Cr214,000")
    phone.locator("summary", has_text="Trade").click()
    expect(phone.locator("details[open]")).to_contain_text("2d6 45 = 9 → +1 × Cr15,000")
    check_look(phone, "player")

    page.get_by_label("Amount").fill("500")
    page.get_by_label("What for").fill("<b>ammunition</b>")
    click(page, "Post")
    # Left to its own poll, which keeps open what the player is reading.
    expect(phone.locator(".subject .cash")).to_have_text("Cr213,500")
    expect(phone.locator("details[open]")).to_contain_text("+1 × Cr15,000")
    page.get_by_role("link", name="Wren").first.click()
    page.locator("summary", has_text="<b>ammunition</b>").click()
    check_look(page, "ledger")
    expect(page.locator(".subject .cash")).to_have_text("Cr213,500")
    click(page, "Void the entry")
    expect(page.locator(".subject .cash")).to_have_text("Cr214,000")

    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Ship finance").click()
    page.get_by_label("PCs draw salaries").check()
    click(page, "Save the house rules")
    expect(page.get_by_label("PCs draw salaries")).to_be_checked()

    page.get_by_role("link", name="The Long Haul").click()
    for _ in ("house rules", "void", "entry", "month"):
        click(page, re.compile("^Undo"))
    expect(page.get_by_role("heading", level=1)).to_have_text("009-1105")
    expect(refreshed(phone).locator(".subject .cash")).to_have_text("Cr200,000")
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("undone", exact=True)).to_have_count(4)


def test_enter_straight_after_the_last_die_confirms_once(referee, visit):
    game = referee.campaign()
    ship = game.free_trader()
    game.patch("", own_dice=True)
    page = visit(game)
    open_form(page, "Month end").get_by_label("Normal trade, die 1").focus()
    with redrawn(page):
        for key in ("6", "Tab", "6", "Enter"):
            page.keyboard.press(key)
    # Longer than the pause after which typing asks for a preview.
    page.wait_for_timeout(500)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (game.cash(ship), game.get()["day"]) == (30_000, 30)


def test_a_subsystem_from_another_game_is_switched_on_and_off(referee, visit):
    game = referee.campaign()
    page = visit(game, "rules/")
    page.get_by_text("Others that you can switch on").click()
    page.get_by_label("Hauling").check()
    click(page, "Save the subsystems")
    assert game.get()["subsystems"] == ["finance", "hauling"]
    page.get_by_label("Hauling").uncheck()
    page.get_by_label("Ship finance").uncheck()
    click(page, "Save the subsystems")
    assert game.get()["subsystems"] == []
