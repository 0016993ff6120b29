"""A year of `classic`: a mortgaged Free Trader, from its first month to its sale."""

from playwright.sync_api import expect

from campaigns.core.models import Campaign
from tests.browser.looking import check_look, click, counting, open_form, redrawn, refreshed
from tests.finance.scenes import NORMAL, PAYMENT, ROI
from tests.table import PASSWORD, Referee

GUNNER, STEWARD = 1000, 3000


class Evening:
    """The referee's page, a player's phone, and the cash that the rules say both should show."""

    def __init__(self, page, phone):
        self.page, self.phone, self.cash = page, phone, 200_000
        self.card, self.main = page.locator(".card.ship"), page.get_by_role("main")

    def go(self, *links):
        for name in links:
            self.page.get_by_role("link", name=name, exact=True).first.click()

    def roll(self, rolls):
        """Type the table's faces into the dice dialog, each roll by its label."""
        dialog = self.page.get_by_role("dialog")
        boxes = [
            (dialog.get_by_label(f"{label}, die {number}"), str(face))
            for label, faces in rolls.items()
            for number, face in enumerate(faces, 1)
        ]
        # Only the last face is really typed, so that there is one new preview, and it can be waited for.
        for box, face in boxes[:-1]:
            box.evaluate("(box, face) => box.value = face", face)
        box, face = boxes[-1]
        unsettled = self.page.locator(".htmx-settling, .htmx-added")
        expect(unsettled).to_have_count(0)
        box.fill(face)
        expect(dialog.get_by_text("(the table's dice)")).to_have_count(len(rolls))
        expect(unsettled).to_have_count(0)

    def month(self, change, **rolls):
        open_form(self.page, "Month end")
        self.roll({label.replace("_", " "): faces for label, faces in rolls.items()})
        click(self.page, "Confirm")
        self.gains(change - GUNNER)

    def gains(self, change):
        self.cash += change
        expect(self.page.locator(".cash").first).to_have_text(f"Cr{self.cash:,}")
        expect(refreshed(self.phone).locator(".subject .cash")).to_have_text(f"Cr{self.cash:,}")


def test_a_year_of_classic(page, phone, live_server):
    Referee("referee")
    page.goto(live_server.url)
    page.get_by_label("Username").fill("referee")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Name").fill("The Long Haul")
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("001-1105")
    Campaign.objects.update(seed="classic")

    table = Evening(page, phone)
    for chapter in (fit_out, first_month, rainmaker, charter, risky_quarter, skipped_payment, parting, sale):
        chapter(table, page, phone)


def fit_out(table, page, phone):
    form = open_form(page, "Add a ship")
    form.locator("[name=name]").fill("Wren")
    for row, name in enumerate(("Ada", "Bo", "Cy", "Di", "Eli")):
        form.locator(f"[name='crew.{row}.name']").fill(name)
    form.locator("[name='crew.3.skills']").fill("Broker-2")
    form.locator("[name='crew.4.role']").fill("gunner")
    form.locator("[name='crew.4.kind']").select_option("npc")
    check_look(page, "classic-new-ship")
    click(page, "Add a ship")

    table.go("Wren", "Crew and shares")
    click(page, "Share equally among the PCs")
    expect(page.get_by_role("row", name="Pilot")).to_contain_text("Works for shares")
    expect(page.get_by_role("row", name="25%")).to_have_count(4)
    table.go("Players")
    click(page, "Make a link")
    phone.goto(page.get_by_label("The link", exact=True).input_value())
    expect(phone.locator("#live")).to_contain_text("0 made, 480 to go")
    table.go("The Long Haul")


def first_month(table, page, phone):
    with counting(page) as tally:
        click(page, "Month end")
    assert tally.clicks == 1
    expect(page.get_by_role("heading", level=1)).to_have_text("031-1105")
    faces = page.locator("#happened .die").all_inner_texts()
    table.gains(NORMAL[sum(map(int, faces))] * ROI - GUNNER)
    with redrawn(page):
        page.get_by_label("Our own dice").check()


def rainmaker(table, page, phone):
    form = open_form(page, "Declare a rainmaker")
    expect(form.get_by_label("Who").locator("option").first).to_have_text("Di")
    expect(form).to_contain_text("Di rolls at +2, and a stand-in costs Cr3,000")
    click(page, "Declare a rainmaker")
    expect(table.card.get_by_role("definition")).to_have_text("Di")
    # Broker-2 makes an 8 of the 6, and that makes a 9 of the ship's 8.
    table.month(ROI - STEWARD, Rainmaking_by_Di=[3, 3], Normal_trade=[4, 4])
    expect(phone.locator("#live")).to_contain_text("Di drummed up business")


def charter(table, page, phone):
    form = open_form(page, "Take a charter")
    form.get_by_label("Days").fill("46")
    form.get_by_label("Pays").fill("60k")
    click(page, "Take a charter")
    expect(table.card).to_contain_text("106-1105")
    # All 31 days of the third month are chartered, so there are no dice to ask for.
    click(page, "Month end")
    table.gains(-GUNNER)
    table.go("Wren", "Finance")
    expect(table.main).to_contain_text("trades on 15 of this month's 30")
    check_look(page, "classic-finance")
    table.go("Forecast")
    expect(table.main).to_contain_text("Chance of going broke by 091-1106")
    table.go("Risky trade")
    expect(table.main).to_contain_text("This supposes a change: Risky trade")
    check_look(page, "classic-forecast")
    table.go("The Long Haul")
    table.month(60_000 + 2 * ROI // 2, Normal_trade=[6, 6])


def risky_quarter(table, page, phone):
    click(page, "Go to risky trade")
    expect(refreshed(phone).locator(".facts")).to_contain_text("risky")
    for face, times in ((6, 9), (1, -8), (5, 3)):
        table.month(times * ROI, Risky_trade=[face])
    click(page, "Go to normal trade")


def skipped_payment(table, page, phone):
    table.go("Wren", "Finance")
    click(page, "Withhold payments")
    table.go("The Long Haul")
    table.month(PAYMENT, Normal_trade=[3, 4])
    expect(page.locator(".inbox")).to_contain_text("Cr154,500 in arrears")
    expect(phone.locator(".facts")).to_contain_text("Cr154,500, 1 payment")
    expect(phone.locator("#live")).to_contain_text("7 made, 473 to go")
    check_look(page, "classic-dashboard")
    check_look(phone, "classic-player")
    click(page, "Pay the arrears")
    table.gains(-PAYMENT)
    table.month(-ROI, Normal_trade=[2, 2])
    expect(phone.locator("#live")).to_contain_text("9 made, 471 to go")


def parting(table, page, phone):
    table.go("Wren", "Crew and shares")
    open_form(page, "Pay a dividend").get_by_label("Amount").fill("40k")
    click(page, "Pay a dividend")
    table.gains(-40_000)
    check_look(page, "classic-crew")

    page.get_by_role("row", name="Cy 25%").get_by_role("button", name="Buy out").click()
    form = page.get_by_role("dialog")
    expect(form).to_contain_text(f"25% of the ship's cash is Cr{table.cash // 4:,}")
    form.get_by_label("Price").fill("90k")
    form.get_by_label("Retire Cy too").check()
    check_look(page, "classic-buy-out")
    click(page, "Buy out")
    table.gains(-90_000)
    expect(phone.get_by_role("row", name="33.333")).to_have_count(3)
    expect(phone.get_by_role("row", name="Medic")).to_have_count(0)
    table.go("Characters")
    check_look(page, "classic-characters")
    table.go("Retired")
    # A year's living, a quarter of the dividend, and the price.
    expect(page.get_by_role("row", name="Cy")).to_contain_text("Cr118,000")


def sale(table, page, phone):
    table.go("Ships", "Wren", "Finance")
    open_form(page, "Sell the ship").get_by_label("Sell it").select_option("broker")
    page.get_by_role("dialog").get_by_role("button", name="Sell the ship").click()
    table.roll({"The broker's search": [2, 2]})
    click(page, "Confirm")
    expect(refreshed(phone).locator(".facts")).to_contain_text("001-1106")
    table.go("The Long Haul")
    for _ in range(2):
        table.month(0, Normal_trade=[3, 4])

    # At a year old it is worth 99.5% of its price, and owes 1.05522 × 80 − 5 percent. The broker keeps half.
    profit = 36_894_600 - 29_448_046
    table.month(profit // 2, Normal_trade=[3, 4])
    expect(page.get_by_role("heading", level=1)).to_have_text("001-1106")
    expect(page.locator(".inbox")).to_contain_text("sold through a broker for Cr36,894,600")
    check_look(page, "classic-sold")
    expect(open_form(page, "Pay out the cash").get_by_label("Amount")).to_have_value(f"{table.cash:,}")
    click(page, "Pay a dividend")
    expect(refreshed(phone).locator(".subject .cash")).to_have_text("Cr0")
    expect(table.main).not_to_contain_text("with cash left")
