from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from rest_framework.exceptions import ValidationError

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.worlds import readers, selectors
from campaigns.worlds.importing import recognition
from campaigns.worlds.importing.merging import Merged, mark_edited, merge
from campaigns.worlds.models import Sector
from campaigns.worlds.readers.text import as_name
from campaigns.worlds.rules import WorldRules
from campaigns.worlds.serializers.sectors import SectorImportSerializer, SectorOrder, SectorSerializer


@dataclass
class SectorImport:
    sector: Sector
    new: bool
    notice: str
    file: readers.SectorFile
    merged: Merged

    @property
    def worlds(self) -> int:
        return len(self.file.worlds)


@action("Import a sector", SectorOrder, returns=SectorImportSerializer, report="worlds/imported.html")
def import_sector(
    turn: Turn,
    *,
    file: UploadedFile,
    metadata: UploadedFile | None = None,
    sector: Sector | None = None,
    name: str = "",
    x: int | None = None,
    y: int | None = None,
    restore: bool = False,
) -> SectorImport:
    """A Sectors Without Number export, or a file from Traveller Map in any of its three formats.

    Importing a sector again updates its worlds, and keeps your notes and edits.
    """
    found, about = _read(turn, file, metadata)
    claims = recognition.Claims(
        typed_name=name,
        stated_name=about.name or found.name,
        file_name=as_name(PurePath(file.name or "").stem) or "Sector",
        typed_position=None if x is None or y is None else (x, y),
        stated_position=None if about.x is None or about.y is None else (about.x, about.y),
    )
    sector, notice = (sector, "") if sector else recognition.recognise(turn, claims, found.worlds)
    new = sector.pk is None
    _take_up(turn, sector, claims)
    sector.subsectors = about.subsectors or sector.subsectors
    if restore:
        sector.dropped = []
    known = [] if new else turn.load(selectors.worlds(turn, sector=sector))
    merged = merge(turn, turn.add(sector) if new else sector, found.worlds, known)
    turn.summary = f"{'Imported' if new else 'Updated'} {counted(len(found.worlds), 'world')} of {sector}"
    return SectorImport(sector, new, notice, found, merged)


def _read(
    turn: Turn, file: UploadedFile, metadata: UploadedFile | None
) -> tuple[readers.SectorFile, readers.Metadata]:
    rules = turn.rules(WorldRules)
    field = "file"
    try:
        found = readers.read_sector(file.read(), swn_tech=rules.swn_tech, swn_population=rules.swn_population)
        field = "metadata"
        about = readers.read_metadata(metadata.read()) if metadata else readers.Metadata("", None, None, {})
    except readers.Unreadable as error:
        raise ValidationError({field: [str(error)]}) from error
    return found, about


def _take_up(turn: Turn, sector: Sector, claims: recognition.Claims) -> None:
    """What the referee types, now or earlier, stands above what the files state."""
    if claims.typed_name:
        _rename(turn, sector, claims.typed_name)
    elif (
        claims.stated_name and "name" not in sector.edited and not recognition.named(turn, claims.stated_name)
    ):
        sector.name = claims.stated_name
    if claims.typed_position:
        _move(turn, sector, claims.typed_position)
        mark_edited(sector, "position")
    elif claims.stated_position and "position" not in sector.edited:
        _move(turn, sector, claims.stated_position)


def _rename(turn: Turn, sector: Sector, name: str) -> None:
    if (other := recognition.named(turn, name)) and other is not sector:
        raise Refusal(f"Another sector is already called {other}.", field="name")
    sector.name = name
    mark_edited(sector, "name")


def _move(turn: Turn, sector: Sector, position: tuple[int, int] | None) -> None:
    for other in turn.rows(Sector) if position else ():
        if other.position == position and other is not sector:
            instead = f", or choose {other} as the sector to update" if sector.pk is None else ""
            raise Refusal(
                f"{other} already lies at {other.x}, {other.y}: give another position{instead}.", field="x"
            )
    sector.x, sector.y = position or (None, None)


@action("Edit the sector", SectorSerializer, on=Sector, edits=True, returns=SectorSerializer)
def edit_sector(turn: Turn, sector: Sector, **values: Any) -> Sector:
    """Sectors with a position share one map. Without one, only lanes lead in or out."""
    if values.get("name", sector.name) != sector.name:
        _rename(turn, sector, values["name"])
    x, y = values.get("x", sector.x), values.get("y", sector.y)
    if (x, y) != (sector.x, sector.y):
        _move(turn, sector, None if x is None or y is None else (x, y))
        mark_edited(sector, "position")
    turn.summary = f"Edited the sector {sector}"
    return sector


@action("Delete the sector", on=Sector)
def delete_sector(turn: Turn, sector: Sector) -> None:
    """Its worlds go with it, and their notes and lanes. Undo brings them all back."""
    turn.remove(sector)
    turn.summary = f"Deleted the sector {sector}"
