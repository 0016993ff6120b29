from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted, listed
from campaigns.worlds import selectors
from campaigns.worlds.models import Lane, World
from campaigns.worlds.readers.text import as_name
from campaigns.worlds.serializers.lanes import LaneSerializer
from campaigns.worlds.serializers.typing_in import LanesOrder, LanesSerializer
from campaigns.worlds.services.worlds import add_world


@action("Add a lane", LaneSerializer, returns=LaneSerializer)
def add_lane(turn: Turn, *, a: World, b: World, hours: int) -> Lane:
    lane = Lane(a=a, b=b, hours=hours)
    _require_own_ends(turn, lane)
    turn.summary = f"Added the lane from {lane}"
    return turn.add(lane)


@action("Add the lanes", LanesOrder, returns=LanesSerializer)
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
