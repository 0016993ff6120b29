"""What to offer as a world's name is typed."""

from django.db.models import Q
from django.db.models.functions import Lower

from campaigns.core.game import Game
from campaigns.core.words import counted
from campaigns.worlds import selectors
from campaigns.worlds.hooks import Marker
from campaigns.worlds.models import World
from campaigns.worlds.serializers.routes import LONGEST_JUMP

MOST = 20


def suggest(game: Game, typed: str, ship: Marker | None) -> dict[World, str]:
    """Worlds, each with a hint. Those in the ship's range come first, then names that begin as typed."""
    matching = selectors.worlds(game, search=typed)
    near = _in_range(game, ship) if ship else {}
    if typed and near:
        fitting = set(matching.filter(pk__in=near).values_list("pk", flat=True))
        near = {pk: hint for pk, hint in near.items() if pk in fitting}
    first = list(near)[:MOST]
    others = matching.exclude(pk__in=first).order_by(Lower("name"), "hex")
    if typed:
        others = others.alias(begins=Q(name__istartswith=typed)).order_by("-begins", Lower("name"), "hex")
    offered = [*first, *others.values_list("pk", flat=True)[: MOST - len(first)]]
    worlds = game.many(World, offered)
    return {worlds[pk]: near.get(pk, "") for pk in offered}


def _in_range(game: Game, ship: Marker) -> dict[int, str]:
    near = {}
    if ship.place and ship.reach is not None:
        for world, parsecs in selectors.nearest_first(game, ship.place, min(ship.reach, LONGEST_JUMP)):
            if world != ship.world:
                near[world.pk] = counted(parsecs, "parsec") if parsecs else "In this system"
    for pk, hours in selectors.lane_hours(game, ship.world).items() if ship.world else ():
        near.setdefault(pk, f"{counted(hours, 'hour')} by lane")
    return near
