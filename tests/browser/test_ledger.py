from playwright.sync_api import expect

from campaigns.ledger.fields import LONGEST_LIST
from tests.browser.looking import check_look, click, open_form


def test_loot_rent_a_statement_and_a_correction(referee, visit):
    game = referee.campaign("classic")
    ship = game.free_trader(opening_cash=200_000)
    ada = game.hand(ship, "pilot", "Ada")
    game.hand(ship, "gunner", "Bo", kind="npc")
    game.advance(200, faces={"finance.normal": [[6, 6], [1, 2], [4, 5], [3, 4], [5, 5], [2, 2]]})

    page = visit(game)
    page.get_by_label("What for").fill("half typed")
    form = open_form(page, "Split a sum")
    form.get_by_label("Amount").fill("1k")
    form.get_by_role("button", name="Split a sum").click()
    expect(form.get_by_role("alert")).to_have_text("Choose at least one.")
    form.get_by_label("Ada").check()
    form.get_by_label("Bo").check()
    click(page, "Split a sum")
    expect(page.get_by_label("What for")).to_have_value("half typed")
    assert game.cash(ada) == 500

    visit(game, f"ships/{ship['id']}/statement/")
    form = open_form(page, "A regular cost")
    form.get_by_label("Amount", exact=True).fill("300")
    form.get_by_label("What for").fill("Berth rent")
    click(page, "Add a recurring entry")
    expect(page.get_by_role("row", name="Berth rent")).to_contain_text("−300")
    # +2, -2, +1, 0, +1 and -1 times Cr15,000, and six months of a gunner.
    expect(page.locator("tfoot")).to_contain_text("209,000")

    page.get_by_role("link", name="Month 1 of 1105").click()
    page.locator("summary", has_text="Trade").click()
    form = open_form(page, "Correct the event")
    form.get_by_label("What it should say").fill("Wren was impounded all month.")
    click(page, "Correct the event")
    expect(page.locator(".subject .cash")).to_have_text("Cr179,000")
    check_look(page, "filtered-ledger")


def test_a_large_campaign_suggests_accounts_as_one_types(referee, visit):
    game = referee.campaign()
    ship = game.ship(crew=[{"name": f"Hand {number}", "role": "gunner"} for number in range(LONGEST_LIST)])
    page = visit(game)
    page.get_by_label("Who").fill("wre")
    expect(page.locator("[name=account] + datalist option:only-child")).to_have_attribute("value", "Wren")
    page.get_by_label("Amount").fill("500")
    page.get_by_label("What for").fill("ammunition")
    page.get_by_label("Did").select_option("received")
    click(page, "Post")
    assert game.cash(ship) == 500


def test_a_referee_types_in_a_calendar(referee, visit):
    page = visit(referee.campaign(), "rules/")
    page.get_by_label("A calendar of my own instead").check()
    page.get_by_label("Dates look like").select_option("day_month_year")
    page.get_by_label("Weekdays").fill("Work, Rest")
    months = page.locator("[data-rows='own_calendar.months']")
    for name in ("Thaw", "Frost"):
        months.get_by_label("Name").last.fill(name)
        months.get_by_label("Days").last.fill("20")
        months.get_by_role("button", name="Add a row").click()
    check_look(page, "own-calendar")
    click(page, "Change the calendar")
    expect(page.locator(".clock")).to_contain_text("1 Thaw 1")


def test_a_failed_request_says_so_and_keeps_what_was_typed(referee, visit):
    game = referee.campaign()
    game.ship()
    page = visit(game)
    page.get_by_label("What for").fill("ammunition")
    page.route("**/do/**", lambda route: route.abort())
    page.get_by_role("button", name="Post").click()
    expect(page.get_by_role("status")).to_contain_text("not answering")
    expect(page.get_by_label("What for")).to_have_value("ammunition")


def test_the_api_docs_draw_under_the_content_security_policy(page, live_server):
    page.goto(live_server.url + "/api/v1/docs/")
    expect(page.get_by_text("/api/v1/campaigns/{campaign}/actions/")).to_be_visible(timeout=60_000)
