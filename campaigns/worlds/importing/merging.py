"""A file's worlds, laid over those that the sector already has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.core import bulk
from campaigns.core.turn import Turn
from campaigns.worlds.models import Dropped, Sector, World
from campaigns.worlds.readers import WorldRow

IMPORTED_FIELDS = ("name", "uwp", "zone", "gas_giant", "bases", "remarks", "hidden", "notes")


@dataclass
class Merged:
    added: int = 0
    changed: int = 0
    kept: list[World] = field(default_factory=list)
    absent: list[World] = field(default_factory=list)
    left_out: list[World] = field(default_factory=list)


def mark_edited(row: Sector | World, *names: str) -> None:
    """Have later imports leave these fields alone."""
    row.edited = sorted({*row.edited, *names})


def drop(world: World) -> None:
    """Have later imports of a world's sector leave it out."""
    if world.sector and world.file_hex:
        remembered = {name: getattr(world, name) for name in Dropped.__annotations__}
        world.sector.dropped = [*world.sector.dropped, remembered]


def merge(turn: Turn, sector: Sector, rows: Sequence[WorldRow], known: Sequence[World]) -> Merged:
    merged = Merged()
    orbits: dict[str, int] = defaultdict(int)
    for world in known:
        orbits[world.hex] = max(orbits[world.hex], world.orbit + 1)
    new = []
    for row, match in _paired(rows, [*known, *(World(**gone) for gone in sector.dropped)]):
        if match and match.pk is None:
            merged.left_out += [match] if row else []
        elif row and match:
            _update(turn, match, _values(row), merged)
        elif row:
            where = {"sector_id": sector.pk, "hex": row.hex, "orbit": orbits[row.hex]}
            new.append(World(campaign_id=turn.campaign_id, **where, **_values(row)))
            orbits[row.hex] += 1
        elif match and match.file_hex:
            merged.absent.append(match)
    bulk.copy_rows(new)
    merged.added = len(new)
    return merged


def _values(row: WorldRow) -> dict[str, Any]:
    values = {name: getattr(row, name) for name in IMPORTED_FIELDS}
    return values | {"name": row.name or row.hex, "file_hex": row.hex}


def _update(turn: Turn, world: World, values: dict[str, Any], merged: Merged) -> None:
    if not world.file_hex:
        # No sector file gave it its notes or its secrecy, so they are the referee's.
        mark_edited(world, *(name for name in ("notes", "hidden") if getattr(world, name)))
    different = {name for name, value in values.items() if value != getattr(world, name)}
    taken = different.difference(world.edited)
    turn.change(world, **{name: values[name] for name in taken})
    merged.changed += bool(taken - {"file_hex"})
    if different != taken:
        merged.kept.append(world)


def _paired(
    rows: Sequence[WorldRow], known: Sequence[World]
) -> Iterator[tuple[WorldRow | None, World | None]]:
    """Each row with its world, if it has one, and then the worlds left over.

    In a hex of several planets, names pair off first, so that deleting one in the file shifts no other.
    """
    waiting = defaultdict(list)
    # A world that the referee typed into a hex comes after one that was imported there, and a dropped one last.
    for world in sorted(known, key=lambda world: (world.pk is None, not world.file_hex, world.orbit)):
        waiting[world.file_hex or world.hex].append(world)

    def take(row: WorldRow, fits: Iterator[World]) -> World | None:
        if world := next(fits, None):
            waiting[row.hex].remove(world)
        return world

    by_name = [take(row, (world for world in waiting[row.hex] if world.name == row.name)) for row in rows]
    for row, namesake in zip(rows, by_name, strict=True):
        yield row, namesake or take(row, (world for world in waiting[row.hex] if _could_be(world, row)))
    for left in waiting.values():
        yield from ((None, world) for world in left)


def _could_be(world: World, row: WorldRow) -> bool:
    """A world that the referee has moved or renamed need not have the row's orbit."""
    return world.orbit == row.orbit or world.hex != row.hex or "name" in world.edited
