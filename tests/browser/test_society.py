"""A season in society: noted on the dashboard, weighed on the character's page, followed on a phone."""

from playwright.sync_api import expect

from tests.browser.looking import PHONE, check_look, click, open_form, redrawn
from tests.society.scenes import ada, close, note, share


def test_a_referee_notes_a_season_and_a_player_follows(referee, visit, live_server, browser):
    game = referee.campaign("merchant", subsystems=["society"])
    character = ada(game, skills="High Class-1", opening_cash=60_000)
    share(game, game.ship(age=12), character, 2)
    note(game, "publicity/", character, level=3)
    close(game, 1, 6)

    page = visit(game)
    expect(page.locator(".inbox")).to_contain_text("Ada rose from SOC 7 to 8")
    page.get_by_label("Seen with").fill("a baron")
    click(page, "Note company")
    expect(page.locator("#happened")).to_contain_text("Ada was seen with a baron (SOC 12).")
    page.get_by_label("Is now").select_option("2")
    page.get_by_label("Known for").fill("<b>a rescue</b>")
    click(page, "Note publicity")
    check_look(page, "society-dashboard")

    page = visit(game, f"characters/{character['id']}/")
    page.get_by_role("link", name="Standing").click()
    sm = page.locator("#modifiers tfoot .figure")
    # Family −1, socializing +2, fame +2.
    expect(sm).to_have_text("+3")
    expect(page.locator("#odds")).to_contain_text("1/216")
    expect(page.locator("#step-up")).to_contain_text("Cr8,000 this quarter, Cr2,000 more")
    click(page, "Live one step higher")
    expect(sm).to_have_text("+4")

    form = open_form(page, "Buy an item")
    form.get_by_label("Name").fill("a dinner dress")
    form.get_by_label("Ordinary price").fill("200")
    form.get_by_label("Sold as Art Class").fill("3")
    form.get_by_label("True Art Class").fill("2")
    check_look(page, "society-item")
    click(page, "Buy an item")
    click(page, "Wear in public")
    expect(page.locator("#items")).to_contain_text("above class 1")

    form = open_form(page, "Add an asset")
    form.get_by_label("Name").fill("a bolthole")
    form.get_by_label("Value").fill("MCr20")
    form.get_by_label("Visible").uncheck()
    click(page, "Add an asset")
    form = open_form(page, "Record a conviction")
    form.get_by_label("Crime").fill("duelling")
    form.get_by_label("Modifier").fill("-2")
    form.get_by_label("Weeks of the sentence").fill("2")
    form.get_by_label("Served in prison").check()
    click(page, "Record a conviction")
    form = open_form(page, "Upkeep, family and valet")
    expect(form.get_by_label("Lives at SOC")).to_have_value("9")
    form.get_by_label("Family SOC").fill("8")
    click(page, "Change the standing")
    expect(sm).to_have_text("+3")
    check_look(page, "society-standing")

    phone = browser.new_context(viewport=PHONE).new_page()
    phone.goto(live_server.url + game.link(character=character))
    expect(phone.get_by_role("row", name="Fame")).to_contain_text("<b>a rescue</b>")
    expect(phone.get_by_role("img", name="SOC over time, from 7")).to_be_visible()
    expect(phone.locator("main")).not_to_contain_text("bolthole")
    check_look(phone, "society-player")
    with redrawn(page):
        page.get_by_role("row", name="a baron").get_by_role("button", name="Remove").click()
    expect(phone.get_by_role("row", name="Socializing")).to_contain_text("Seen with nobody")
    phone.context.close()
