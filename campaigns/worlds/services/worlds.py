from typing import Any

from django.db.models import Max

from campaigns.core.actions import action
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.worlds.hooks import WORLD_TRAITS
from campaigns.worlds.importing.merging import IMPORTED_FIELDS, drop, mark_edited
from campaigns.worlds.models import Sector, World
from campaigns.worlds.serializers.typing_in import NewWorldOrder, WorldsOrder, WorldsSerializer
from campaigns.worlds.serializers.worlds import WorldSerializer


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


@action("Add the worlds", WorldsOrder, returns=WorldsSerializer)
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
    mark_edited(world, *changed.intersection(IMPORTED_FIELDS))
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
