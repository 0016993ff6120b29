import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.core import journal
from campaigns.core.registry import app_of
from campaigns.doors.hooks import WAYS_TO_BORROW, Link
from hauling.models import Job
from tests.hauling.scenes import NO_TROUBLE, Run, event, trouble


def test_the_worked_case_to_the_credit_and_the_day(run):
    game = run.game
    (job,) = run.search()["result"]["jobs"]
    run.rule(job, "accept", faces=NO_TROUBLE)
    assert run.gain == -14_000
    assert "loading 40 tons of Filtration systems" in game.refused(run.path + "depart/", to=run.ensello)
    game.advance(1)
    run.depart()
    assert event(game.advance(1), "fleet.arrival")["date"] == "0001-01-03"
    assert run.gain == -14_000
    assert "unloading" in game.refused(run.path + "depart/", to=run.khoraj)
    outcome = game.advance(1)
    assert outcome["day"] == 3
    assert [entry["amount"] for entry in event(outcome, "hauling.delivered")["entries"]] == [1080, 14_000]
    assert run.gain == 1080
    run.depart(run.khoraj)


@pytest.mark.parametrize(
    ("hyperdrive", "pay"), [("2", 4320), ("1.8", 4536), ("0.5", 5400), ("2.2", 3888), ("5", 0)]
)
def test_pay_follows_the_day_of_delivery(game, hyperdrive, pay):
    # Ten days at x2, and so twelve in all: 40 x 9 x 12.
    run = Run(game, hours=120, hyperdrive=hyperdrive)
    run.set_off()
    game.advance(40)
    assert run.gain == pay


def test_jobs_ride_together_as_far_as_the_hold_allows(run):
    vey = run.world("Vey")
    run.game.post("lanes/", a=run.ensello, b=vey, hours=12)
    near, far = run.take(), run.take(destination=vey)
    assert "20 tons too small" in run.game.refused(f"jobs/{run.offer(collateral=0)['id']}/accept/")
    run.game.advance(1)
    run.depart()
    run.game.advance(2)
    assert [run.now(job)["status"] for job in (near, far)] == ["delivered", "in_hand"]
    run.depart(vey)
    run.game.advance(2)
    # The far one had four days, and lost one to the unloading of the near one.
    assert run.gain == 1080 + 1296


def test_a_crew_short_of_collateral_is_told_by_how_much(game, monkeypatch):
    run = Run(game, opening_cash=10_000)
    path = f"jobs/{run.offer()['id']}/accept/"
    assert game.refused(path) == "Wren is Cr4,000 short of the Cr14,000 needed for the collateral."

    lender = (app_of("hauling"), lambda game, ship, amount: [Link("Borrow it", f"/lend/{amount}/")])
    monkeypatch.setattr(WAYS_TO_BORROW, "answers", [lender])
    assert "private loan" in game.refused(path)
    assert 'hx-get="/lend/4000/"' in game.page(run.path + "board/")
    game.post(path, allow_overdraft=True)
    assert game.cash(run.ship) == -4000


def test_the_loan_on_offer_pays_for_the_fuel_too(referee):
    game = referee.campaign("lightspeed", subsystems=["hauling", "finance"])
    run = Run(game, hours=36, opening_cash=10_000)
    run.offer()
    # Three days at x2, and Cr50 a day.
    assert f'amount={4000 + 150}"' in game.page(run.path + "board/")


def test_the_loan_for_a_job_several_jumps_away_pays_for_the_first(referee):
    game = referee.campaign("merchant", subsystems=["hauling", "finance"])
    worlds = game.sector()
    ship = game.ship(world=worlds["Haven"])
    job = {"goods": "Filters", "tons": 40, "rate": 9, "collateral": 14_000, "destination": worlds["Dray"]}
    game.post("jobs/", ship=ship["id"], days=30, **job)
    # A tenth of a 200-ton hull, at Cr500 a ton.
    assert f'amount={14_000 + 10_000}"' in game.page(f"ships/{ship['id']}/board/")


def test_a_ship_let_go_while_unloading_keeps_the_cargo_until_it_lands_again(run):
    job = run.take()
    run.depart(overrule=True)
    run.game.advance(1)
    run.depart(run.khoraj, overrule=True)
    run.game.advance(1)
    assert run.now(job)["progress"]["stage"] == "aboard"
    run.depart()
    run.game.advance(5)
    assert (run.now(job)["closed"], run.gain) == ("0001-01-05", 972)


def test_a_placed_ship_unloads_as_if_it_had_landed(run):
    job = run.set_off()
    run.place(run.world("Astray"))
    run.game.advance(1)
    assert run.now(job)["status"] == "in_hand"
    run.place(run.ensello)
    run.game.advance(1)
    assert run.gain == 1080


def test_a_job_in_hand_is_open_business(run):
    game, job = run.game, run.take()
    assert "1 hauling job aboard Wren" in game.refused("", method="patch", subsystems=[])
    assert "hauling job" in game.refused(run.path, method="patch", bookkeeping="monthly_roll")
    assert "hauling job" in game.refused(run.path + "retire/")
    taken = next(event for event in game.list("events/") if event["kind"] == "hauling.taken")
    assert "at the load board" in game.refused(f"events/{taken['id']}/correct/", remove_cargo=True)
    run.rule(job, "abandon")
    game.patch("", subsystems=[])
    assert "switched off" in game.refused(run.path + "board/")


def test_a_job_cannot_run_on_into_the_monthly_roll(run):
    run.game.advance(28)
    run.game.patch(run.path, bookkeeping="monthly_roll")
    assert "changes to one roll a month" in run.game.refused(f"jobs/{run.offer()['id']}/accept/")


@pytest.mark.parametrize(
    ("verb", "data", "gain", "settled"),
    [
        ("deliver", {"pay": 500}, 500, "returned"),
        ("abandon", {}, -14_000, "forfeited"),
        ("lose", {}, -14_000, "forfeited"),
        ("lose", {"return_collateral": True}, 0, "returned"),
    ],
)
def test_collateral_is_settled_exactly_once(run, verb, data, gain, settled):
    job = run.set_off()
    assert run.rule(job, verb, **data)["result"]["settled"] == settled
    for again in ("deliver", "abandon", "lose", "accept"):
        run.game.refused(f"jobs/{job['id']}/{again}/")
    run.game.advance(10)
    assert (run.gain, run.faults()) == (gain, [])


def test_a_deposit_that_the_referee_has_voided_is_not_returned_again(run):
    job = run.set_off()
    (deposit,) = run.game.entries(run.ship, category="collateral")
    run.game.post(f"entries/{deposit['id']}/void/")
    run.game.advance(1)
    coming = run.game.page("coming/")
    assert "+1,080" in coming and "15,080" not in coming
    assert "Cr14,000, given back" in run.game.page(run.path + "board/")
    run.game.advance(1)
    assert (run.gain, run.now(job)["settled"], run.faults()) == (1080, "voided", [])


def test_the_audit_notices_collateral_that_went_astray(run):
    job = run.take()
    with journal.bypass():
        Job.objects.filter(pk=job["id"]).update(status="delivered", settled="returned")
    assert run.faults() == [
        "Wren is out 14000 in collateral, but its jobs account for 0.",
        "The hauling jobs in hand are not those that the ships carry.",
    ]


@pytest.mark.parametrize("seed", range(2))
def test_whatever_the_referee_does_the_books_add_up(game, seed):
    game.house_rules(hauling={"trouble_up_to": 6})
    run, pick = Run(game, opening_cash=10**6), random.Random(seed)
    worlds, jobs = [run.khoraj, run.ensello], []
    verbs = ["deliver", "release", "release", "delay", "redirect", "lose", "abandon", "reveal", "complicate"]
    for step in range(42):
        to = pick.choice(worlds)
        if step % 6 == 0:
            run.game.call("post", run.path + "place/", to=run.khoraj)
            jobs.append(run.offer(tons=5, collateral=1000 + step))
            game.post(f"jobs/{jobs[-1]['id']}/accept/", salt=str(seed))
        path, data = pick.choice(
            [
                ("advance/", {"days": pick.randint(1, 2)}),
                (run.path + pick.choice(["depart/", "place/"]), {"to": to, "overrule": True}),
                (f"jobs/{pick.choice(jobs[-2:])['id']}/{pick.choice(verbs)}/", {"to": to, "days": 1}),
            ]
        )
        assert game.call("post", path, complication="holiday", **data).status_code in (200, 409)
    for job in game.list("jobs/", status="in_hand"):
        run.rule(job, "deliver")
    ended = game.list("jobs/")
    forfeited = sum(job["collateral"] for job in ended if job["settled"] == "forfeited")
    assert game.cash(run.ship) == 10**6 + sum(job["paid"] for job in ended) - forfeited
    assert run.faults() == []


def test_one_long_advance_equals_many_short_ones(game):
    run = Run(game, hours=60)
    for face in (1, 4, 7, 10):
        run.take(trouble(face), tons=10, collateral=100)
    run.set_off(trouble(2))
    long = game.advance(12)["events"]
    game.undo()
    assert [event for _ in range(12) for event in game.advance(1)["events"]] == long
    assert sum(event["kind"] == "hauling.complication" for event in long) == 5


def test_the_clock_asks_no_more_of_the_database_for_more_ships(run):
    def queries():
        with CaptureQueriesContext(connection) as made:
            run.game.post("advance/", days=30, preview=True)
        return len(made)

    def one_more():
        run.take(trouble(5))
        run.depart(overrule=True)
        run.ship = run.game.ship(world=run.khoraj, opening_cash=20_000)
        run.path = f"ships/{run.ship['id']}/"

    one_more(), one_more()
    two = queries()
    one_more(), one_more(), one_more()
    # The fleet itself removes each ship's voyage as it lands.
    assert queries() <= two + 3
