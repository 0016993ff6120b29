"""A database of the first release, brought up to date."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.core import journal
from campaigns.core.models import Action, Mark
from tests.core.test_inbox import overdraw, waiting

FIRST_RELEASE = {"core": "0002_journal", "worlds": "0002_imports_and_lanes"}


def upgrade_from_first_release():
    """Takes the tables, the journal and the actions' stamps back, and migrates."""
    connection.check_constraints()
    for app, migration in FIRST_RELEASE.items():
        MigrationExecutor(connection).migrate([(app, migration)])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE core_journalrow SET old = old - 'dropped'")
    Action.objects.update(migrations={**journal.migration_state(), **FIRST_RELEASE})
    upgrade = MigrationExecutor(connection)
    upgrade.migrate(upgrade.loader.graph.leaf_nodes())


def test_undo_reaches_back_past_the_upgrade(game):
    game.sector()
    game.patch(f"sectors/{game.list('sectors/')[0]['id']}/", name="Verge")
    upgrade_from_first_release()
    game.undo()
    assert [sector["name"] for sector in game.list("sectors/")] == ["Reach"]


def test_an_inbox_that_was_cleared_event_by_event_stands_as_it_did(game):
    first, second = overdraw(game, "Ada", "Bo")
    game.post("events/dismiss/")
    with journal.bypass():
        Mark.objects.update(kind=Mark.Kind.DISMISSED)
        Mark.objects.create(
            campaign_id=game.id, action_id=Mark.objects.get().action_id, event_id=first, kind="dismissed"
        )
    overdraw(game, "Cy")
    upgrade_from_first_release()
    assert Mark.objects.get(kind=Mark.Kind.CLEARED).event_id == second
    assert waiting(game) == ["Cy"]
    game.undo(), game.undo(), game.undo()
    assert waiting(game) == ["Ada", "Bo"]
