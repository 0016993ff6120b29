"""A year of `merchant`: an old crew moves in, trades along a main, misjumps, and one of them rises and falls."""

import re

from playwright.sync_api import expect

from campaigns.core.models import Campaign
from tests.browser.looking import check_look, click, counting, open_form, redrawn, refreshed
from tests.table import PASSWORD, SECTOR

OLD_BOOKS = """The Wren's accounts,,,,,
,,,,,
Date,Place,Description,Debit,Credit,Balance
243-1104,Dray,Brought forward,,,"1,500,000"
250-1104,Cinder,Salvage award,,"Cr520,000","2,020,000"
250-1104,Cinder,Fuel,"(15,000)",,"2,005,000"
364-1104,Haven,New Year's party,"5,000",,"2,000,000"
"""


def test_a_year_of_merchant(referee, page, phone, live_server):
    page.goto(live_server.url)
    page.get_by_label("Username").fill("referee")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Name", exact=True).fill("The Haven Main")
    page.get_by_label("Preset").select_option("merchant")
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("001-1105")
    Campaign.objects.update(seed="merchant")

    move_in(page, phone)
    speculate(page, phone)
    make_a_port_call(page, phone)
    misjump(page, phone)
    haul_a_job(page, phone)
    laid_up_with = cash(page)
    rise_and_fall(page, phone)
    close_the_year(page, phone, laid_up_with)


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).first.click()
        page.wait_for_load_state()


def fill(form, boxes):
    for label, text in boxes.items():
        form.get_by_label(label, exact=True).fill(text)


def choose_file(form, label, name, text):
    form.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def press(page, within, name):
    with redrawn(page):
        within.get_by_role("button", name=name, exact=True).first.click()


def choose(page, world):
    press(page, page.locator("#destinations tr", has_text=world), "Choose")


def cash(page):
    return int(re.sub("[Cr,]", "", page.locator(".subject .cash").inner_text()))


def follow(page, phone):
    go(page, "Players")
    click(page, "Make a link")
    phone.goto(page.get_by_label("The link", exact=True).input_value())


def seen(phone):
    return refreshed(phone).locator("main")


def advance_to(page, date):
    go(page, "Dashboard")
    page.get_by_label("Span or date").fill(date)
    page.get_by_label("Stop when something needs me").uncheck()
    click(page, "Advance")
    expect(page.get_by_role("heading", level=1)).to_have_text(date)


def move_in(page, phone):
    go(page, "Worlds")
    form = open_form(page, "Import a sector")
    choose_file(form, "Sector file", "Reach.tab", SECTOR)
    click(page, "Import a sector")
    form.get_by_role("button", name="Done").click()

    go(page, "Dashboard")
    form = open_form(page, "Add a ship")
    form.locator("[name=name]").fill("Wren")
    form.get_by_label("At world").fill("hav")
    for row, (name, skills) in enumerate([("Ada", "Pilot-1"), ("Bo", "Steward-1, Broker-1")]):
        form.locator(f"[name='crew.{row}.name']").fill(name)
        form.locator(f"[name='crew.{row}.skills']").fill(skills)
    click(page, "Add a ship")
    go(page, "Wren")
    follow(page, phone)
    expect(phone.locator(".subject .cash")).to_have_text("Cr200,000")

    go(page, "Ledger", "Spreadsheets")
    check_look(page, "spreadsheets")
    form = open_form(page, "Import a ledger")
    choose_file(form, "CSV or xlsx file", "books.csv", OLD_BOOKS)
    form.get_by_role("button", name="Preview").click()
    expect(form.get_by_role("alert")).to_contain_text("tick “Replace the opening cash”")
    form.get_by_label("Replace the opening cash").check()
    form.get_by_role("button", name="Preview").click()
    expect(form).to_contain_text("That leaves Cr2,000,000")
    check_look(page, "ledger-import")
    click(page, "Import a ledger")
    form.get_by_role("button", name="Done").click()
    expect(seen(phone)).to_contain_text("Salvage award (Cinder)")
    expect(phone.locator(".subject .cash")).to_have_text("Cr2,000,000")


def speculate(page, phone):
    """Haven (population 8, tech level 12) to Brindle (7, 10)."""
    go(page, "Market")
    expect(page.locator("#destinations tr", has_text="pays best")).to_contain_text("Brindle")
    choose(page, "Embargo")
    expect(page.locator("#picks")).to_contain_text("No freight is waiting for Embargo")
    page.get_by_text("Read the same dice for another destination").click()
    choose(page, "Brindle")
    expect(page.locator("#picks")).to_contain_text("3D-1D 2565 +2 Tech level +1 Steward = 11")
    click(page, "Send the broker for a second look")
    lots = page.locator("#buying .deal")
    expect(lots).to_have_count(3)
    # 12 tons at 80% of Cr5,000.
    expect(lots.filter(has_text="Pumps")).to_contain_text("2d6 12 +2 Tech level = 5 → 80%")
    expect(seen(phone).get_by_role("row", name="Pumps")).to_contain_text("Cr48,000")
    check_look(phone, "market-player")

    # The wrong lot, and the way back.
    press(page, lots.filter(has_text="Mining rigs"), "Buy")
    expect(seen(phone)).to_contain_text("Bought 13 tons of Mining rigs")
    click(page, re.compile("^Undo"))
    expect(seen(phone)).not_to_contain_text("Bought")
    press(page, lots.filter(has_text="Pumps"), "Buy")
    press(page, lots.filter(has_text="Pressure suits"), "Buy")
    assert cash(page) == 2_000_000 - 48_000 - 11 * 15_400

    trip = page.locator("#estimate")
    page.get_by_label("High passengers to take").fill("9")
    expect(trip.locator(".warning")).to_contain_text("Staterooms left−1")
    page.get_by_label("High passengers to take").fill("3")
    page.get_by_label("7 tons").check()
    # Fares and freight, less Cr10,000 of fuel and Cr2,000 for each of five aboard.
    expect(trip).to_contain_text("Net+17,000")
    check_look(page, "market")
    expect(page.get_by_role("button", name="Only depart")).to_be_hidden()
    click(page, "Book these")
    click(page, "Book the best load")
    expect(trip).to_contain_text("Fares+99,000")
    expect(trip).to_contain_text("Freight, on arrival+59,000")
    click(page, "Depart, and arrive on 008-1105")
    expect(seen(phone)).to_contain_text("Delivered 7 tons of Minor freight")


def make_a_port_call(page, phone):
    go(page, "Dashboard")
    with counting(page) as tally:
        go(page, "Sell cargo")
        before = cash(page)
        click(page, "Get offers")
        # 12 tons at 150% of Cr5,000, and 11 at 90% of Cr14,000.
        expect(page.locator("#selling")).to_contain_text("2d6 14 −2 Agricultural +2 Tech level = 5 → 90%")
        expect(seen(phone).get_by_role("row", name="Pumps").first).to_contain_text("+42,000")
        check_look(page, "market-selling")
        click(page, "Take every offer")
        assert cash(page) == before + 90_000 + 138_600
        choose(page, "Cinder")
        press(page, page.locator("#buying .deal", has_text="Silver ore"), "Buy")
        click(page, "Book the best load")
        check_look(page, "market-loaded")
        click(page, "Depart, and arrive on 015-1105")
    expect(page.locator(".subject .facts")).to_contain_text("AtCinder")
    assert tally.clicks == 7


def misjump(page, phone):
    choose(page, "Dray")
    click(page, "Book the best load")
    click(page, "Only depart")
    open_form(page, "Misjump").get_by_label("To", exact=True).fill("Brindle")
    click(page, "Change the voyage")
    expect(seen(phone).locator(".facts")).to_contain_text("Dray, due 022-1105")
    click(page, "Advance to arrival")
    expect(seen(phone)).to_contain_text("Wren misjumped, and came out at Brindle")
    expect(page.locator("#destinations")).to_contain_text("Still aboard for Dray: 31 tons and 4 passengers")


def haul_a_job(page, phone):
    """Back along the main, across a month's end, with a job that is going the same way."""
    go(page, "Load board")
    click(page, "Search the board")
    check_look(page, "load-board")
    press(page, page.locator(".job", has_text="Ore for Dray"), "Take the job")
    expect(seen(phone)).to_contain_text("Ore for Dray")
    go(page, "Market")
    choose(page, "Cinder")
    expect(page.locator("#trip")).to_contain_text("loading")
    click(page, "+1 day")
    click(page, "Depart, and arrive on 030-1105")
    expect(page.locator("#destinations tr", has_text="expected there")).to_contain_text("Dray")
    click(page, "Get offers")
    click(page, "Sell")
    choose(page, "Dray")
    click(page, "Depart, and arrive on 037-1105")
    expect(page.locator("#destinations")).not_to_contain_text("Still aboard")
    click(page, "+1 day")
    # 4 tons at Cr9 a day for 16 days, times the preset's 15.
    expect(seen(phone).locator("summary", has_text="Hauled 4 tons")).to_contain_text("+8,640")
    expect(phone.locator("summary", has_text="Delivered 11 tons").first).to_contain_text("037-1105")


def rise_and_fall(page, phone):
    go(page, "Characters")
    form = open_form(page, "Add a character")
    fill(form, {"Name": "Iris", "Social standing": "10", "Opening cash": "100k"})
    click(page, "Add a character")
    go(page, "Iris")
    follow(page, phone)
    go(page, "Standing")
    open_form(page, "Note company").get_by_label("Seen with").fill("the duke")
    click(page, "Note company")
    form = open_form(page, "Note publicity")
    form.get_by_label("Is now").select_option("3")
    form.get_by_label("Known for").fill("finding the lost Wren")
    click(page, "Note publicity")
    click(page, "Live one step higher")
    # Company +2, fame +3 and upkeep +1: no first die can exceed that.
    expect(page.locator("#modifiers tfoot .figure")).to_have_text("+6")
    check_look(page, "standing")
    advance_to(page, "093-1105")
    expect(seen(phone)).to_contain_text("Iris rose from SOC 10 to 11")
    check_look(page, "merchant-dashboard")

    go(page, "Characters", "Iris", "Standing")
    form = open_form(page, "Record a conviction")
    fill(form, {"Crime": "smuggling", "Modifier": "-6", "Weeks of the sentence": "13"})
    form.get_by_label("Served in prison").check()
    click(page, "Record a conviction")
    # Her family is now a step below her, and a quarter in prison costs no upkeep.
    expect(page.locator("#modifiers tfoot .figure")).to_have_text("−7")
    before = cash(page)
    advance_to(page, "184-1105")
    # Faces of 1, 1 and 2 stay within 7, and the 4 does not.
    expect(seen(phone)).to_contain_text("Iris fell from SOC 11 to 8")
    assert cash(phone) == before
    check_look(phone, "noble-player")


def close_the_year(page, phone, laid_up_with):
    """Laid up at Dray since 038: 11 more months of mortgage and maintenance, and 46 more weeks of docking."""
    advance_to(page, "001-1106")
    go(page, "Wren", "Players")
    phone.goto(page.get_by_label("The link", exact=True).input_value())
    assert cash(phone) == cash(page) == laid_up_with - 11 * (154_500 + 3_090) - 46 * 100
    go(page, "Recap")
    expect(page.get_by_role("table", name="Wren")).to_contain_text("Mortgage−154,500")
    check_look(page, "recap")
