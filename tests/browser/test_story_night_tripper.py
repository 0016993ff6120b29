"""A year of Night Tripper, run by a referee who has never heard of Traveller."""

import re

from playwright.sync_api import expect

from campaigns.access import setup
from campaigns.core.models import Campaign
from tests.browser.looking import check_look, click, counting, open_form, redrawn, refreshed
from tests.table import PASSWORD

FOREIGN = re.compile(
    r"\b(UWP|SOC|ROI|(?:mis)?jumps?|tons?|staterooms?|starports?|passages?|lanes?|tech level|Cr\d\S*|Imperial)\b",
    re.I,
)
COLUMNS = ("name", "hex", "technology", "authority", "habitability", "population")
WORLDS = (
    "Lantern 0303 3 2 5 4",
    "Tallow 0304 5 6 1 3",
    "Cinder 0305 1 1 2 1",
    "Wick 0403 4 3 4 6",
    "Snuff 0504 6 5 3 5",
    "Gloam 0202 3 1 6 2",
)


def look(page, name):
    check_look(page, f"night-{name}")
    assert FOREIGN.findall(page.locator("body").inner_text()) == [], name


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def card(page, heading):
    return page.locator("section.card").filter(has=page.get_by_role("heading", name=heading, level=2))


def type_in(form, values):
    for name, value in values.items():
        form.locator(f"[name='{name}']").fill(str(value))


def roll(page, button, faces):
    """Press a button, and give the table's own dice for the rolls named."""
    form = open_form(page, button)
    for label, thrown in faces.items():
        for die, face in enumerate(thrown, 1):
            form.get_by_label(f"{label}, die {die}").fill(str(face))
    click(page, "Confirm")


def cash_is(amount, page, phone):
    for screen in (page, refreshed(phone)):
        expect(screen.locator(".subject .cash")).to_have_text(f"{amount} cr")


def test_a_year_of_night_tripper(page, phone, live_server):
    page.goto(live_server.url + setup.entrance())
    type_in(page, {"username": "referee", "password1": PASSWORD, "password2": PASSWORD})
    page.get_by_role("button", name="Make my account").click()
    page.get_by_label("Preset").select_option("night_tripper")
    page.get_by_label("Name", exact=True).fill("The Long Night")
    with page.expect_navigation():
        page.get_by_role("button", name="Start the campaign").click()
    Campaign.objects.update(seed="night")

    type_in_worlds(page)
    prepare_a_lead(page)
    launch_the_ship(page, phone)
    trade_and_seek_at_lantern(page, phone)
    fight_on_the_way(page, phone)
    sell_and_mend_at_tallow(page, phone)
    see_the_year_out(page, phone)


def type_in_worlds(page):
    with counting(page) as tally:
        follow(page, "Worlds")
        form = open_form(page, "Type in worlds")
        for row, world in enumerate(WORLDS):
            type_in(
                form,
                {f"worlds.{row}.{name}": cell for name, cell in zip(COLUMNS, world.split(), strict=True)},
            )
        look(page, "type-in-worlds")
        click(page, "Add the worlds")
    assert tally.clicks == 3
    expect(page.get_by_role("row", name="Tallow").get_by_role("cell")).to_have_text([*WORLDS[1].split(), ""])
    look(page, "worlds")
    follow(page, "Tallow")
    expect(card(page, "The week in port")).to_contain_text(re.compile(r"In demand\s*Organics, Contraband"))
    look(page, "world")
    follow(page, "Show on the map")
    expect(page.locator("#starmap .world")).to_have_count(6)
    look(page, "map")


def prepare_a_lead(page):
    follow(page, "Leads")
    form = open_form(page, "Add a lead")
    type_in(
        form,
        {"text": "A wreck drifts beyond the ninth moon.", "world": "cin", "referee_notes": "It is bait."},
    )
    click(page, "Add a lead")
    look(page, "leads")


def launch_the_ship(page, phone):
    follow(page, "The Long Night")
    with redrawn(page):
        page.get_by_label("Our own dice").check()
    form = open_form(page, "Add a ship")
    crew = {"crew.0.name": "Ada", "crew.0.skills": "Business 2", "crew.1.name": "Bo"}
    type_in(form, {"name": "Moth", "world": "lan", **crew})
    click(page, "Add a ship")
    follow(page, "Moth")
    follow(page, "Players")
    click(page, "Make a link")
    phone.goto(page.get_by_label("The link", exact=True).input_value())
    follow(page, "Port")
    cash_is(100, page, phone)


def trade_and_seek_at_lantern(page, phone):
    roll(page, "Begin the week", {"The law": (6, 6)})
    roll(page, "Roll the prices", {"Organics, in supply": (2, 3)})
    open_form(page, "Bargain")
    click(page, "Bargain")
    # Business 2 takes 5 down to 3, and the form offers to fill the hold of four.
    open_form(page, "Buy at 3 cr")
    click(page, "Buy loads")
    cash_is(100 - 1 - 4 * 3, page, phone)
    expect(card(phone, "Prices of loads").get_by_role("row", name="Organics")).to_contain_text("3 cr")

    click(page, "Seek an opportunity")
    open_form(page, "Hire a specialist").get_by_label("Skill").fill("Gunnery")
    click(page, "Set the task")
    expect(refreshed(phone).locator("main")).to_contain_text("looking for a specialist in Gunnery")
    expect(phone.locator("main")).not_to_contain_text("ninth moon")
    roll(page, "Finish the week", {"Ada seeks an opportunity": (4, 4), "Bo looks for a specialist": (4, 5)})
    expect(card(refreshed(phone), "Leads")).to_contain_text("ninth moon")
    assert "bait" not in phone.content()
    look(page, "port")

    # A throw of 9 has an Impact of 2.
    expect(card(page, "Waiting to be taken on")).to_contain_text("rank 2, asking 2 cr a week")
    open_form(page, "Take on").get_by_label("Name").fill("Voss")
    click(page, "Take on")


def fight_on_the_way(page, phone):
    open_form(page, "Depart")
    click(page, "Leave for Tallow")
    with counting(page) as tally:
        form = open_form(page, "Damage and wounds")
        # The rows are the hull, thrusters, guns, sensors and gate core; then Ada, Bo, Voss and a spare.
        type_in(form, {"damage.1.points": 2, "damage.2.points": 3, "damage.4.points": 1})
        form.locator("[type=checkbox][name='damage.2.destroyed']").check()
        type_in(form, {"wounds.1.severity": 4, "wounds.1.name": "burnt arm", "wounds.3.severity": 1})
        form.locator("[name='wounds.3.character']").select_option(label="Bo")
        look(page, "fight")
        click(page, "Record damage and wounds")
    assert tally.clicks == 5
    expect(card(refreshed(phone), "Damage")).to_contain_text("3 points, destroyed")
    expect(card(phone, "Wounds and tasks")).to_contain_text("burnt arm (Severity 4), Severity 1")
    look(phone, "player")


def sell_and_mend_at_tallow(page, phone):
    roll(page, "Advance to arrival", {"The law": (3, 3)})
    expect(card(page, "The law")).to_contain_text("asks Moth for its papers")
    click(page, "Dealt with")
    # A week of Voss, and docking.
    cash_is(87 - 2 - 1, page, phone)
    assert "papers" not in phone.content()

    roll(page, "Roll the prices", {"Organics, in demand": (5, 5, 4, 4)})
    open_form(page, "Sell at 18 cr")
    click(page, "Sell loads")
    expect(card(page, "Repairs")).to_contain_text("35 cr, and 2 weeks")
    open_form(page, "Commission repairs")
    click(page, "Commission repairs")
    expect(card(page, "A task for each PC")).to_contain_text("2 weeks, and costs 5 cr")
    click(page, "Medical care")
    expect(card(page, "The law")).to_contain_text("has questions for Bo")
    click(page, "Dealt with")
    cash_is(84 + 4 * 18 - 35, page, phone)

    click(page, "Finish the week")
    roll(page, "5", {"The law": (6, 6), "Organics, in place of a 5": (6,)})
    expect(card(page, "Trade")).to_contain_text("Buy at 19 cr")
    click(page, "Finish the week")
    expect(card(page, "What came of it")).to_contain_text("every wound mended")
    expect(card(page, "Repairs")).to_contain_text("no damage")
    # Two weeks of Voss, a second of docking, and the first 15 on the loan.
    cash_is(121 - 4 - 1 - 15, page, phone)
    expect(card(phone, "Damage")).to_have_count(0)


def see_the_year_out(page, phone):
    """The wreck pays, and the crew lies low on a world with no port."""
    open_form(page, "Depart")
    click(page, "Leave for Cinder")
    follow(page, "The Long Night")
    expect(page.locator(".inbox")).to_have_count(0)
    page.get_by_label("Did").select_option(label="Received")
    page.get_by_label("Amount").fill("300")
    page.get_by_label("What for").fill("salvage")
    click(page, "Post")
    page.get_by_label("Span or date").fill("11 months")
    click(page, "Advance")
    expect(page.get_by_role("heading", level=1)).to_have_text("0002-01-01")
    look(page, "dashboard")

    follow(page, "Moth")
    follow(page, "Finance")
    cash_is(101 + 300 - 11 * 15 - 44 * 2, page, phone)
    for screen in (page, phone):
        # 88 payments of 15 are left.
        expect(screen.locator("main")).to_contain_text("1,320 cr")
    look(page, "loan")
    follow(page, "Characters")
    follow(page, "Bo")
    follow(page, "Wounds and tasks")
    # Three weeks' lodging, and care for Severities 4 and 1.
    expect(page.locator(".subject .cash")).to_have_text(f"{48 - 3 - 5} cr")
    look(page, "character")
