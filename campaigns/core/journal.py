"""The undo journal: triggers that guard every game table, and the SQL that puts old rows back."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction

from campaigns.core.compiled import Statement
from campaigns.core.models import Action, GameRow, Record
from campaigns.core.refusal import Refusal
from campaigns.core.registry import game_apps

# The trigger functions, made in this app's migrations, read who is writing from this setting.
SETTING = "starpurser.action"
BYPASS = "bypass"

_JOURNALLED_TABLES = Statement("SELECT DISTINCT table_name FROM core_journalrow WHERE action_id = $action")


def game_models() -> list[type[GameRow]]:
    return [model for model in apps.get_models() if issubclass(model, GameRow)]


def record_models() -> list[type[Record]]:
    return [model for model in apps.get_models() if issubclass(model, Record)]


@contextmanager
def writing_as(writer: int | str) -> Iterator[None]:
    """Within a transaction: journal under this action. After an error, the rollback clears the setting."""
    _set_writer(str(writer))
    yield
    # A transaction's setting outlives its savepoint, and would let later writes through.
    _set_writer("")


@contextmanager
def bypass() -> Iterator[None]:
    """Write with no journal: for undo, migrations, and creating, importing or deleting a campaign."""
    with transaction.atomic(), writing_as(BYPASS):
        yield


def restore(action: Action) -> None:
    """Put every game table back as it was before this action, which must be the newest that stands."""
    now = migration_state()
    if action.migrations is None:
        raise Refusal("Undo stops here: what came before was imported.")
    if any(now.get(app) != migration for app, migration in action.migrations.items()):
        raise Refusal(
            "Undo stops here: this was done before an upgrade that changed how campaigns are stored."
        )
    keys = {model._meta.db_table: model._meta.pk.column for model in game_models()}
    steps = [
        f"DELETE FROM {record._meta.db_table} WHERE action_id = %(action)s" for record in record_models()
    ]
    # Foreign keys wait for the commit, so rows can go and come back in any order.
    for (table,) in _JOURNALLED_TABLES.tuples(action=action.pk):
        rows = f"FROM core_journalrow WHERE action_id = %(action)s AND table_name = '{table}'"
        steps += [
            f"DELETE FROM {table} WHERE {keys[table]} = ANY(ARRAY(SELECT row_id {rows}))",
            f"INSERT INTO {table} SELECT image.* FROM (SELECT old {rows} AND old IS NOT NULL) AS journal, "
            f"jsonb_populate_record(NULL::{table}, journal.old) AS image",
        ]
    steps.append("DELETE FROM core_journalrow WHERE action_id = %(action)s")
    with writing_as(BYPASS), connection.cursor() as cursor:
        cursor.execute("; ".join(steps), {"action": action.pk})


def erase(campaign_id: int) -> None:
    """Under the bypass, delete all of a campaign's game rows and history, without loading any."""
    # A ship's or character's own table has no campaign column, so those go before the subjects do.
    tables = sorted((*game_models(), *record_models()), key=lambda model: not model._meta.parents)
    with connection.cursor() as cursor:
        for model in tables:
            ids, values = (
                model._default_manager.filter(campaign_id=campaign_id).values("pk").query.sql_with_params()
            )
            cursor.execute(
                f"DELETE FROM {model._meta.db_table} WHERE {model._meta.pk.column} IN ({ids})", values
            )


@cache
def migration_state() -> dict[str, str]:
    """The last migration of each app that has game tables."""
    keeps_game = {model._meta.app_label for model in (*game_models(), *record_models())}
    return {
        app.label: max(module.name for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")]))
        for app in game_apps()
        if app.label in keeps_game
    }


def guard_tables(**_: Any) -> None:
    """Give each game table its triggers, so that a new app needs no undo code of its own."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT to_regproc('starpurser_journal')")
        if cursor.fetchone()[0] is None:
            return
        cursor.execute(
            "SELECT relname FROM pg_class WHERE relkind = 'r' AND pg_table_is_visible(oid) AND NOT EXISTS "
            "(SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname LIKE 'starpurser%')"
        )
        unguarded = {name for (name,) in cursor.fetchall()}
        for model in (*game_models(), *record_models()):
            if model._meta.db_table in unguarded:
                for statement in _triggers(model):
                    cursor.execute(statement)


def _triggers(model: type[models.Model]) -> list[str]:
    table = model._meta.db_table
    if issubclass(model, Record):
        return [
            f"CREATE TRIGGER starpurser_keep BEFORE INSERT OR UPDATE OR DELETE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION starpurser_keep()"
        ]
    return [
        f"CREATE TRIGGER starpurser_{change} AFTER {change} ON {table} REFERENCING {image} TABLE AS touched "
        f"FOR EACH STATEMENT EXECUTE FUNCTION starpurser_journal('{model._meta.pk.column}')"
        for change, image in (("insert", "NEW"), ("update", "OLD"), ("delete", "OLD"))
    ]


def _set_writer(value: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config(%s, %s, true)", [SETTING, value])
