import pytest

from tests.ports.scenes import cog, events, paid, port, sail


@pytest.fixture
def battered(game, ship):
    game.post("damage/", ship=ship["id"], component="thrusters", points=2)
    game.post("damage/", ship=ship["id"], component="guns", points=3, destroyed=True)
    game.post("damage/", ship=ship["id"], component="gate core", core=True)
    return f"ships/{ship['id']}/"


def test_the_worked_repair_is_paid_at_once_and_takes_two_weeks(game, ship, battered, tallow):
    assert game.post(f"{battered}repair/")["result"] == {"cost": 35, "weeks": 2}
    assert game.cash(ship) == 65
    game.advance(13)
    assert "under repair until 0001-01-15" in game.refused(f"{battered}depart/", to=tallow)
    game.advance(1)
    assert game.list("damage/") == []
    sail(game, ship, tallow)


def test_only_a_hurt_core_holds_a_ship_that_is_not_in_the_yard(game, ship, battered, tallow):
    assert "gate core" in game.refused(f"{battered}depart/", to=tallow)
    game.delete(f"damage/{game.list('damage/')[2]['id']}/")
    sail(game, ship, tallow)
    assert "not at a world" in game.refused(f"{battered}repair/")


def test_leaving_during_repairs_abandons_them(game, ship, battered, tallow):
    game.post(f"{battered}repair/")
    assert events(sail(game, ship, tallow, overrule=True), "ports.repair_abandoned")
    game.advance(21)
    assert [damage["under_repair"] for damage in game.list("damage/")] == [False] * 3
    assert paid(game, ship, "repairs") == [35]


def test_a_second_hit_adds_to_the_first(game, ship, battered):
    game.post("damage/", ship=ship["id"], component="Guns", points=1, destroyed=True)
    assert game.get(f"{battered}port/")["quote"] == {"cost": 36, "weeks": 2}
    thrusters = game.list("damage/")[0]["id"]
    assert "already lists" in game.refused(f"damage/{thrusters}/", method="patch", component="GUNS")


def test_damage_taken_in_the_yard_is_not_part_of_the_job(game, ship, battered):
    game.post(f"{battered}repair/")
    game.post("damage/", ship=ship["id"], component="guns", points=4)
    assert "already under repair" in game.refused(f"{battered}repair/")
    assert "call off" in game.refused(f"damage/{game.list('damage/')[0]['id']}/", method="delete")
    game.advance(14)
    assert [(damage["component"], damage["points"]) for damage in game.list("damage/")] == [("guns", 4)]


def test_the_referee_can_set_the_cost_and_time(game, ship, battered):
    assert "1,900 cr short" in game.refused(f"{battered}repair/", cost="2k")
    game.post(f"{battered}repair/", cost="2k", weeks=0, allow_overdraft=True)
    assert (game.cash(ship), game.list("damage/")) == (-1900, [])
    assert "no damage" in game.refused(f"{battered}repair/")


def test_a_monthly_roll_ship_pays_for_repairs_at_a_hundred_to_the_credit(referee):
    game = referee.campaign("merchant")
    ship = cog(game, port(game), bookkeeping="monthly_roll", opening_cash=9000)
    game.post("damage/", ship=ship["id"], component="jump drive", core=True, destroyed=True)
    assert game.post(f"ships/{ship['id']}/repair/")["result"] == {"cost": 5000, "weeks": 2}
    assert game.cash(ship) == 4000


def test_open_repairs_hold_the_subsystem_and_the_bookkeeping_until_called_off(game, ship, battered):
    game.post(f"{battered}repair/")
    assert "yard" in game.refused("", method="patch", subsystems=[])
    assert "yard" in game.refused(battered, method="patch", bookkeeping="monthly_roll")
    assert "only 35 cr" in game.refused(f"{battered}call-off-repairs/", refund=36)
    game.post(f"{battered}call-off-repairs/", refund=30)
    assert game.cash(ship) == 95
    game.patch("", subsystems=[])


def test_a_fight_is_one_action_and_knows_the_core_by_its_name(game, ship, ada):
    path = f"ships/{ship['id']}/fight/"
    assert "points of damage" in game.refused(path, damage=[{"component": "hull"}])
    damage = [
        {"component": "hull"},
        {"component": "thrusters", "points": 2},
        {"component": "guns", "points": 3, "destroyed": True},
        {"component": "Gate Core", "points": 1},
    ]
    game.post(path, damage=damage, wounds=[{"character": ada["id"], "severity": 4}])
    assert game.get(f"ships/{ship['id']}/port/")["quote"] == {"cost": 2 + 13 + 20, "weeks": 2}
    assert [(wound["severity"], wound["violent"]) for wound in game.list("wounds/")] == [(4, True)]
    game.undo()
    assert game.list("damage/") == game.list("wounds/") == []
