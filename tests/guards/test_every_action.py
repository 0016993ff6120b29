"""Every registered action is previewed, committed and undone."""

import pytest
from django.db import connection
from django.urls import get_resolver

from campaigns.core import actions, audit
from tests.examples import EXAMPLES
from tests.table import game_tables

# Loading the URLs loads every service.
assert get_resolver().url_patterns
# Fields of a result that can hold the id of a row that the action made; `a` and `b` are a lane's worlds.
NEW_IDS = ("id", "account", "event", "a", "b")
UNDOABLE = sorted(name for name, service in actions.SERVICES.items() if service.journalled)


def test_every_action_has_an_example():
    assert len(UNDOABLE) > 10
    assert sorted(EXAMPLES) == UNDOABLE


def comparable(outcome, known_subjects):
    """Without the ids of the ships and characters that the action itself made, which a preview uses up."""

    def without_new(row, fields):
        return {**row, **{name: "new" for name in fields if row[name] and row[name] not in known_subjects}}

    events = [
        {
            **without_new(event, ("ship", "character")),
            "entries": [without_new(entry, ("from_account", "to_account")) for entry in event["entries"]],
        }
        for event in outcome["events"]
    ]
    return events, outcome["summary"], outcome["date"], outcome["more_events"], without_ids(outcome["result"])


def without_ids(result):
    if isinstance(result, dict):
        return {name: without_ids(value) for name, value in result.items() if name not in NEW_IDS}
    return [without_ids(value) for value in result] if isinstance(result, list) else result


@pytest.mark.parametrize("name", UNDOABLE)
def test_a_preview_equals_its_commit_and_undo_restores_everything(name, referee):
    game = referee.campaign("merchant")
    target, data = EXAMPLES[name](game)
    known = {account["id"] for account in game.list("accounts/")}

    def perform(preview):
        for file in (value for value in data.values() if hasattr(value, "seek")):
            file.seek(0)
        request = actions.Request(data, target, preview=preview)
        return actions.perform(actions.SERVICES[name], game.id, referee.user.pk, request)

    form = game.browser().get(f"{game.here}do/{name}/{f'{target}/' if target else ''}")
    assert form.status_code == 200

    before, revision = game_tables(), game.get()["revision"]
    preview = perform(preview=True)
    assert (game_tables(), game.get()["revision"]) == (before, revision)

    commit = perform(preview=False)
    assert comparable(commit, known) == comparable(preview, known)
    assert game_tables() != before
    assert audit.faults_in(game.as_stored()) == []

    game.undo()
    connection.check_constraints()
    assert game_tables() == before
