"""From an archive to a new campaign, whole or not at all.

Nothing in the file is trusted. Table and column names come from the models, the campaign column is ours, and
an id can only be one of those reserved for this import, so no row can point outside the new campaign.
"""

from array import array
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import IO, Any
from zipfile import ZipFile

import orjson
from django.db import DataError, IntegrityError, connection, models

from campaigns.access.models import Membership
from campaigns.core import bulk, journal
from campaigns.core.models import Campaign, Subject
from campaigns.files import statistics
from campaigns.files.archive import layout, manifest, soundness, values
from campaigns.files.archive.layout import Damaged, Table
from campaigns.files.faults import bad_file

LONGEST_LINE = 16 * 2**20
IDS_AT_ONCE = 100_000

# For each table that numbers its own rows, the new id of the archive's row 1, row 2…
NewIds = dict[type[models.Model], "array[int]"]


def load(referee: Any, file: IO[bytes], *, name: str = "") -> Campaign:
    try:
        archive, contents = manifest.opened(file)
        present = [
            (table, about) for table in layout.tables() if (about := contents["tables"].get(table.name))
        ]
        # Counted first, so that a manifest's word alone reserves no ids.
        for table, about in present:
            if (
                sum(1 for _ in zip(range(about["rows"] + 1), _lines(archive, table), strict=False))
                != about["rows"]
            ):
                raise Damaged(
                    f"{table.name} does not have the {about['rows']:,} rows that the manifest lists"
                )
        with journal.bypass():
            campaign = Campaign.objects.create(**{**contents["campaign"], **({"name": name} if name else {})})
            Membership.objects.create(campaign=campaign, referee=referee, is_owner=True)
            ids: NewIds = {table.model: array("q") for table in layout.tables() if table.numbers_itself}
            for table, about in present:
                for start in range(0, about["rows"] if table.numbers_itself else 0, IDS_AT_ONCE):
                    ids[table.model].extend(
                        bulk.reserve_ids(table.model, min(IDS_AT_ONCE, about["rows"] - start))
                    )
            for table, about in present:
                _copy(archive, table, about["columns"], campaign, ids)
                statistics.refresh(table.model, about["rows"])
            connection.check_constraints()
            return soundness.checked(campaign.pk)
    except (IntegrityError, DataError) as error:
        rule = getattr(getattr(error.__cause__, "diag", None), "constraint_name", None)
        raise _damaged(
            f"its rows break the rule {rule}" if rule else "it holds a value that cannot be stored"
        ) from error
    except Damaged as error:
        raise _damaged(str(error)) from error


def _damaged(why: str) -> Exception:
    return bad_file(f"This archive is damaged, so nothing was imported: {why[:300].rstrip('.')}.")


def _lines(archive: ZipFile, table: Table) -> Iterator[bytes]:
    with manifest.reading_zip(), BufferedReader(archive.open(table.member)) as member:  # type: ignore[type-var]
        while line := member.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise Damaged(f"{table.name} has a row of over {LONGEST_LINE // 2**20} MB")
            yield line


def _copy(archive: ZipFile, table: Table, columns: list[str], campaign: Campaign, ids: NewIds) -> None:
    by_name = {field.name: field for field in table.fields}
    if len(set(columns)) < len(columns) or columns[:1] != [table.fields[0].name]:
        raise Damaged(f"the columns of {table.name} must start with its key, and differ")
    # An older archive lacks the columns added since.
    fixed = {field.column: _default(table, field) for field in table.fields if field.name not in columns}
    if table.has_campaign:
        fixed["campaign_id"] = campaign.pk
    fields = [by_name[name] for name in columns]
    rows = _rows(archive, table, fields, ids, list(fixed.values()))
    bulk.copy_values(table.model, [*(field.column for field in fields), *fixed], rows)


def _default(table: Table, field: Any) -> Any:
    if not (field.has_default() or field.null or (field.blank and field.empty_strings_allowed)):
        raise Damaged(f"{table.name} lacks the column {field.name}")
    return bulk.as_json(field.get_default()) if isinstance(field, models.JSONField) else field.get_default()


def _rows(
    archive: ZipFile, table: Table, fields: list[Any], ids: NewIds, fixed: list[Any]
) -> Iterator[list[Any]]:
    plan = [(index, field, _reader(field, ids)) for index, field in enumerate(fields)]
    in_order = table.numbers_itself
    for number, line in enumerate(_lines(archive, table), 1):
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError:
            row = None
        if type(row) is not list or len(row) != len(plan):
            raise Damaged(f"row {number:,} of {table.name} is not a JSON list of {len(plan)} values")
        if in_order and row[0] != number:
            raise Damaged(f"row {number:,} of {table.name} does not have the id {number}")
        for index, field, read in plan:
            try:
                if row[index] is not None:
                    row[index] = read(row[index])
                elif not field.null:
                    raise ValueError("is missing")
            except ValueError as error:
                raise Damaged(f"in row {number:,} of {table.name}, {field.name} {error}") from error
        yield row + fixed


def _reader(field: Any, ids: NewIds) -> Callable[[Any], Any]:
    if model := layout.numbered_by(field):
        return _new_id(ids[model], may_be_gone=layout.may_dangle(field))
    check = values.check_for(field)
    if layout.is_undone_events(field):
        subject = _new_id(ids[Subject], may_be_gone=False)
        return lambda events: values.stored_json(
            layout.with_subjects(check(events), lambda number: None if number is None else subject(number))
        )
    if isinstance(field, models.JSONField):
        return lambda value: values.stored_json(check(value))
    return check


def _new_id(reserved: "array[int]", *, may_be_gone: bool) -> Callable[[Any], int]:
    count = len(reserved)

    def read(number: Any) -> int:
        if type(number) is int and 1 <= number <= count:
            return reserved[number - 1]
        if may_be_gone and number == layout.GONE:
            return layout.GONE
        raise ValueError("names a row that is not in the archive")

    return read
