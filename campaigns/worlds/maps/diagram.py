"""The lane diagram: every world that has a lane or lacks a hex."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.game import Game
from campaigns.worlds.hooks import Marker
from campaigns.worlds.maps.layout import SPACING, lay_out
from campaigns.worlds.maps.shapes import Line, Spot, berths, path_through, view_of
from campaigns.worlds.models import Lane, World


@dataclass(frozen=True)
class Diagram:
    view: str
    worlds: dict[World, Spot]
    lanes: list[Line]
    ships: dict[Spot, list[Marker]]
    voyages: list[Line]
    route: str
    marked: list[Spot]


def draw(
    game: Game, *, ships: Sequence[Marker], focus: World | None, route: Sequence[World]
) -> Diagram | None:
    lanes = game.rows(Lane)
    shown = {
        *game.load(game.query(World).filter(hex="")),
        *(end for lane in lanes for end in (lane.a, lane.b)),
    }
    if not shown:
        return None
    in_order = sorted(shown, key=lambda world: world.draw_order)
    by_id = lay_out([world.pk for world in in_order], [(lane.a_id, lane.b_id) for lane in lanes])
    spots = {world: by_id[world.pk] for world in in_order}
    stops = [spots[world] for world in route if world in spots]
    moored = [(spots[ship.world], ship) for ship in ships if ship.world in spots]
    voyages = [
        (Line(spots[ship.origin], spots[ship.destination]), ship)
        for ship in ships
        if ship.origin in spots and ship.destination in spots
    ]
    # A ship under way stands a third along its line: the middle is taken by the lane's hours.
    return Diagram(
        view=view_of(spots.values(), SPACING * 2 // 3),
        worlds=spots,
        lanes=[Line(spots[lane.a], spots[lane.b], f"{lane.hours:,}h") for lane in lanes],
        ships=berths([*moored, *((line.along(1, 3), ship) for line, ship in voyages)]),
        voyages=[line for line, _ in voyages],
        route=path_through(stops),
        marked=stops or ([spots[focus]] if focus and focus in spots else []),
    )
