from playwright.sync_api import expect

from tests.browser.looking import check_look, click
from tests.table import PASSWORD


def test_a_co_referee_is_invited_and_makes_a_token(referee, visit):
    game = referee.campaign()
    game.link(ship=game.ship())
    page = visit(game, "sharing/")
    click(page, "Invite a co-referee")
    address = page.get_by_label("The invitation").input_value()
    page.get_by_role("button", name="Done").click()

    page.context.clear_cookies()
    page.goto(address)
    page.get_by_label("Username").fill("second")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Join the campaign").click()
    expect(page.get_by_role("heading", name="001-1105")).to_be_visible()

    page.get_by_role("link", name="Starpurser").click()
    page.get_by_role("link", name="second").click()
    page.get_by_label("What it is for").fill("Chat bot")
    page.get_by_role("button", name="Make the token").click()
    assert page.get_by_label("The token").input_value().startswith("sp_")
    check_look(page, "account")
