from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Max
from rest_framework.exceptions import ValidationError

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.worlds import readers, selectors
from campaigns.worlds.hooks import WORLD_TRAITS
from campaigns.worlds.importing import recognition
from campaigns.worlds.importing.merging import IMPORTED_FIELDS, Merged, drop, merge
from campaigns.worlds.models import Lane, Sector, World
from campaigns.worlds.readers.text import as_name
from campaigns.worlds.rules import WorldRules
from campaigns.worlds.serializers import (
    LaneSerializer,
    LanesOrder,
    LanesSerializer,
    NewWorldOrder,
    SectorImportSerializer,
    SectorOrder,
    SectorSerializer,
    WorldSerializer,
    WorldsOrder,
    WorldsSerializer,
)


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
        _mark_edited(sector, "position")
    elif claims.stated_position and "position" not in sector.edited:
        _move(turn, sector, claims.stated_position)


def _rename(turn: Turn, sector: Sector, name: str) -> None:
    if (other := recognition.named(turn, name)) and other is not sector:
        raise Refusal(f"Another sector is already called {other}.", field="name")
    sector.name = name
    _mark_edited(sector, "name")


def _move(turn: Turn, sector: Sector, position: tuple[int, int] | None) -> None:
    for other in turn.rows(Sector) if position else ():
        if other.position == position and other is not sector:
            instead = f", or choose {other} as the sector to update" if sector.pk is None else ""
            raise Refusal(
                f"{other} already lies at {other.x}, {other.y}: give another position{instead}.", field="x"
            )
    sector.x, sector.y = position or (None, None)


def _mark_edited(row: Sector | World, *names: str) -> None:
    row.edited = sorted({*row.edited, *names})


@action("Edit the sector", SectorSerializer, on=Sector, edits=True, returns=SectorSerializer)
def edit_sector(turn: Turn, sector: Sector, **values: Any) -> Sector:
    """Sectors with a position share one map. Without one, only lanes lead in or out."""
    if values.get("name", sector.name) != sector.name:
        _rename(turn, sector, values["name"])
    x, y = values.get("x", sector.x), values.get("y", sector.y)
    if (x, y) != (sector.x, sector.y):
        _move(turn, sector, None if x is None or y is None else (x, y))
        _mark_edited(sector, "position")
    turn.summary = f"Edited the sector {sector}"
    return sector


@action("Delete the sector", on=Sector)
def delete_sector(turn: Turn, sector: Sector) -> None:
    """Its worlds go with it, and their notes and lanes. Undo brings them all back."""
    turn.remove(sector)
    turn.summary = f"Deleted the sector {sector}"


@action("Add a world", NewWorldOrder, returns=WorldSerializer)
def add_world(turn: Turn, **values: Any) -> World:
    """A name is enough."""
    traits = [
        (kept, {name: values.pop(name) for name in kept.fields if name in values})
        for kept in WORLD_TRAITS(turn)
    ]
    world = World()
    _write(turn, world, values)
    turn.add(world)
    for kept, typed in traits:
        if any(value is not None for value in typed.values()):
            kept.apply(turn, world, **typed)
    turn.summary = f"Added the world {world}"
    return world


@action("Type in worlds", WorldsOrder, returns=WorldsSerializer)
def add_worlds(turn: Turn, *, worlds: list[dict[str, Any]], **shared: Any) -> dict[str, list[World]]:
    """A row for each, and a name is enough."""
    added = [add_world(turn, **shared, **values) for values in worlds]
    turn.summary = f"Added {counted(len(added), 'world')}"
    return {"worlds": added}


@action("Edit the world", WorldSerializer, on=World, edits=True, returns=WorldSerializer)
def edit_world(turn: Turn, world: World, **values: Any) -> World:
    _write(turn, world, values)
    turn.summary = f"Edited the world {world}"
    return world


def _write(turn: Turn, world: World, values: dict[str, Any]) -> None:
    first_hex = values.get("hex") and not (world.hex or world.sector or "sector" in values)
    if first_hex and len(sectors := turn.rows(Sector)) == 1:
        values["sector"] = sectors[0]
    changed = {name for name, value in values.items() if value != getattr(world, name)}
    if "sector" in changed:
        drop(world)
    turn.change(world, **values)
    _mark_edited(world, *changed.intersection(IMPORTED_FIELDS))
    if "sector" in changed:
        world.file_hex = ""
    if changed & {"sector", "hex"} or ("name" in changed and not world.hex):
        world.orbit = _free_orbit(turn, world)


def _free_orbit(turn: Turn, world: World) -> int:
    others = turn.query(World).filter(sector=world.sector, hex=world.hex).exclude(pk=world.pk)
    last = (others if world.hex else others.filter(name=world.name)).aggregate(last=Max("orbit"))["last"]
    return 0 if last is None else int(last) + 1


@action("Follow the file again", on=World, returns=WorldSerializer)
def follow_file(turn: Turn, world: World) -> World:
    """The next import of this world's sector will overwrite your edits, apart from the referee's notes."""
    world.edited = []
    turn.summary = f"Let {world} follow its sector's file again"
    return world


@action("Delete the world", on=World, then=lambda campaign, _: f"/c/{campaign}/worlds/")
def delete_world(turn: Turn, world: World) -> None:
    """Its lanes go with it. If it came from a sector file, importing that again leaves it out."""
    drop(world)
    turn.remove(world)
    turn.summary = f"Deleted the world {world}"


@action("Add a lane", LaneSerializer, returns=LaneSerializer)
def add_lane(turn: Turn, *, a: World, b: World, hours: int) -> Lane:
    lane = Lane(a=a, b=b, hours=hours)
    _require_own_ends(turn, lane)
    turn.summary = f"Added the lane from {lane}"
    return turn.add(lane)


@action("Type in lanes", LanesOrder, returns=LanesSerializer)
def add_lanes(turn: Turn, *, lanes: list[dict[str, Any]]) -> dict[str, list[Lane]]:
    """Hours are either way, at standard speed (×1). A name that no world has yet makes a new world."""
    new: list[World] = []

    def end(name: str) -> World:
        found = selectors.named(turn, name)
        if len(found) > 1:
            raise Refusal(f"“{name}” fits {listed(map(selectors.label, found))}: type one of those in full.")
        if not found:
            new.append(add_world(turn, name=as_name(name)))
        return found[0] if found else new[-1]

    try:
        added = [add_lane(turn, a=end(row["a"]), b=end(row["b"]), hours=row["hours"]) for row in lanes]
    except Refusal as refusal:
        raise Refusal(str(refusal), field="lanes") from refusal
    turn.summary = f"Added {counted(len(added), 'lane')}" + (
        f" and {counted(len(new), 'world')}" if new else ""
    )
    return {"lanes": added}


@action("Edit the lane", LaneSerializer, on=Lane, edits=True, returns=LaneSerializer)
def edit_lane(turn: Turn, lane: Lane, **values: Any) -> Lane:
    _require_own_ends(turn, turn.change(lane, **values))
    turn.summary = f"Edited the lane from {lane}"
    return lane


def _require_own_ends(turn: Turn, lane: Lane) -> None:
    if lane.a == lane.b:
        raise Refusal(f"A lane joins two different worlds, not {lane.a} to itself.", field="b")
    ends = (lane.a, lane.b)
    if other := turn.query(Lane).filter(a__in=ends, b__in=ends).exclude(pk=lane.pk).first():
        raise Refusal(
            f"A lane of {counted(other.hours, 'hour')} already joins {lane.a} and {lane.b}: edit that one.",
            field="b",
        )


@action("Delete the lane", on=Lane)
def delete_lane(turn: Turn, lane: Lane) -> None:
    turn.remove(lane)
    turn.summary = f"Deleted the lane from {lane}"
