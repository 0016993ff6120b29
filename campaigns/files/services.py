"""The imports. Each but the archive's is one action, which Undo takes back whole."""

from typing import IO, Any

from django.db import transaction

from campaigns.core.actions import action
from campaigns.core.models import Subject
from campaigns.core.services import change_settings
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.dashboard.serializers import CampaignSerializer
from campaigns.files import rulebook, serializers, tables, worlds
from campaigns.files.archive import reading
from campaigns.files.ledgers.importing import LedgerImport, post_sheet
from campaigns.files.ledgers.reading import LedgerSheet
from campaigns.fleet.stowage import require_in_service
from campaigns.worlds.models import Sector


@action(
    "Import a ledger",
    serializers.LedgerOrder,
    on=Subject,
    returns=serializers.LedgerReport,
    report="files/reports.html#ledger",
)
def import_ledger(
    turn: Turn,
    account: Subject,
    *,
    file: IO[bytes],
    sheet: str,
    replace_opening: bool,
    date_order: str,
    check_balance: bool,
) -> LedgerImport:
    """A sheet with a date, a description, and either an amount or a debit and a credit for each entry."""
    require_in_service(account)
    read = LedgerSheet(turn, file, name=sheet, date_order=date_order)
    done = post_sheet(turn, account, read, replace_opening=replace_opening, check_balance=check_balance)
    turn.summary = f"Imported {counted(done.imported, 'entry', 'entries')} into the ledger of {account}"
    return done


@action(
    "Import worlds",
    serializers.WorldsOrder,
    returns=serializers.WorldsReport,
    report="files/reports.html#worlds",
)
def import_worlds(turn: Turn, *, file: IO[bytes], sheet: str, sector: Sector | None) -> worlds.WorldsImport:
    """A sheet with a name for each world. One that is already here, by name or hex, is updated."""
    done = worlds.store(turn, file, name=sheet, sector=sector)
    turn.summary = f"Imported {counted(done.imported, 'world')} from a spreadsheet"
    return done


@action(
    "Import a table",
    serializers.TableOrder,
    returns=serializers.TableReport,
    report="files/reports.html#table",
)
def import_table(
    turn: Turn, *, table: tables.RuleTable, file: IO[bytes], sheet: str, add: bool
) -> tables.TableImport:
    """A sheet with the table's own headings. It applies from now on."""
    overrides, done = tables.read(turn, table, file, name=sheet, add=add)
    stored = {**turn.state.house_rules, table.app.label: overrides}
    change_settings(turn, house_rules={label: values for label, values in stored.items() if values})
    turn.summary = f"Imported {counted(done.imported, 'row')} into “{table.label}”"
    return done


@action(
    "Import house rules",
    serializers.RulebookOrder,
    returns=serializers.RulebookReport,
    report="files/reports.html#rules",
)
def import_house_rules(turn: Turn, *, file: IO[bytes], switch_subsystems: bool) -> dict[str, list[str]]:
    """Another campaign's house rules take the place of this one's, from now on."""
    overrides, subsystems = rulebook.read(turn, file)
    changed = rulebook.differences(turn, overrides)
    if switch_subsystems and subsystems is not None:
        changed += rulebook.switches(turn, subsystems)
    change_settings(turn, house_rules=overrides, subsystems=subsystems if switch_subsystems else None)
    turn.summary = f"Imported house rules, with {counted(len(changed), 'change')}"
    return {"changed": changed}


def import_archive(referee: Any, *, file: IO[bytes], name: str, preview: bool) -> dict[str, Any]:
    with transaction.atomic():
        shown = dict(CampaignSerializer(reading.load(referee, file, name=name)).data)
        transaction.set_rollback(preview)
    return {**shown, "id": None} if preview else shown
