"""A year of `lightspeed`: two crews haul on one calendar, and a player follows on a phone."""

import re

from playwright.sync_api import expect

from campaigns.access import setup
from tests.browser.looking import check_look, click, counting, open_form, redrawn, refreshed
from tests.table import PASSWORD

WORLDS = ["Ashfall", "Brine", "Corvane", "Dunmere", "Ember", "Fallow", "Gannet", "Harrow", "Ixion", "Juniper"]
# A ring, each world to the next.
HOURS = [12, 10, 12, 8, 30, 16, 24, 12, 18, 12]
# A day on the lanes.
FUEL = 50


def fill_rows(form, name, rows):
    table = form.locator(f"[data-rows={name}]")
    for number, row in enumerate(rows):
        if number == table.locator("tbody tr").count():
            table.get_by_role("button", name="Add a row").click()
        for label, value in row.items():
            box = table.locator("tbody tr").nth(number).get_by_label(label, exact=True)
            box.select_option(value) if label == "Starport class" else box.fill(str(value))


def add_ship(page, name, world, pilot, cash):
    form = open_form(page, "Add a ship")
    form.locator("[name=name]").fill(name)
    form.get_by_label("At world").fill(world)
    form.get_by_label("Opening cash").fill(cash)
    form.locator("[name='crew.0.name']").fill(pilot)
    click(page, "Add a ship")


def go(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()
    page.wait_for_load_state()


def to_board(page, ship):
    go(page, "Dashboard")
    page.locator(".card.ship", has_text=ship).get_by_role("link", name="Load board").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(ship)


def roll(page, button, faces):
    """Press a button that rolls, and type the table's dice."""
    form = open_form(page, button)
    for label, thrown in faces.items():
        for die, face in enumerate(thrown, 1):
            form.get_by_label(f"{label}, die {die}", exact=True).fill(str(face))
        expect(form.locator(".roll", has=page.get_by_label(f"{label}, die 1", exact=True))).to_contain_text(
            "the table's dice"
        )
    click(page, "Confirm")


def take_job(page, complication=None):
    faces = {"Trouble": [1], "Complication": [complication]} if complication else {"Trouble": [2]}
    roll(page, "Take the job", faces)


def write_job(page, goods, tons, to, rate, collateral):
    form = open_form(page, "Write a job")
    typed = {
        "Goods": goods,
        "Tons": tons,
        "Destination": to,
        "Rate a ton a day": rate,
        "Collateral": collateral,
    }
    for label, value in typed.items():
        form.get_by_label(label).fill(str(value))
    click(page, "Write a job")


def card(page, heading):
    return page.get_by_role("region", name=heading)


def cash_is(amount, page, phone):
    for screen in (page, refreshed(phone)):
        expect(screen.locator(".subject .cash")).to_have_text(f"Cr{amount:,}")


def test_a_year_of_lightspeed(page, phone, live_server):
    page.goto(live_server.url + setup.entrance())
    for name, value in {"username": "referee", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_label("Name", exact=True).fill("Cinder Cluster")
    page.get_by_label("Preset").select_option("lightspeed")
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("0001-01-01")

    chart_the_cluster(page)
    launch_two_ships(page, phone)
    borrow_for_the_collateral(page, phone)
    smuggle_with_the_second_crew(page)
    cash = deliver_late_and_repay(page, phone)
    for chapter in (lose_illegal_cargo, find_an_empty_board, haul_in_six_clicks, see_the_year_out):
        cash += chapter(page)
        cash_is(cash, page, phone)


def chart_the_cluster(page):
    go(page, "Worlds")
    ports = [{"Starport class": "standard", "Friction": 2}, {"Starport class": "limited"}]
    fill_rows(
        open_form(page, "Type in worlds"),
        "worlds",
        [{"Name": name, **port} for name, port in zip(WORLDS, ports, strict=False)],
    )
    click(page, "Add the worlds")
    ring = zip(WORLDS, [*WORLDS[1:], WORLDS[0]], HOURS, strict=True)
    fill_rows(
        open_form(page, "Type in lanes"),
        "lanes",
        [{"From": a, "To": b, "Hours": hours} for a, b, hours in ring],
    )
    click(page, "Add the lanes")
    expect(page.locator("main tbody tr")).to_have_count(10)
    check_look(page, "lightspeed-worlds")
    go(page, "Ashfall")
    fill_rows(
        open_form(page, "Edit the shipping"), "cargo_list", [{"Goods": "<b>Filters</b>", "Value a ton": "5k"}]
    )
    click(page, "Edit the shipping")
    expect(page.get_by_role("row", name="<b>Filters</b>")).to_contain_text("Cr5,000")
    check_look(page, "lightspeed-world")


def launch_two_ships(page, phone):
    # Every die from here on is the table's.
    go(page, "Dashboard")
    with redrawn(page):
        page.get_by_label("Our own dice").check()
    add_ship(page, "Two Bits", "Ashfall", "Kessa", "10,000")
    go(page, "Ships")
    add_ship(page, "Moth", "Corvane", "Orrin", "30,000")
    go(page, "Two Bits")
    go(page, "Players")
    click(page, "Make a link")
    phone.goto(page.get_by_label("The link", exact=True).input_value())
    cash_is(10_000, page, phone)


def borrow_for_the_collateral(page, phone):
    # The worked case of the rules.
    go(page, "Load board")
    expect(card(page, "Load board")).to_contain_text("A search finds 1d6 −1 jobs")
    job = {"size": [2, 3], "load": [4], "rate": [5, 5], "collateral": [3, 4], "destination": [1]}
    roll(page, "Search the board", {"Jobs": [2], **{f"Job 1, {name}": faces for name, faces in job.items()}})
    for shown in (card(page, "Load board"), refreshed(phone).locator("main")):
        expect(shown).to_contain_text("40 tons of <b>Filters</b> for Brine")
        expect(shown).to_contain_text("Cr1,080 in 3 days")
        expect(shown).to_contain_text("Cr14,000, Cr4,000 short")
    check_look(page, "lightspeed-offers")

    form = open_form(page, "Take a private loan")
    expect(form.get_by_label("Amount")).to_have_value(f"{4000 + FUEL}")
    form.get_by_label("Flat interest").fill("25")
    click(page, "Borrow")
    take_job(page, complication=4)
    expect(card(page, "Jobs in hand")).to_contain_text("holiday at the destination")
    cash_is(FUEL, page, phone)
    expect(phone.locator("main")).not_to_contain_text("holiday")
    check_look(page, "lightspeed-in-hand")
    click(page, "Reveal")
    expect(refreshed(phone).locator("main")).to_contain_text("holiday at the destination, on 0001-01-03")
    check_look(phone, "lightspeed-player")


def smuggle_with_the_second_crew(page):
    # The second crew smuggles, from a world whose port nobody has thought about yet.
    to_board(page, "Moth")
    click(page, "Landing field")
    write_job(page, "Spice", 20, "dun", 10, "6,000")
    open_form(page, "Smuggling").get_by_label("Smuggling").select_option("4")
    click(page, "Make it a smuggling run")
    # 20 tons at Cr10 for three days, four times over.
    expect(card(page, "Load board")).to_contain_text("Cr2,400 in 3 days")
    take_job(page)
    page.get_by_text("Rule on it").click()
    open_form(page, "Complication").get_by_label("Complication").select_option(label="Pirates")
    click(page, "Choose the complication")

    # One calendar: each board says when the other crew is kept waiting.
    click(page, "Wait for the loading")
    click(page, "Leave for Dunmere")
    page.locator(".notice", has_text="waiting to leave").get_by_role("link", name="Two Bits").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Two Bits")
    click(page, "Leave for Brine")
    to_board(page, "Moth")
    click(page, "Advance to arrival")
    expect(page.locator(".inbox")).to_contain_text("Pirates fall on Moth")
    click(page, "Dealt with")
    click(page, "Advance to arrival")
    click(page, "Wait for the unloading")
    expect(card(page, "Latest finished jobs")).to_contain_text("Cr2,400")
    expect(page.locator(".subject .cash")).to_have_text(f"Cr{30_000 - FUEL + 2400:,}")


def deliver_late_and_repay(page, phone):
    # The holiday makes the first crew a day late, and the lender wants a quarter more than was lent.
    to_board(page, "Two Bits")
    click(page, "Wait for the unloading")
    expect(card(page, "Latest finished jobs")).to_contain_text("Cr972")
    go(page, "Finance")
    open_form(page, re.compile("^Repay"))
    click(page, re.compile("^Repay"))
    left = 14_000 + 972 - 5063
    cash_is(left, page, phone)
    expect(phone.locator("main")).not_to_contain_text("Spice")
    return left


def lose_illegal_cargo(page):
    # Illegal cargo is held for the referee, who rules that it is seized.
    go(page, "Load board")
    write_job(page, "Blasters", 10, "cor", 8, "2,000")
    take_job(page, complication=8)
    for step in ("Wait for the loading", "Leave for Corvane", "Advance to arrival"):
        click(page, step)
    expect(card(page, "Jobs in hand")).to_contain_text("for the referee")
    check_look(page, "lightspeed-held")
    open_form(page, "Lose the cargo")
    click(page, "Lose the cargo")
    expect(card(page, "Latest finished jobs")).to_contain_text("Cr2,000 forfeited")
    expect(page.locator(".inbox")).to_have_count(0)
    return -2000 - FUEL


def find_an_empty_board(page):
    # A landing field often has nothing, and then the page says where else to look.
    roll(page, "Search the board", {"Jobs": [4]})
    expect(card(page, "Load board")).to_contain_text("No job is on offer")
    check_look(page, "lightspeed-empty-board")
    click(page, "Leave for Brine")
    click(page, "Advance to arrival")
    return -FUEL


def haul_in_six_clicks(page):
    # An ordinary job never leaves the tab.
    write_job(page, "Grain", 50, "ash", 10, "1,000")
    with counting(page) as tally:
        take_job(page)
        for step in (
            "Wait for the loading",
            "Leave for Ashfall",
            "Advance to arrival",
            "Wait for the unloading",
        ):
            click(page, step)
    # One of them confirms the table's die.
    assert tally.clicks == 6
    return 50 * 10 * 3 - FUEL


def see_the_year_out(page):
    go(page, "Dashboard")
    page.get_by_label("Span or date").fill("0002-01-01")
    page.get_by_label("Stop when something needs me").uncheck()
    click(page, "Advance")
    expect(page.get_by_role("heading", level=1)).to_have_text("0002-01-01")
    check_look(page, "lightspeed-dashboard")
    go(page, "Two Bits")
    # A month's mortgage is a 240th of the price, and a year's maintenance a thousandth.
    return -12 * (417 + 8)
