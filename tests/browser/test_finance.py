"""The finance pages that the story of `classic` does not meet."""

from playwright.sync_api import expect

from tests.browser.looking import check_look, click, open_form
from tests.table import Referee


def test_an_itemised_ship_sees_when_its_cash_runs_out_and_a_character_borrows(page, visit):
    game = Referee("referee").campaign("merchant")
    ship = game.ship(opening_cash=500_000)
    engineer = game.hand(ship, "engineer", kind="npc")
    main = visit(game, f"ships/{ship['id']}/finance/").get_by_role("main")
    open_form(page, "Take out a mortgage").get_by_label("Payments already made").fill("24")
    click(page, "Take out a mortgage")
    expect(main).to_contain_text("24 made, 456 to go")

    page.get_by_role("link", name="Forecast").click()
    expect(main).to_contain_text("the cash runs out on 121-1105")
    expect(main).to_contain_text("To break even: Cr161,590 a month")
    check_look(page, "finance-itemised-forecast")

    page.get_by_role("link", name="Finance").click()
    open_form(page, "Subsidy").get_by_label("Subsidised by").fill("The Duke")
    click(page, "Change the arrangements")
    expect(main).to_contain_text("Subsidised by The Duke")
    check_look(page, "finance-itemised")

    visit(game, f"characters/{engineer['id']}/loans/")
    open_form(page, "Borrow").get_by_label("Amount").fill("500")
    click(page, "Borrow")
    check_look(page, "finance-loans")
    open_form(page, "Repay")
    page.get_by_role("dialog").get_by_label("Amount").fill("200")
    click(page, "Repay")
    expect(main).to_contain_text("Cr400 to a private lender")
