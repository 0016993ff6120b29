"""The load board offers the next step, and no other."""

from tests.hauling.scenes import trouble

STEPS = ("Wait for the loading", "Leave for Ensello", "Wait for the unloading", "Wait to search again")


def offered(run):
    page = run.game.page(run.path + "board/")
    return [step for step in STEPS if step in page]


def test_the_next_step_follows_the_job(run):
    assert offered(run) == []
    run.take()
    assert offered(run) == ["Wait for the loading"]
    run.game.advance(1)
    assert offered(run) == ["Leave for Ensello"]
    run.depart()
    assert offered(run) == []
    run.game.advance(1)
    assert offered(run) == ["Wait for the unloading"]


def test_a_held_job_offers_no_way_on_but_a_ruling(run):
    run.set_off(trouble(8))
    run.game.advance(1)
    assert offered(run) == []
    assert "Let it go on" in run.game.page(run.path + "board/")


def test_an_empty_board_offers_a_wait_or_the_nearest_boards_that_the_crew_knows(run):
    for name, fields in (("Lair", {"hidden": True}), ("Rock", {"uwp": "X000000-0"})):
        run.game.post("lanes/", a=run.khoraj, b=run.game.post("worlds/", name=name, **fields)["id"], hours=1)
    run.game.act(run.path + "board/", faces={"hauling.jobs": [1]})
    page = run.game.page(run.path + "board/")
    assert offered(run) == ["Leave for Ensello", "Wait to search again"]
    assert "Leave for Lair" not in page and "Leave for Rock" not in page


def test_a_board_names_the_other_crew_while_it_waits_with_a_load(run):
    other = run.game.ship(name="Kestrel", world=run.khoraj)

    def reminded():
        return "waiting to leave" in run.game.page(f"ships/{other['id']}/board/")

    run.take()
    assert not reminded()
    run.game.advance(1)
    assert reminded()
    assert "waiting to leave" not in run.game.page(run.path + "board/")
    run.depart()
    assert not reminded()
