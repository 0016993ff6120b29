import pytest

from campaigns.fleet import hooks
from campaigns.worlds.hooks import MARKERS
from campaigns.worlds.models import World


def texts(outcome):
    return [event["text"] for event in outcome["events"]]


def depart(game, ship, **order):
    return game.post(f"ships/{ship['id']}/depart/", **order)["result"]


def test_a_jump_takes_seven_days(game, worlds, wren):
    assert depart(game, wren, to=worlds["Brindle"])["arrives"] == "008-1105"
    assert texts(game.advance(6)) == []
    assert game.get(wren["path"])["world"] is None
    assert "under way until 008-1105" in game.refused(wren["path"] + "depart/", to=worlds["Haven"])
    assert texts(game.advance(1)) == ["Wren arrived at Brindle."]
    ship = game.get(wren["path"])
    assert (ship["world"], ship["voyage"]) == (worlds["Brindle"], None)


def test_a_world_beyond_the_jump_rating_needs_the_referees_own_days(game, worlds, wren):
    assert "2 parsecs to Cinder, and Wren has jump-1" in game.refused(
        wren["path"] + "depart/", to=worlds["Cinder"]
    )
    assert depart(game, wren, to=worlds["Cinder"], days=3)["arrives"] == "004-1105"


def test_a_departure_is_refused_with_its_cause(game, worlds, wren):
    path = wren["path"] + "depart/"
    assert "already at Haven" in game.refused(path, to=worlds["Haven"])
    assert "already at Haven" in game.refused(path, hex="0505")
    assert "Limbo has no hex" in game.refused(path, to=game.post("worlds/", name="Limbo")["id"])
    assert "nowhere in particular" in game.refused(f"ships/{game.ship()['id']}/depart/", to=worlds["Haven"])
    for bad in (
        {},
        {"hex": "9999"},
        {"hex": "0404", "to": worlds["Dray"]},
        {"to": worlds["Dray"], "days": 0},
    ):
        game.refused(path, 400, **bad)


def test_night_tripper_takes_a_week_a_parsec_at_any_distance(referee):
    game = referee.campaign("night_tripper", subsystems=[])
    worlds = game.sector()
    ship = game.ship(design="trade_cog", world=worlds["Haven"])
    # Haven to Dray is three parsecs.
    assert depart(game, ship, to=worlds["Dray"])["arrives"] == "0001-01-22"


def test_lanes_take_the_shortest_total_times_the_hyperdrive(referee):
    game = referee.campaign("lightspeed", subsystems=[])
    a, b, c, d = (game.post("worlds/", name=name)["id"] for name in "ABCD")
    for ends, hours in (((a, b), 12), ((c, b), 13), ((a, c), 60)):
        game.post("lanes/", a=ends[0], b=ends[1], hours=hours)
    ship = game.ship(design="light_freighter", world=a)
    assert [(trip["name"], trip["days"]) for trip in game.list(f"ships/{ship['id']}/trips/")] == [
        ("B", 1),
        ("C", 3),
    ]
    assert "No lane leads from A to D" in game.refused(f"ships/{ship['id']}/depart/", to=d)
    # 25 hours at ×2 are 50, which is into a third day.
    assert depart(game, ship, to=c)["arrives"] == "0001-01-04"


def test_a_lane_serves_in_a_jump_campaign(game, worlds, wren):
    game.post("lanes/", a=worlds["Haven"], b=worlds["Farside"], hours=30)
    assert depart(game, wren, to=worlds["Farside"])["arrives"] == "003-1105"


def test_a_trip_has_a_longest_length(game, worlds, wren):
    game.post("lanes/", a=worlds["Haven"], b=worlds["Farside"], hours=100_000)
    game.patch(wren["path"], hyperdrive=9)
    assert "37,500 days, and a trip is at most 36,500" in game.refused(
        wren["path"] + "depart/", to=worlds["Farside"]
    )


def test_a_ship_can_stop_in_an_empty_hex_and_go_on(game, worlds, wren):
    depart(game, wren, hex="0405")
    assert "the empty hex Reach 0405" in texts(game.advance(7))[0]
    ship = game.get(wren["path"])
    assert (ship["world"], ship["hex"]) == (None, "0405")
    assert "already at" in game.refused(wren["path"] + "depart/", hex="0405")
    assert depart(game, wren, hex="0506")["to"] == worlds["Brindle"]

    charted = game.as_stored()
    (marker,) = MARKERS.all(charted)
    brindle = charted.get(World, worlds["Brindle"]).place
    assert (marker.name, marker.bound_for, marker.place.parsecs_to(brindle), marker.jump) == (
        "Wren",
        brindle,
        1,
        1,
    )


def test_a_bare_hex_is_refused_when_it_could_be_in_several_sectors(game, worlds):
    ship = game.ship()
    game.sector(name="Beyond")
    assert "which sector" in game.refused(f"ships/{ship['id']}/place/", hex="0101")


def test_the_trips_in_range_cost_what_leaving_costs(game, worlds, wren, answer):
    def fuel(game, ship, trip):
        yield hooks.Cost(
            {"refined": 500, "unrefined": 100}[trip.fuel] + trip.passengers["low"], "fuel", "Fuel"
        )

    answer(hooks.TRIP_COSTS, fuel)
    game.post(wren["path"] + "passengers/", name="Sleepers", count=3, passage="low")
    game.patch(f"worlds/{worlds['Embargo']}/", hidden=True)
    (trip,) = game.list(wren["path"] + "trips/", fuel="unrefined")
    assert (trip["to"], trip["days"], trip["parsecs"], trip["cost"]) == (worlds["Brindle"], 7, 1, 103)
    depart(game, wren, to=trip["to"], fuel="unrefined")
    assert game.cash(wren) == 10_000 - 103


def test_the_referee_can_overrule_what_holds_a_ship(game, worlds, wren, answer):
    answer(hooks.DEPARTURE_BLOCKS, lambda game, ship: ["It is in the yard."])
    assert game.refused(wren["path"] + "depart/", to=worlds["Brindle"]) == "It is in the yard."
    assert depart(game, wren, to=worlds["Brindle"], overrule=True)["to"] == worlds["Brindle"]


def test_a_voyage_can_be_lengthened_and_redirected_in_the_open(game, worlds, wren):
    redirect = wren["path"] + "redirect/"
    assert "not under way" in game.refused(redirect, days=2)
    depart(game, wren, to=worlds["Brindle"])
    game.advance(2)
    assert "change nothing" in game.refused(redirect)
    assert game.post(redirect, days=10)["result"]["arrives"] == "013-1105"
    link = game.link(ship=wren)
    game.post(redirect, to=worlds["Farside"])
    assert "Farside, due 013-1105" in game.players_see(link)
    assert texts(game.advance(10)) == ["Wren arrived at Farside."]


@pytest.mark.parametrize("days", [3, 12])
def test_a_misjump_changes_nothing_for_the_players_until_it_arrives(game, worlds, wren, days):
    game.post(wren["path"] + "hold/", name="Ore", tons=5, destination=worlds["Brindle"], pay=700)
    depart(game, wren, to=worlds["Brindle"])
    link = game.link(ship=wren)
    before = game.players_see(link)
    game.post(wren["path"] + "redirect/", to=worlds["Farside"], secret=True)
    # With `secret` left out, the second change must not give the first away.
    game.post(wren["path"] + "redirect/", days=days)
    assert game.players_see(link) == before
    assert "Farside" in game.page()

    assert texts(game.advance(days - 1)) == []
    assert "Farside" not in game.players_see(link)
    assert texts(game.advance(1)) == ["Wren misjumped, and came out at Farside."]
    assert "Farside" in game.players_see(link)
    assert texts(game.advance(20)) == []
    assert (game.cash(wren), len(game.list(wren["path"] + "hold/"))) == (10_000, 1)


def test_a_misjump_can_be_called_off_or_made_known(game, worlds, wren):
    depart(game, wren, to=worlds["Brindle"])
    link, redirect = game.link(ship=wren), wren["path"] + "redirect/"
    before = game.players_see(link)
    game.post(redirect, hex="0909", secret=True)
    assert game.post(redirect, to=worlds["Brindle"])["result"]["secret"] is False
    assert game.players_see(link) == before

    game.post(redirect, hex="0909", secret=True)
    game.post(redirect, secret=False)
    assert "0909" in game.players_see(link)
    assert texts(game.advance(7)) == ["Wren arrived at the empty hex Reach 0909."]


def test_a_hidden_world_is_never_named_to_players(game, worlds, wren):
    game.patch(f"worlds/{worlds['Brindle']}/", hidden=True)
    link = game.link(ship=wren)
    assert game.post(wren["path"] + "depart/", hex="0506", preview=True)["result"]["to"] is None
    game.post(wren["path"] + "hold/", name="Ore", tons=1, destination=worlds["Brindle"])
    game.post(wren["path"] + "passengers/", name="Ivo", destination=worlds["Brindle"])
    depart(game, wren, to=worlds["Brindle"])
    assert "Brindle" not in game.players_see(link)
    game.advance(7)
    game.post(wren["path"] + "hold/", name="Relics", tons=1)
    assert "Brindle" not in game.players_see(link)
    assert "Brindle" in game.page(wren["path"])


def test_placing_a_ship_is_free_and_ends_its_voyage(game, worlds, wren, answer):
    told = []
    answer(hooks.LEAVING, lambda turn, ship, trip: told.append(("leaving", bool(trip))))
    answer(hooks.ARRIVED, lambda turn, ship, by_voyage: told.append(("arrived", by_voyage)))
    depart(game, wren, to=worlds["Brindle"])
    game.post(wren["path"] + "redirect/", days=2, secret=True)
    game.post(wren["path"] + "place/", to=worlds["Farside"])
    assert texts(game.advance(10)) == []
    assert texts(game.post(wren["path"] + "place/")) == ["Wren is now nowhere in particular."]
    assert told == [("leaving", True), ("arrived", False), ("leaving", False), ("arrived", False)]


def test_a_ship_can_be_moved_in_under_way(game, worlds, answer):
    answer(hooks.TRIP_COSTS, lambda *_: [hooks.Cost(500, "fuel", "Fuel")])
    ship = game.ship()
    assert "bound for" in game.refused(f"ships/{ship['id']}/place/", days=4)
    game.post(f"ships/{ship['id']}/place/", to=worlds["Dray"], days=4)
    assert texts(game.advance(4)) == ["Wren arrived at Dray."]
    assert game.cash(ship) == 0


def test_one_long_advance_equals_many_short_ones(game, worlds):
    for days in (9, 3, 3):
        ship = game.ship(name=f"Wren {days}", world=worlds["Haven"])
        game.post(f"ships/{ship['id']}/mail/")
        game.post(f"ships/{ship['id']}/passengers/", name="Ivo", destination=worlds["Dray"], pay=days)
        depart(game, ship, to=worlds["Dray"], days=days)
    at_once = game.post("advance/", days=10, preview=True)["events"]
    assert len(at_once) == 9
    assert [event for _ in range(10) for event in game.advance(1)["events"]] == at_once
