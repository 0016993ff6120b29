"""Company noted on the dashboard, and belongings that a player must not see through."""

from playwright.sync_api import expect

from tests.browser.looking import check_look, click, open_form, redrawn, refreshed
from tests.society.scenes import ada


def test_a_referee_notes_a_season_and_a_player_follows(referee, visit, live_server, phone):
    game = referee.campaign("merchant", subsystems=["society"])
    character = ada(game, skills="High Class-1", opening_cash=60_000)

    page = visit(game)
    page.get_by_label("Seen with").fill("a baron")
    click(page, "Note company")
    expect(page.locator("#happened")).to_contain_text("Ada was seen with a baron (SOC 12).")
    page.get_by_label("Is now").select_option("1")
    page.get_by_label("Known for").fill("<b>a rescue</b>")
    click(page, "Note publicity")

    visit(game, f"characters/{character['id']}/standing/")
    # Socializing +2 and fame +1.
    expect(page.locator("#modifiers tfoot .figure")).to_have_text("+3")
    expect(page.locator("#odds")).to_contain_text("1/216")
    form = open_form(page, "Buy an item")
    form.get_by_label("Name").fill("a dinner dress")
    form.get_by_label("Ordinary price").fill("200")
    form.get_by_label("Sold as Art Class").fill("3")
    form.get_by_label("True Art Class").fill("2")
    click(page, "Buy an item")
    click(page, "Wear in public")
    expect(page.locator("#items")).to_contain_text("above class 1")
    form = open_form(page, "Add an asset")
    form.get_by_label("Name").fill("a bolthole")
    form.get_by_label("Value").fill("MCr20")
    form.get_by_label("Visible").uncheck()
    click(page, "Add an asset")
    check_look(page, "society-standing")

    phone.goto(live_server.url + game.link(character=character))
    expect(phone.get_by_role("row", name="Fame")).to_contain_text("<b>a rescue</b>")
    expect(phone.locator("main")).not_to_contain_text("bolthole")
    check_look(phone, "society-player")
    with redrawn(page):
        page.get_by_role("row", name="a baron").get_by_role("button", name="Remove").click()
    expect(refreshed(phone).get_by_role("row", name="Socializing")).to_contain_text("Seen with nobody")
