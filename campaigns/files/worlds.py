"""Worlds as a spreadsheet. Its columns are the world form's fields, so the two cannot drift apart."""

from collections import defaultdict
from dataclasses import dataclass
from typing import IO, Any

from rest_framework.exceptions import ValidationError

from campaigns.core import bulk
from campaigns.core.game import Game
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.files.faults import bad_file
from campaigns.files.sheets import cells
from campaigns.files.sheets.reading import Row, Sheet
from campaigns.files.sheets.writing import Page
from campaigns.worlds.models import Sector, World
from campaigns.worlds.readers.survey import ZONES
from campaigns.worlds.readers.text import one_line
from campaigns.worlds.serializers import SectorSerializer, WorldSerializer
from campaigns.worlds.services import edit_world

MOST_ROWS = 100_000
MOST_NEW_SECTORS = 200

# A name, a sector and a hex.
_Key = tuple[object, object, object]
ANY = object()

_SECTOR = {"sector": "Sector", "x": "Sector X", "y": "Sector Y"}
# A sheet's "Trade codes" are usually the derived ones, which must not become overrides.
_OWN_CODES = "Own trade codes"
_ALSO = {
    "name": ("world", "world name", "planet", "planet name", "system", "system name"),
    "hex": ("hex number", "loc", "location", "coordinates"),
    "uwp": ("upp", "profile"),
    "zone": ("travel zone", "z"),
    "gas_giant": ("gg",),
    "hidden": ("secret",),
    "notes": ("public notes", "description", "note"),
    "referee_notes": ("gm notes", "gm's notes", "notes (gm)", "notes (gm only)", "secret notes", "secrets"),
    "bases": ("base", "b"),
    "remarks": ("trade codes", "codes", "comments"),
}


@dataclass
class WorldsImport:
    added: int
    updated: int
    unchanged: int
    sectors: list[str]
    notes: list[str]

    @property
    def imported(self) -> int:
        return self.added + self.updated + self.unchanged


@dataclass
class _Wanted:
    sector: Sector | None
    # The row says nothing of where it lies.
    anywhere: bool
    values: dict[str, Any]
    match: World | None = None


def template(game: Game) -> Page:
    return Page("Worlds", list(_headings(_form(game)).values()), wide=["Notes", "Referee's notes"])


def page(game: Game) -> Page:
    form, blank = _form(game), template(game)
    sectors = {sector.pk: sector for sector in game.rows(Sector)}

    names = list(_headings(form))

    def cell(world: World, name: str) -> Any:
        if name in _SECTOR:
            return getattr(sectors.get(world.sector_id or 0), "name" if name == "sector" else name, None)
        value = world.own_trade_codes if name == "trade_codes" else getattr(world, name)
        return cells.shown(form.fields[name], value)

    worlds = game.query(World).order_by("sector", "hex", "orbit", "pk").iterator()
    rows = ([cell(world, name) for name in names] for world in worlds)
    return Page(blank.title, blank.headings, rows, blank.wide)


def store(turn: Turn, file: IO[bytes], *, name: str, sector: Sector | None) -> WorldsImport:
    form = _form(turn)
    columns = {
        field: (
            heading,
            *([] if heading == _OWN_CODES or field in _SECTOR else [field]),
            *_ALSO.get(field, ()),
        )
        for field, heading in _headings(form).items()
    }
    sheet = Sheet(
        file, columns, enough=lambda found: "name" in found, expected="Name", name=name, most_rows=MOST_ROWS
    )
    sectors = _Sectors(turn, sector, named_by_sheet="sector" in sheet.places)
    wanted = []
    for row in sheet.rows():
        try:
            values = _values(form, row)
            anywhere = not (values.get("hex") or sector or "sector" in sheet.places)
            wanted.append(_Wanted(sectors.of(row, values), anywhere, values))
        except ValidationError as error:
            sheet.problems_of(row.number, error)
    sheet.refuse_problems()
    if not wanted:
        raise bad_file("There is no world below the headings.")

    known = turn.load(turn.query(World).order_by("orbit", "pk"))
    _match(wanted, known)
    updated = 0
    for one in wanted:
        if one.match:
            values = {**one.values, **({"sector": one.sector} if one.sector else {})}
            if changes := {name: new for name, new in values.items() if getattr(one.match, name) != new}:
                edit_world(turn, one.match, **changes)
                updated += 1
    new = [
        World(campaign_id=turn.campaign_id, sector=one.sector, **one.values)
        for one in wanted
        if not one.match
    ]
    _give_orbits(new, known)
    bulk.copy_rows(new)
    notes = sheet.notes
    if "notes" in sheet.places and "referee_notes" not in sheet.places:
        notes.append(f"Players can read “{sheet.heading('notes')[:40]}”. Secrets go under “Referee's notes”.")
    return WorldsImport(len(new), updated, len(wanted) - len(new) - updated, sectors.added, notes)


def _form(game: Game) -> WorldSerializer:
    return WorldSerializer(context={"game": game})


def _headings(form: WorldSerializer) -> dict[str, str]:
    headings: dict[str, str] = {}
    for name, field in form.fields.items():
        if not field.read_only:
            headings[name] = _OWN_CODES if name == "trade_codes" else str(field.label)
    return {**headings, **_SECTOR}


def _values(form: WorldSerializer, row: Row) -> dict[str, Any]:
    """A blank cell gives no value, and so leaves a known world's as it is."""
    typed = {name: text for name, text in row.cells.items() if name not in _SECTOR}
    for name in typed.keys() & {"hex", "uwp", "zone"}:
        if typed[name] in cells.NOTHING:
            del typed[name]
    if zone := typed.get("zone", "").upper():
        typed["zone"] = {**ZONES, "G": "green"}.get(zone, typed["zone"])
    if name := one_line(typed.pop("name", "")) or typed.get("hex", ""):
        typed["name"] = name
    return dict(form.run_validation(cells.row_data(form, typed)))


class _Sectors:
    def __init__(self, turn: Turn, chosen: Sector | None, *, named_by_sheet: bool) -> None:
        self._turn, self._chosen = turn, chosen
        known = turn.rows(Sector)
        self._only = known[0] if len(known) == 1 and not named_by_sheet else None
        self._by_name = {sector.name.casefold(): sector for sector in known}
        self.added: list[str] = []

    def of(self, row: Row, values: dict[str, Any]) -> Sector | None:
        name = one_line(row.cells.get("sector", ""))
        if not name or name in cells.NOTHING:
            return self._chosen or (self._only if values.get("hex") else None)
        if name.casefold() not in self._by_name:
            self._by_name[name.casefold()] = self._add(name, row)
        return self._by_name[name.casefold()]

    def _add(self, name: str, row: Row) -> Sector:
        if len(self.added) == MOST_NEW_SECTORS:
            raise Refusal(f"One sheet can add at most {MOST_NEW_SECTORS} sectors.", field="file")
        form = SectorSerializer(Sector(), context={"game": self._turn})
        position = {axis: row.cells[axis] for axis in "xy" if axis in row.cells}
        try:
            sector = Sector(**form.run_validation({"name": name, **position}))
        except ValidationError as error:
            detail: Any = error.detail
            raise ValidationError({key.replace("name", "sector"): detail[key] for key in detail}) from error
        for other in self._by_name.values() if sector.x is not None else ():
            if (other.x, other.y) == (sector.x, sector.y):
                raise ValidationError({"x": [f"{other} already lies at {other.x}, {other.y}."]})
        self.added.append(sector.name)
        return self._turn.add(sector)


def _match(wanted: list[_Wanted], known: list[World]) -> None:
    """Pair each row with a world of its own. Every row tries its surest key before any tries its next."""
    waiting: dict[_Key, list[World]] = defaultdict(list)
    for world in reversed(known):
        name, sector = world.name.casefold(), world.sector
        for key in (
            (name, sector, world.hex),
            (name, sector, ANY),
            (name, ANY, ANY),
            (ANY, sector, world.hex),
        ):
            waiting[key].append(world)
    taken: set[World] = set()
    for keys in zip(*map(_keys, wanted), strict=True):
        for one, key in zip(wanted, keys, strict=True):
            while not one.match and waiting.get(key):
                if (world := waiting[key].pop()) not in taken:
                    one.match = world
                    taken.add(world)


def _keys(one: _Wanted) -> list[_Key]:
    """Its name in its place; its name, where the row or the world says less of its place; then its hex."""
    name, sector, hex = one.values["name"].casefold(), one.sector, one.values.get("hex", "")
    return [
        (name, sector, hex),
        (name, sector, "" if hex else ANY),
        (name, ANY, ANY) if one.anywhere else (name, None, ""),
        (ANY, sector, hex) if hex else (name, sector, hex),
    ]


def _give_orbits(new: list[World], known: list[World]) -> None:
    """Orbits tell apart the planets of a hex, and namesakes that have none."""
    free: dict[tuple[int | None, str], int] = defaultdict(int)
    for world in (*known, *new):
        spot = (world.sector_id, world.hex or world.name)
        if world.pk is None:
            world.orbit = free[spot]
        free[spot] = max(free[spot], world.orbit + 1)
