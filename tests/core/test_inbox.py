import pytest

from tests.table import Table, upload


def overdraw(game, *names):
    """The ids of the events that tell the referee of it."""
    for name in names:
        game.post("entries/", from_account=game.character(name)["account"], amount=5, memo="Tea")
    return [event["id"] for event in game.list("events/", inbox="true")][: len(names)][::-1]


def waiting(game):
    listed = [event["text"].split()[0] for event in game.list("events/", inbox="true")]
    assert listed == [event["text"].split()[0] for event in game.list("events/") if event["needs_referee"]]
    return listed[::-1]


@pytest.mark.parametrize(("dealt_with", "left"), [(0, ["Bo", "Cy"]), (1, ["Ada", "Cy"]), (2, ["Ada", "Bo"])])
def test_dealing_with_one_event_leaves_the_others(game, dealt_with, left):
    event = overdraw(game, "Ada", "Bo", "Cy")[dealt_with]
    game.post(f"events/{event}/dismiss/")
    assert waiting(game) == left
    assert "not in the inbox" in game.refused(f"events/{event}/dismiss/")


def test_clearing_the_inbox_spares_what_comes_later_and_can_be_undone(game):
    first, _ = overdraw(game, "Ada", "Bo")
    assert game.post("events/dismiss/")["summary"] == "Cleared 2 events from the inbox"
    assert "not in the inbox" in game.refused(f"events/{first}/dismiss/")
    overdraw(game, "Cy")
    assert waiting(game) == ["Cy"]
    game.undo(), game.undo(), game.undo()
    assert waiting(game) == ["Ada", "Bo"]


def test_clearing_one_campaigns_inbox_leaves_anothers(game, referee):
    other = referee.campaign()
    overdraw(other, "Ada"), overdraw(game, "Bo")
    game.post("events/dismiss/")
    assert (waiting(other), waiting(game)) == (["Ada"], [])


def test_an_archive_keeps_the_inbox_as_it_stood(game, referee):
    overdraw(game, "Ada", "Bo")
    game.post("events/dismiss/")
    overdraw(game, "Cy")
    archive = upload(game.call("get", "archive/").getvalue())
    assert waiting(
        Table(referee, referee.api.post("/api/v1/campaigns/import/", {"file": archive}).json()["id"])
    ) == ["Cy"]
