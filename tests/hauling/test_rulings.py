import pytest

from tests.hauling.scenes import trouble


def test_smuggling_multiplies_the_pay_and_can_be_taken_back(run):
    job = run.offer()
    pays = [run.rule(job, "smuggle", smuggling=times)["result"]["pay"] for times in (3, 4, None, 5)]
    assert pays == [3240, 4320, 1080, 5400]
    run.game.refused(f"jobs/{job['id']}/smuggle/", 400, smuggling=2)
    run.rule(job, "accept", faces={"hauling.trouble": [6]})
    run.game.advance(2)
    run.place(run.ensello)
    run.game.advance(1)
    assert run.gain == 5400
    assert "settled" in run.game.refused(f"jobs/{job['id']}/smuggle/", smuggling=3)


def test_a_special_smuggling_run_is_rounded_once(run):
    # 1 x 5 x 3 days, a tenth more, three times over: 49.5.
    assert run.offer(tons=1, rate=5, accessorial="extra stop", smuggling=3)["pay"] == 50


def test_the_pay_and_the_deadline_can_change_but_not_a_collateral_put_up(run):
    job = run.set_off(smuggling=3)
    path = f"jobs/{job['id']}/"
    changed = run.game.patch(path, pay="2k", days=4, collateral=14_000)
    assert (changed["pay"], changed["progress"]["due"]) == (2000, "0001-01-05")
    assert "has been put up" in run.game.refused(path, method="patch", collateral=1)
    run.game.advance(2)
    assert run.gain == 2100


@pytest.mark.parametrize(("excused", "pay"), [(False, 864), (True, 1080)])
@pytest.mark.parametrize("landed", [False, True])
def test_a_delay_draws_out_the_unloading(run, landed, excused, pay):
    job = run.set_off()
    if landed:
        run.game.advance(1)
    run.rule(job, "delay", days=2, excused=excused)
    run.game.advance(9)
    assert (run.now(job)["closed"], run.gain) == ("0001-01-06", pay)


def test_a_delay_while_loading_holds_the_ship(run):
    assert run.rule(run.take(), "delay", days=2)["result"]["progress"]["loaded"] == "0001-01-04"


def test_a_held_job_can_be_sent_on_to_its_true_destination(run):
    job = run.set_off(trouble(6))
    run.game.advance(5)
    assert "already bound" in run.game.refused(f"jobs/{job['id']}/redirect/", to=run.ensello)
    run.rule(job, "redirect", to=run.khoraj, days=2)
    run.depart(run.khoraj)
    run.game.advance(2)
    assert run.gain == 1080


def test_a_job_redirected_to_where_the_ship_is_begins_to_unload(run):
    job = run.take()
    run.game.advance(2)
    assert run.rule(job, "redirect", to=run.khoraj)["result"]["progress"]["unloaded"] == "0001-01-04"


def test_delivery_by_hand_pays_as_of_today(run):
    job = run.take()
    run.game.advance(5)
    assert "Overdue" in run.game.page(run.path)
    assert "2 days late, at 80% of the pay" in run.rule(job, "deliver")["summary"]
    assert run.gain == 864


@pytest.mark.parametrize("verb", ["release", "deliver", "lose"])
def test_ruling_on_a_held_job_takes_its_note_alone_out_of_the_inbox(run, verb):
    run.take(trouble(8), tons=15, collateral=0)
    job = run.take(trouble(8), tons=5, collateral=0)
    run.place(run.ensello)

    def waiting():
        return sorted(
            event["text"].split(": ")[1][:7] for event in run.game.list("events/") if event["needs_referee"]
        )

    run.rule(job, verb)
    assert waiting() == ["15 tons"]
    run.game.undo()
    assert waiting() == ["15 tons", "5 tons "]
