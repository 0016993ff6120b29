import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core.refusal import Refusal
from campaigns.fleet import hooks, selectors
from campaigns.fleet.models import Ship


def hold(game, ship):
    return [(cargo["name"], cargo["tons"]) for cargo in game.list(ship["path"] + "hold/")]


def travel(game, ship, world):
    game.post(ship["path"] + "depart/", to=world)
    return game.advance(7)


def test_cargo_is_loaded_edited_and_removed_by_hand(game, wren):
    ore = game.post(wren["path"] + "hold/", name="Ore", tons=80)
    assert "1 ton too small" in game.refused(wren["path"] + "hold/", name="Gems", tons=3)
    assert "1 ton too small" in game.refused(f"cargo/{ore['id']}/", method="patch", tons=83)
    assert "1 ton too small" in game.refused(wren["path"], method="patch", cargo_tons=79)
    game.patch(f"cargo/{ore['id']}/", name="Rich ore", tons=82)
    assert hold(game, wren) == [("Rich ore", 82)]
    game.delete(f"cargo/{ore['id']}/")
    assert (hold(game, wren), game.cash(wren)) == ([], 10_000)
    for bad in (
        {"name": "Ore"},
        {"name": "Ore", "tons": -1},
        {"name": "", "tons": 1},
        {"name": "Ore", "tons": 1.5},
    ):
        game.refused(wren["path"] + "hold/", 400, **bad)


def test_a_cost_is_a_purchase_unless_it_was_already_paid(game, wren):
    gems = {"name": "Gems", "tons": 1, "cost": "12k"}
    assert "Cr2,000 short" in game.refused(wren["path"] + "hold/", **gems)
    assert game.post(wren["path"] + "hold/", **gems, already_paid=True)["cost"] == 12_000
    assert game.cash(wren) == 10_000
    game.post(wren["path"] + "hold/", **gems, allow_overdraft=True)
    assert game.cash(wren) == -2000


def test_part_of_a_cargo_can_be_sold_by_hand(game, wren):
    ore = game.post(wren["path"] + "hold/", name="Ore", tons=10, cost=1000, pay=50)
    assert "only 10 tons" in game.refused(f"cargo/{ore['id']}/unload/", tons=11)
    game.post(f"cargo/{ore['id']}/unload/", tons=4, received=900)
    left = game.get(f"cargo/{ore['id']}/")
    assert (left["tons"], left["cost"], left["pay"], game.cash(wren)) == (6, 600, 30, 9900)


def test_what_is_carried_stays_aboard_until_its_destination_and_pays_there(game, worlds, wren):
    game.post(wren["path"] + "hold/", name="Ore", tons=5, destination=worlds["Cinder"], pay=700)
    game.post(wren["path"] + "hold/", name="Loot", tons=1)
    game.post(
        wren["path"] + "passengers/", name="Monks", count=2, destination=worlds["Cinder"], fare=30, pay=4
    )
    travel(game, wren, worlds["Brindle"])
    assert game.cash(wren) == 10_030
    travel(game, wren, worlds["Cinder"])
    assert (game.cash(wren), hold(game, wren), game.list(wren["path"] + "passengers/")) == (
        10_734,
        [("Loot", 1)],
        [],
    )


def test_mail_takes_five_tons_and_pays_25000_a_trip(game, worlds, wren):
    game.post(wren["path"] + "mail/")
    assert "already carries" in game.refused(wren["path"] + "mail/")
    travel(game, wren, worlds["Brindle"])
    travel(game, wren, worlds["Haven"])
    game.post(wren["path"] + "place/", to=worlds["Dray"])
    assert (hold(game, wren), game.cash(wren)) == ([("Mail", 5)], 60_000)


def test_mail_is_a_house_rule(game, worlds, wren):
    game.house_rules(fleet={"mail_tons": 0})
    assert "no mail" in game.refused(wren["path"] + "mail/")
    game.house_rules(fleet={"mail_tons": 2, "mail_pay": 300})
    assert game.post(wren["path"] + "mail/", destination=worlds["Brindle"])["result"]["tons"] == 2
    travel(game, wren, worlds["Brindle"])
    assert (hold(game, wren), game.cash(wren)) == ([], 10_300)


def test_passengers_have_the_staterooms_that_the_crew_aboard_leaves(game, wren):
    board = wren["path"] + "passengers/"
    pilot = game.hand(wren, "pilot")
    assert "1 stateroom short" in game.refused(board, name="Choir", count=10, passage="high")
    assert "1 low berth short" in game.refused(board, name="Sleepers", count=21, passage="low")
    game.patch(f"characters/{pilot['id']}/", away=True)
    choir = game.post(board, name="Choir", count=10)
    assert "1 stateroom short" in game.refused(f"characters/{pilot['id']}/", method="patch", away=False)
    assert "1 stateroom short" in game.refused("crew/", ship=wren["id"], name="Bo", role="cook")
    game.patch(wren["path"], crew_staterooms=0)
    game.patch(f"characters/{pilot['id']}/", away=False)
    game.post(f"passengers/{choir['id']}/put-off/", received=-400)
    assert (game.list(board), game.cash(wren)) == ([], 9600)


@pytest.mark.parametrize(
    ("preset", "manifest"),
    [("merchant", "3 tons of Ore, 2 middle passengers"), ("night_tripper", "3 loads of Ore, 2 passengers")],
)
def test_the_manifest_is_in_the_games_own_words(referee, preset, manifest):
    game = referee.campaign(preset, subsystems=[])
    pk = game.ship()["id"]
    game.post(f"ships/{pk}/hold/", name="Ore", tons=3)
    game.post(f"ships/{pk}/passengers/", name="Monks", count=2)
    books = game.as_stored()
    assert selectors.manifest(books, books.get(Ship, pk)) == manifest


def test_a_subsystem_is_asked_before_its_item_is_touched(game, wren, answer):
    ore = game.post(wren["path"] + "hold/", name="Ore", tons=5)["id"]
    ivo = game.post(wren["path"] + "passengers/", name="Ivo")["id"]

    def refuse(turn, thing):
        raise Refusal(f"Settle {thing} first.")

    answer(hooks.HANDLING, refuse)
    for method in ("patch", "delete"):
        assert game.refused(f"cargo/{ore}/", method=method) == "Settle Ore first."
        assert game.refused(f"passengers/{ivo}/", method=method) == "Settle Ivo first."
    assert game.refused(f"cargo/{ore}/unload/", tons=1) == "Settle Ore first."
    assert (
        game.refused(f"events/{game.list('events/')[0]['id']}/correct/", remove_cargo=True)
        == "Settle Ivo first."
    )


def test_correcting_an_event_takes_off_only_what_it_loaded(game, wren):
    game.post(wren["path"] + "hold/", name="Ore", tons=5, cost=100)
    event = game.list("events/")[0]["id"]
    game.post(wren["path"] + "hold/", name="Gems", tons=1)
    game.post(f"events/{event}/correct/", remove_cargo=True)
    assert (hold(game, wren), game.cash(wren)) == ([("Gems", 1)], 10_000)


SIZE = st.integers(1, 4)
PASSAGE = st.sampled_from(["high", "middle", "low"])
STEPS = st.one_of(
    st.tuples(st.just("load"), st.fixed_dictionaries({"tons": SIZE})),
    st.tuples(st.just("board"), st.fixed_dictionaries({"count": SIZE, "passage": PASSAGE})),
    st.tuples(st.just("cargo"), st.fixed_dictionaries({"tons": st.integers(0, 9)})),
    st.tuples(st.just("party"), st.fixed_dictionaries({"count": SIZE, "passage": PASSAGE})),
    st.tuples(
        st.just("refit"),
        st.dictionaries(st.sampled_from(["cargo_tons", "staterooms", "low_berths", "crew_staterooms"]), SIZE),
    ),
    st.tuples(st.just("hand"), st.fixed_dictionaries({"away": st.booleans()})),
    st.tuples(st.sampled_from(["hire", "mail", "unload"]), st.just({})),
)


@settings(max_examples=12)
@given(st.lists(STEPS, min_size=10, max_size=14))
def test_no_sequence_overfills_a_hold_or_a_berth(game, steps):
    crew = [{"name": "Ada", "role": "pilot"}]
    ship = game.ship(cargo_tons=6, staterooms=4, low_berths=3, crew=crew)
    path = f"ships/{ship['id']}/"
    ada = game.list("crew/", ship=ship["id"])[0]["character"]
    cargo, parties, hands = [], [], {ada: "aboard"}
    for step, values in steps:
        lot, party = (rows[-1]["id"] if rows else 0 for rows in (cargo, parties))
        method, address, more = {
            "load": ("post", path + "hold/", {"name": "Ore"}),
            "mail": ("post", path + "mail/", {}),
            "cargo": ("patch", f"cargo/{lot}/", {}),
            "unload": ("delete", f"cargo/{lot}/", {}),
            "board": ("post", path + "passengers/", {"name": "Monks"}),
            "party": ("patch", f"passengers/{party}/", {}),
            "refit": ("patch", path, {}),
            "hire": ("post", "crew/", {"ship": ship["id"], "name": "Bo", "role": "cook"}),
            "hand": ("patch", f"characters/{ada}/", {}),
        }[step]
        response = game.call(method, address, **values, **more)
        assert response.status_code in (200, 201, 204, 404, 409)
        if response.status_code >= 400:
            continue
        if step == "refit":
            ship = response.json()
        elif step == "hire":
            hands[response.json()["character"]] = "aboard"
        elif step == "hand":
            hands[ada] = "away" if values["away"] else "aboard"
        cargo, parties = game.list(path + "hold/"), game.list(path + "passengers/")
        asleep = sum(party["count"] for party in parties if party["passage"] == "low")
        awake = sum(party["count"] for party in parties) - asleep
        crews = ship["crew_staterooms"] or list(hands.values()).count("aboard")
        assert sum(lot["tons"] for lot in cargo) <= ship["cargo_tons"]
        assert asleep <= ship["low_berths"]
        assert awake == 0 or awake + crews <= ship["staterooms"]
