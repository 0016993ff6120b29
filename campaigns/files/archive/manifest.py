"""Opening an archive: is it one, is it within the limits, and can this release read it?"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zlib import error as InflateError

import orjson
from django.db.migrations.loader import MigrationLoader
from rest_framework import serializers

from campaigns.core import presets
from campaigns.core.fields import IntegerField
from campaigns.doors.problems import sentences
from campaigns.files.archive import layout
from campaigns.files.archive.layout import Damaged
from campaigns.files.faults import bad_file

LARGEST_MANIFEST = 2**20
NOT_AN_ARCHIVE = "This is not a campaign archive. Choose the .zip that a campaign's Files page gave you."


class CampaignShape(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    preset = serializers.CharField(max_length=40)
    seed = serializers.CharField(max_length=64)
    revision = IntegerField(min_value=0)
    own_dice = serializers.BooleanField()


class TableShape(serializers.Serializer):
    columns = serializers.ListField(child=serializers.CharField(max_length=100))
    rows = IntegerField(min_value=0)


class ManifestShape(serializers.Serializer):
    migrations = serializers.DictField(child=serializers.CharField(max_length=200))
    campaign = CampaignShape()
    tables = serializers.DictField(child=TableShape())


@contextmanager
def reading_zip() -> Iterator[None]:
    """What `zipfile` raises for torn or altered bytes."""
    try:
        yield
    except (BadZipFile, InflateError, EOFError, NotImplementedError, OSError, ValueError) as error:
        raise Damaged("it is cut short or garbled") from error


def opened(file: IO[bytes]) -> tuple[ZipFile, dict[str, Any]]:
    if file.read(2) != b"PK":
        raise bad_file(NOT_AN_ARCHIVE)
    with reading_zip():
        archive = ZipFile(file)
    members = archive.infolist()
    # `zipfile` reads no more of a member than the size that is declared here.
    if sum(member.file_size for member in members) > layout.LARGEST_UNPACKED:
        raise bad_file(f"An archive can be at most {layout.LARGEST_UNPACKED // 2**30} GB unpacked.")
    if layout.MANIFEST not in archive.namelist():
        raise bad_file(NOT_AN_ARCHIVE)
    if any(
        member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members
    ):
        raise Damaged("it is locked with a password, or packed in an unusual way")
    manifest = _manifest(archive)
    _refuse_newer(manifest)
    if sum(table["rows"] for table in manifest["tables"].values()) > layout.MOST_ROWS:
        raise bad_file(f"An archive can hold at most {layout.MOST_ROWS:,} rows.")
    expected = {table.member for table in layout.tables() if table.name in manifest["tables"]}
    present = [member.filename for member in members if not member.is_dir()]
    if odd := {*expected, layout.MANIFEST} ^ set(present):
        raise Damaged(f"{min(odd)[:80]!r} is {'missing' if min(odd) in expected else 'not in its manifest'}")
    if len(present) > len(expected) + 1:
        raise Damaged("it holds two files of one name")
    return archive, manifest


def _manifest(archive: ZipFile) -> dict[str, Any]:
    with reading_zip(), archive.open(layout.MANIFEST) as member:
        data = orjson.loads(member.read(LARGEST_MANIFEST))
    if not isinstance(data, dict) or data.get("format") != layout.FORMAT:
        raise bad_file(NOT_AN_ARCHIVE)
    if type(data.get("version")) is not int or data["version"] < 1:
        raise Damaged("its manifest names no version")
    if data["version"] > layout.VERSION:
        raise _newer(f"version {data['version']} of the format")
    checked = ManifestShape(data=data)
    if not checked.is_valid():
        raise Damaged(f"its manifest, {next(sentences(checked.errors))}")
    return dict(checked.validated_data)


def _refuse_newer(manifest: dict[str, Any]) -> None:
    if unknown := manifest["migrations"].items() - MigrationLoader(None).disk_migrations.keys():
        raise _newer(f"the migration {'.'.join(min(unknown))}")
    columns = {table.name: {field.name for field in table.fields} for table in layout.tables()}
    for name, table in manifest["tables"].items():
        if name not in columns:
            raise _newer(f"the table {name}")
        if strange := set(table["columns"]) - columns[name]:
            raise _newer(f"the column {name}.{min(strange)}")
    if manifest["campaign"]["preset"] not in presets.presets():
        raise _newer(f"the preset {manifest['campaign']['preset']}")


def _newer(sign: str) -> serializers.ValidationError:
    return bad_file(
        f"This archive is from a newer release of Starpurser (it has {sign[:120]}): upgrade, then import it."
    )
