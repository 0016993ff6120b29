from playwright.sync_api import expect

from tests.browser.looking import click, open_form
from tests.table import Referee
from tests.trade.scenes import BUSY, Trader


def trading():
    game = Referee("referee").campaign("merchant", subsystems=["trade"])
    return game, Trader(game)


def test_a_booking_is_refused_mended_and_partly_cancelled(visit, page):
    game, trader = trading()
    trader.search()
    visit(game, f"{trader.path}market/")

    page.get_by_label("High passengers to take").fill("11")
    page.get_by_role("button", name="Book what is picked").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 stateroom short")
    page.get_by_role("dialog").get_by_label("High passengers").fill("3")
    click(page, "Book")
    expect(page.locator(".subject .cash")).to_have_text("Cr230,000")

    form = open_form(page, "Cancel a booking")
    form.get_by_label("Booking").select_option(label="3 high passengers")
    form.get_by_label("Count").fill("1")
    click(page, "Cancel a booking")
    expect(page.locator(".subject .cash")).to_have_text("Cr220,000")


def test_a_referee_adds_a_goods_table(visit, page):
    game, trader = trading()
    visit(game, "rules/trade/")
    page.get_by_text("The goods", exact=True).click()
    table = page.locator("[data-rows='rules.goods_tables'] tbody tr").last
    table.get_by_label("Table", exact=True).fill("Finery")
    table.get_by_label("Trade codes").fill("ri")
    row = page.locator("[data-rows='rules.goods'] tbody tr").last
    for label, text in {
        "Table": "Finery",
        "d66": "11",
        "Goods": "Lace",
        "A ton": "5k",
        "Purchase": "Ri 15",
    }.items():
        row.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Save the house rules").click()
    expect(page.get_by_role("alert")).to_contain_text("Lace: “Ri 15” must go in steps of 10%")
    page.locator("input[value='Ri 15']").fill("Ri -20")
    click(page, "Save the house rules")

    lot = trader.search(faces={**BUSY, "trade.goods": [4, 4]})["lots"][0]
    assert (lot["goods"], lot["price"]) == ("Lace", 4000)
