import pytest

from campaigns.core import audit, journal
from campaigns.core.hooks import OPEN_BUSINESS
from campaigns.fleet import hooks
from campaigns.fleet.models import Share, Ship
from campaigns.fleet.services.ships import withdraw

FIGURES = ("price", "tons", "jump", "cargo_tons", "staterooms", "low_berths")


def test_the_standard_designs_have_the_games_figures(game, referee):
    assert {
        design["name"]: [*map(design.get, FIGURES), len(design["posts"])] for design in game.list("designs/")
    } == {
        "Scout/Courier": [29_430_000, 100, 2, 3, 4, 0, 1],
        "Free Trader": [37_080_000, 200, 1, 82, 10, 20, 4],
        "Subsidised Merchant": [101_030_000, 400, 1, 200, 13, 9, 5],
        "Subsidised Liner": [236_970_000, 600, 3, 129, 30, 20, 9],
    }
    others = [
        design
        for preset in ("night_tripper", "lightspeed")
        for design in referee.campaign(preset).list("designs/")
    ]
    assert [(design["price"], design["cargo_tons"], design["opening_cash"]) for design in others] == [
        (1000, 4, 100),
        (2000, 2, 100),
        (2500, 4, 100),
        (100_000, 100, 30_000),
    ]


def test_a_ship_needs_a_price_or_a_design(game):
    assert "price" in game.refused("ships/", 400, name="Wren")
    assert "free_trader" in game.refused("ships/", 400, name="Wren", design="yacht")
    ship = game.post("ships/", name="Wren", price="MCr37.08")
    assert (ship["price"], ship["cash"], ship["age"], ship["bookkeeping"]) == (37_080_000, 0, 0, "itemised")
    scout = game.ship(design="Scout/Courier", jump=3)
    assert (scout["cargo_tons"], scout["jump"]) == (3, 3)


def test_any_ship_can_be_copied_as_a_design(game):
    ship = game.ship(jump=2, cargo_tons=61)
    game.hand(ship, "pilot")
    game.hand(ship, "chef", extra=True)
    design = game.post("designs/", ship=ship["id"], name="Far Trader")
    assert (design["key"], design["posts"]) == ("far_trader", ["pilot"])
    for taken in ("far  TRADER", "Free Trader", "scout"):
        assert "already a design" in game.refused("designs/", ship=ship["id"], name=taken)
    game.patch(f"designs/{design['id']}/", name="Far trader", price="40m")

    sister = game.ship(design="far_trader")
    assert (sister["price"], sister["jump"], sister["cargo_tons"]) == (40_000_000, 2, 61)
    game.delete(f"designs/{design['id']}/")
    game.refused("ships/", 400, name="Third", design="far_trader")
    assert game.get(f"ships/{sister['id']}/") == sister


def test_a_new_ships_crew_gets_the_cash_that_suits_each(game):
    crew = [
        {"name": "Ada", "role": "pilot", "opening_cash": None},
        {"name": "Bo", "role": "gunner", "kind": "npc", "opening_cash": None},
        {"name": "Cy", "role": "medic"},
    ]
    game.ship(crew=crew)
    assert [character["cash"] for character in game.list("characters/")] == [18_000, 0, 0]


def test_a_new_ship_signs_on_a_character_who_has_no_post(game):
    ada = game.character("Ada")
    twin = [{"name": "Ada", "role": "pilot", "skills": "Pilot-3"}]
    assert "already a character called Ada" in game.refused("ships/", name="Wren", price=1, crew=twin)
    game.ship(crew=[{"name": "ada", "role": "pilot"}])
    assert [post["character"] for post in game.list("crew/")] == [ada["id"]]


@pytest.mark.parametrize(("in_service", "wage"), [(True, 3000), (False, 1000)])
def test_an_old_campaign_moved_in_mid_month_has_a_whole_first_month(referee, in_service, wage):
    game = referee.campaign("classic", start_date="021-1105")
    game.ship(in_service=in_service, crew=[{"name": "Bo", "role": "steward", "kind": "npc"}])
    game.advance(until="month_end")
    assert game.list("characters/")[0]["cash"] == wage


def test_a_ship_grows_older(game):
    path = f"ships/{game.ship(age=12)['id']}/"
    game.advance(364)
    assert game.patch(path, age=12)["age"] == 12
    game.advance(1)
    assert game.get(path)["age"] == 13


def test_a_change_of_bookkeeping_waits_for_a_month_to_begin(game, answer):
    path = f"ships/{game.ship()['id']}/"
    assert game.patch(path, bookkeeping="monthly_roll")["bookkeeping"] == "monthly_roll"
    game.advance(10)
    game.patch(path, bookkeeping="itemised")
    assert "from 031-1105, every credit" in game.page(path + "details/")
    game.advance(19)
    assert game.get(path)["bookkeeping"] == "monthly_roll"
    game.advance(1)
    assert game.get(path)["bookkeeping"] == "itemised"
    answer(OPEN_BUSINESS, lambda game, ship: ["a repair"])
    assert "a repair" in game.refused(path, method="patch", bookkeeping="monthly_roll")
    assert "a repair" in game.refused(path + "retire/")


def test_a_retired_ship_frees_its_crew_and_puts_off_what_it_carries(game, worlds, wren):
    pilot = game.hand(wren, "pilot")
    game.post(wren["path"] + "hold/", name="Ore", tons=5, destination=worlds["Brindle"], pay=9)
    game.post(wren["path"] + "passengers/", name="Ivo")
    game.post(wren["path"] + "depart/", to=worlds["Brindle"])
    put_off, _ = game.post(wren["path"] + "retire/")["events"]
    assert put_off["needs_referee"]
    assert "5 tons of Ore and Ivo" in put_off["text"]
    assert game.advance(40)["events"] == []
    assert (game.list(wren["path"] + "hold/"), game.list("crew/"), game.cash(wren)) == ([], [], 10_000)
    for verb, order in (("retire/", {}), ("mail/", {}), ("depart/", {"to": worlds["Dray"]}), ("place/", {})):
        assert game.refused(wren["path"] + verb, **order) == "Wren is retired."
    game.post("crew/", ship=game.ship()["id"], character=pilot["id"], role="pilot")
    game.delete(f"worlds/{worlds['Brindle']}/")


def test_a_ship_withdrawn_while_the_clock_runs_is_charged_no_more(game, worlds, wren, answer):
    answer(hooks.ARRIVED, lambda turn, ship, by_voyage: withdraw(turn, ship, last_day=turn.day - 1))
    game.post("recurring/", from_account=wren["account"], amount=30, memo="Rent", every="month")
    game.post(wren["path"] + "depart/", to=worlds["Brindle"], days=30)
    game.advance(200)
    assert game.cash(wren) == 10_000 - 30


def test_only_a_ship_with_no_history_can_be_deleted(game):
    assert "retired but not deleted" in game.refused(
        f"ships/{game.ship(opening_cash=1)['id']}/", method="delete"
    )
    ship = game.ship()
    pilot = game.hand(ship, "pilot")
    game.post("shares/", ship=ship["id"], character=pilot["id"], percent=10)
    game.delete(f"ships/{ship['id']}/")
    assert (len(game.list("ships/")), game.list("crew/"), game.list("shares/")) == (1, [], [])


def test_the_audit_finds_an_overfull_ship_and_too_many_shares(game, wren):
    game.post(wren["path"] + "hold/", name="Ore", tons=5)
    game.post(wren["path"] + "passengers/", name="Ivo")
    game.post(wren["path"] + "passengers/", name="Sleepers", count=2, passage="low")
    for name in ("Ada", "Bo"):
        game.post("shares/", ship=wren["id"], character=game.character(name)["id"], percent=50)

    def faults():
        return audit.faults_in(game.as_stored())

    assert faults() == []
    with journal.bypass():
        Ship.objects.update(cargo_tons=2, staterooms=0, low_berths=0)
        Share.objects.update(percent=51)
    assert faults() == [
        "The hold of Wren is 3 tons too small for the load.",
        "Wren is 1 stateroom and 2 low berths short for the passengers.",
        "The shares of Wren come to 102%.",
    ]


def test_a_ship_on_the_monthly_roll_is_told_how_and_then_when_it_can_use_the_market(referee):
    game = referee.campaign("merchant")
    worlds = game.sector()
    path = f"ships/{game.ship(world=worlds['Haven'], bookkeeping='monthly_roll')['id']}/"
    game.advance(1)
    assert "edit the ship" in game.refused(path + "market/", destination=worlds["Brindle"])
    game.patch(path, bookkeeping="itemised")
    assert "from next month" in game.refused(path + "market/", destination=worlds["Brindle"])
