import pytest

from campaigns.fleet.models import Ship
from campaigns.worlds.selectors import within
from hauling.selectors import reach
from tests.hauling.scenes import FILTERS, Run
from tests.table import rolls, upload


def modifier(outcome):
    (roll,) = rolls(outcome, "hauling.jobs")
    return roll["total"] - roll["faces"][0]


def search(run):
    return run.game.post(run.path + "board/")


def test_the_worked_case_rolls_one_job(run):
    outcome = run.search()
    (job,) = outcome["result"]["jobs"]
    expected = {"tons": 40, "rate": 9, "days": 3, "pay": 1080, "collateral": 14_000, "accessorial": None}
    assert job.items() >= {**expected, "destination": run.ensello, "goods": "Filtration systems"}.items()
    # A draw among one thing is no roll.
    assert [(roll["name"].removeprefix("hauling."), roll["total"]) for roll in rolls(outcome)] == [
        ("jobs", 1),
        ("size", 4),
        ("rate", 9),
        ("tons", 40),
        ("collateral", 7),
    ]
    assert run.game.list(run.path + "offers/")[0].items() >= job.items()


def test_a_total_below_two_is_a_few_tons_at_the_lowest_rate(run):
    (job,) = run.search(size=[1, 1], rate=[1, 1])["result"]["jobs"]
    assert (job["tons"], job["rate"], job["pay"]) == (4, 5, 60)


def test_a_poor_roll_finds_nothing(run):
    outcome = run.game.act(run.path + "board/", faces={"hauling.jobs": [1]})
    assert outcome["result"] == {"jobs": []}
    assert "no job" in outcome["summary"]


@pytest.mark.parametrize(
    ("size", "rate", "tons", "credits"),
    [
        ([[6, 6], [1, 2]], [3, 4], "1d6x10", 9),
        ([1, 2], [[5, 6], [1, 1]], "1d6x10", 7),
        # Special twice over pays a tenth more once, and a second total above 12 reads as 12.
        ([[6, 6], [6, 6]], [[6, 6], [6, 6]], "2d6x10", 10),
    ],
)
def test_a_total_above_twelve_is_rolled_again_and_pays_a_tenth_more(run, size, rate, tons, credits):
    run.game.patch(f"worlds/{run.khoraj}/shipping/", starport_class="stellar", friction=0)
    faces = {"hauling.jobs": [1], "hauling.size": size, "hauling.rate": rate, "hauling.accessorial": [5]}
    outcome = run.game.act(run.path + "board/", faces=faces)
    job, load = outcome["result"]["jobs"][0], rolls(outcome, "hauling.tons")[0]
    assert (load["dice"], job["rate"], job["accessorial"]) == (tons, credits, "white-glove delivery")
    assert job["pay"] * 10 == load["total"] * credits * 3 * 11


def test_friction_rises_with_each_weekly_search(run):
    modifiers = [modifier(search(run))]
    run.game.advance(6)
    assert "can search again on 0001-01-08" in run.game.refused(run.path + "board/")
    for days in (1, 7, 30):
        run.game.advance(days)
        modifiers.append(modifier(search(run)))
    assert modifiers == [-1, -2, -3, -4]


@pytest.mark.parametrize(("away", "expected"), [(6, -2), (7, -1)])
def test_a_week_away_clears_it(run, away, expected):
    search(run)
    run.game.advance(3)
    run.place(run.ensello)
    assert modifier(search(run)) == -1
    run.game.advance(away)
    run.place(run.khoraj)
    assert modifier(search(run)) == expected


def test_short_absences_do_not_add_up_and_a_long_one_is_not_forgotten(run):
    def absent(days):
        run.place(run.ensello)
        run.game.advance(days)
        run.place(run.khoraj)

    search(run)
    absent(4), absent(4)
    assert modifier(search(run)) == -2
    absent(7), absent(1)
    assert modifier(search(run)) == -1


def test_a_board_stands_for_seven_days_and_only_where_it_was_found(run):
    first, second = run.search(jobs=[3])["result"]["jobs"]
    run.place(run.ensello)
    assert "waits at Khoraj" in run.game.refused(f"jobs/{first['id']}/accept/")
    run.game.advance(6)
    run.place(run.khoraj)
    run.rule(first, "accept")
    assert "already been taken" in run.game.refused(f"jobs/{first['id']}/accept/")
    run.game.advance(1)
    assert "no longer on the board" in run.game.refused(f"jobs/{second['id']}/accept/")
    assert run.game.list(run.path + "offers/") == []
    assert [(job["id"], job["status"]) for job in run.game.list("jobs/", status="lapsed")] == [
        (second["id"], "lapsed")
    ]


def test_the_board_weighs_each_job_for_the_ship(game):
    run = Run(game, hours=24, hyperdrive=3, cargo_tons=30, opening_cash=10_000)
    (job,) = run.search()["result"]["jobs"]
    # Reckoned at x2 whatever the ship has.
    assert job["days"] == 4
    assert run.now(job)["prospects"] == {"tons_over": 10, "days_late": 1, "cash_short": 4000}
    for page in (game.page(run.path + "board/"), game.players_see(game.link(ship=run.ship))):
        assert all(words in page for words in ("10 tons too much", "1 day late", "Cr4,000 short"))


def test_jobs_go_anywhere_along_the_lanes_but_to_a_hidden_world(run):
    far = run.game.post("worlds/", name="Vey")["id"]
    run.game.post("lanes/", a=run.ensello, b=far, hours=13)
    run.game.post("lanes/", a=run.khoraj, b=run.game.post("worlds/", name="Lair", hidden=True)["id"], hours=1)
    run.world("Unjoined")
    outcome = run.search(destination=[2])
    assert rolls(outcome, "hauling.destination")[0]["dice"] == "1d2"
    # 25 hours at x2 is 3 days.
    assert [(job["destination"], job["days"]) for job in outcome["result"]["jobs"]] == [(far, 5)]


def days_by_destination(game, worlds, start, **fields):
    ship = game.ship(world=worlds[start], bookkeeping="itemised", **fields)
    game.house_rules(hauling={"jobs_dice": "40"})
    jobs = game.post(f"ships/{ship['id']}/board/")["result"]["jobs"]
    names = {pk: name for name, pk in worlds.items()}
    return {names[job["destination"]]: job["days"] for job in jobs}


def test_on_a_hex_map_jobs_go_to_boards_within_two_jumps(referee):
    game = referee.campaign("merchant", subsystems=["hauling"])
    worlds = game.sector()
    # Embargo is next door but has no starport, and Dray is three jumps off.
    assert days_by_destination(game, worlds, "Haven") == {"Brindle": 9, "Cinder": 16}
    game.patch(f"worlds/{worlds['Brindle']}/", hidden=True)
    assert days_by_destination(game, worlds, "Haven", jump=2) == {"Cinder": 9, "Dray": 16}
    stranded = game.ship(world=worlds["Haven"])
    assert "within reach" in game.refused(f"ships/{stranded['id']}/board/")


@pytest.mark.parametrize("home", ["3240", "3137", "2833"])
def test_the_worlds_in_reach_are_those_of_the_map_in_its_order_across_sector_edges(referee, home):
    game = referee.campaign(
        "night_tripper", subsystems=["hauling"], house_rules={"hauling": {"reach_days": 35}}
    )
    corner = [f"{c:02}{r:02}" for c in (*range(1, 7), *range(22, 33)) for r in (*range(1, 7), *range(27, 41))]
    text = "Hex\tName\tUWP\n" + "\n".join(f"{hex}\tW{hex[::-1]}\tB564777-A" for hex in corner)
    places = {"Dee": (-1, -1), "Cee": (0, -1), "Bee": (-1, 0), "Ay": (0, 0)}
    sectors = [
        game.post("sectors/", file=upload(text), name=name, x=x, y=y) for name, (x, y) in places.items()
    ]
    (start,) = game.list("worlds/", sector=sectors[0]["id"], hex=home)
    pk = game.ship(world=start["id"])["id"]
    now = game.as_stored()
    ship = now.get(Ship, pk)
    expected = [world.pk for world in within(now, ship.world.place, 5) if world != ship.world]
    # Every hex within five parsecs but the middle one.
    assert len(expected) == 90
    assert [stop.pk for stop in reach.ways_from(now, ship, ship.world)] == expected


def test_a_new_world_can_be_given_its_shipping_at_once(game):
    world = game.post("worlds/", name="Vey", starport_class="landing_field", friction=1)
    assert game.get(f"worlds/{world['id']}/shipping/") == {
        "starport_class": "landing_field",
        "friction": 1,
        "cargo_list": [],
    }
    assert "Landing field" in game.page("worlds/")


def test_by_the_parsec_jobs_go_to_boards_within_two_weeks(referee):
    game = referee.campaign("night_tripper", subsystems=["hauling"])
    assert days_by_destination(game, game.sector(), "Haven") == {"Brindle": 9, "Cinder": 16}


@pytest.mark.parametrize(("preset", "friction"), [("merchant", 2), ("lightspeed", 4)])
def test_shipping_comes_from_the_uwp_until_it_is_overridden(referee, preset, friction):
    game = referee.campaign(preset, subsystems=["hauling"])
    path = f"worlds/{game.sector()['Haven']}/shipping/"
    usual = {"starport_class": "stellar", "friction": friction, "cargo_list": []}
    assert game.get(path) == usual
    own = {"starport_class": "landing_field", "friction": 0, "cargo_list": FILTERS}
    assert game.patch(path, **{**own, "starport_class": "Landing field"}) == game.get(path) == own
    assert game.patch(path, friction=3) == {**own, "friction": 3}
    assert game.patch(path, starport_class=None, friction=None, cargo_list=[]) == usual
    for bad in ({"friction": -1}, {"starport_class": "huge"}, {"cargo_list": [{"name": "Ore"}]}):
        game.refused(path, 400, "patch", **bad)


def test_a_world_with_no_cargo_list_draws_on_the_campaigns(run):
    run.game.patch(f"worlds/{run.khoraj}/shipping/", cargo_list=[])
    outcome = run.search(goods=[18])
    assert rolls(outcome, "hauling.goods")[0]["dice"] == "1d18"
    # Cr20,000 a ton, at lightspeed's quarter.
    assert [(job["goods"], job["value"]) for job in outcome["result"]["jobs"]] == [("Computers", 5000)]


def test_a_search_that_cannot_be_made_says_why(run):
    game, path = run.game, run.path + "board/"
    run.place(game.post("worlds/", name="Bare")["id"])
    assert "has no starport class" in game.refused(path)
    run.place(game.post("worlds/", name="Wild", uwp="X543400-3")["id"])
    assert "has no load board" in game.refused(path)
    run.place(run.world("Lonely"))
    assert "No lane leads from Lonely" in game.refused(path)
    run.depart(days=2)
    assert "not in port" in game.refused(path)


def test_the_monthly_roll_already_covers_hauling(game):
    run = Run(game, bookkeeping="monthly_roll")
    assert "set its bookkeeping" in game.refused(run.path + "board/")
    assert "Load board" not in game.page(run.path)


def test_a_second_ship_has_its_own_board_and_leaves_the_first_ones_luck_alone(run):
    alone = rolls(run.game.post(run.path + "board/", preview=True))
    other = run.game.ship(name="Kite", world=run.khoraj)
    run.game.post(f"ships/{other['id']}/board/")
    assert rolls(search(run)) == alone


def test_a_job_written_by_hand_fills_in_what_is_left_out(run):
    terms = {"ship": run.ship["id"], "goods": "filtration systems", "tons": 40, "destination": run.ensello}
    job = run.game.post("jobs/", **terms, rate=9, accessorial="live cargo", smuggling=3)
    assert (job["days"], job["pay"], job["value"]) == (3, 3564, 5000)
    assert job["collateral"] in range(4000, 24_001, 2000)
    far = {**terms, "goods": "A sealed box", "destination": run.world("Unjoined"), "pay": "5k"}
    assert "give the days allowed" in run.game.refused("jobs/", **far)
    job = run.game.post("jobs/", **far, days=20)
    assert (job["days"], job["pay"], job["collateral"], job["rate"]) == (20, 5000, 0, None)
    run.rule(job, "withdraw")
    assert len(run.game.list(run.path + "offers/")) == 1
    assert "either a rate or" in run.game.refused("jobs/", 400, **terms)
    assert "at most" in run.game.refused("jobs/", **{**terms, "tons": 10**6}, rate=10**9)


def test_deleting_a_world_takes_its_offers_off_the_board_unless_one_is_in_hand(run):
    offer, job = run.offer(), run.take()
    assert "cannot be removed" in run.game.refused(f"worlds/{run.ensello}/", method="delete")
    run.rule(job, "deliver")
    run.game.delete(f"worlds/{run.ensello}/")
    assert "no longer on the board" in run.game.refused(f"jobs/{offer['id']}/accept/")
    assert "a world no longer charted" in run.game.page(run.path + "board/")
