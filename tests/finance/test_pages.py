"""What finance puts on the referee's pages and the players'."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core.hooks import UPCOMING
from campaigns.doors.hooks import CASH_OUTLOOK, WAYS_TO_BORROW
from campaigns.fleet.models import Character, Ship
from tests.finance.scenes import MAINTENANCE, PAYMENT, ask, campaign, finance, mortgage_path


def test_what_is_coming(referee):
    game = campaign(referee, "merchant", crew_salaries=True)
    ship = game.free_trader()
    pilot = game.hand(ship, "pilot")
    game.hand(ship, "cook", salary=70, pay_period="week")
    game.post("charters/", ship=ship["id"], days=12, net=900)
    game.post("loans/", account=ship["account"], amount=100, interest=10, days=3, lender="Vex")
    game.act(f"ships/{ship['id']}/sell/", via="broker", faces={"finance.broker": [1, 2]})
    assert {(thing.day, thing.text, thing.amount) for thing in ask(game, UPCOMING, Ship, ship)} == {
        (3, "Repay Vex", -110),
        (7, "Weekly wages", -70),
        (11, "Charter ends", 900),
        (29, "Mortgage payment 1 of 480", -PAYMENT),
        (29, "Salaries", -6000),
        (29, "Maintenance", -MAINTENANCE),
        (60, "The broker sells the ship", None),
    }
    assert [(thing.day, thing.amount) for thing in ask(game, UPCOMING, Character, pilot)] == [(29, 6000)]


def test_the_cash_chart_gets_a_year_of_the_fan(game):
    line, band = ask(game, CASH_OUTLOOK, Ship, game.free_trader(opening_cash=1000))
    assert (line.points[0], line.points[-1]) == ((0, 1000), (364, 1000))
    assert (band.low[1], band.high[1]) == ((29, -14_000), (29, 16_000))


def test_the_way_to_borrow_opens_a_form_with_the_sum(game):
    (link,) = ask(game, WAYS_TO_BORROW, Ship, game.ship(), 4321)
    assert 'value="4321"' in game.browser().get(link.url).content.decode()


def test_players_see_mortgage_equity_and_chart_but_no_secret_entry_to_come(game):
    ship = game.ship(price="MCr100", age=2, mortgage={"payments_made": 24})
    game.post("loans/", account=ship["account"], amount=100, lender="<b>Vex</b>")
    link = game.link(ship=ship)
    seen = game.players_see(link)
    for words in ("Cr99,000,000", "24 made, 456 to go", "Year by year", "&lt;b&gt;Vex"):
        assert words in seen
    game.post("recurring/", from_account=ship["account"], amount=12, memo="Bribe", every="month", secret=True)
    assert game.players_see(link) == seen


def test_the_pages_tell_each_state_of_a_ship(game):
    ship = game.free_trader()
    here = f"ships/{ship['id']}/"
    game.hand(ship, "gunner", kind="npc")
    game.patch(mortgage_path(game, ship), withheld=True)
    finance(game, ship, withhold_wages=True)
    game.post(here + "lay-up/", days=70)
    game.advance(30)
    page = game.page(here + "finance/")
    for words in ("there is no roll", "Laid up", "Cr154,500 in arrears", "Pay the back wages"):
        assert words in page
    assert "the cash runs out" not in game.page(here + "forecast/?months=1")
    assert game.browser().get(f"{game.here}{here}forecast/?months=999").status_code == 400
    game.post(here + "sell/", via="dealer")
    assert "has been sold" in game.page(here + "finance/")
    assert "Wren is retired" in game.page(here + "forecast/")


def test_a_ship_worth_nothing_still_has_its_pages(game):
    here = f"ships/{game.free_trader(price=0)['id']}/"
    assert "Finance chart" in game.page(here + "finance/")
    assert "by 365-1105: 0%" in game.page(here + "forecast/")


def test_more_ships_and_more_months_make_no_more_queries(referee):
    def queries(ships, days):
        game = campaign(referee)
        for _ in range(ships):
            ship = game.free_trader(
                opening_cash="MCr9", crew=[{"name": "Bo", "role": "gunner", "kind": "npc"}]
            )
            finance(game, ship, table="risky")
        with CaptureQueriesContext(connection) as advancing:
            game.advance(days)
        browser = game.browser()
        with CaptureQueriesContext(connection) as looking:
            browser.get(game.here)
        return len(advancing), len(looking)

    assert queries(2, 60) == queries(5, 700)


def test_a_share_and_a_sale_are_priced_from_what_the_ship_is_worth(game):
    ship = game.ship(price="MCr100", opening_cash=1000, mortgage={})
    game.post("loans/", account=ship["account"], amount=1000, interest=50)
    share = game.post("shares/", ship=ship["id"], character=game.character()["id"], percent=10)
    form = game.page(f"do/fleet.buy_out/{share['id']}/")
    assert "cash is Cr200." in form
    assert "it is Cr2,000,050." in form
    form = game.page(f"do/finance.sell_ship/{ship['id']}/")
    assert "Cr0 to Cr10,000,000" in form
    assert "1 to 11 months, and after the fee would leave Cr10,000,000" in form


def test_the_chart_is_drawn_over_the_life_of_the_loan(referee):
    game = campaign(referee, "night_tripper")
    page = game.page(f"ships/{game.ship(design='trade_cog', mortgage={})['id']}/finance/")
    # 100 months end in the ninth year.
    assert re.findall(r">age (\d+)<", page)[-1] == "9"
