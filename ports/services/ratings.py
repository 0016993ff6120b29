from typing import Any, get_args

from campaigns.core.actions import action
from campaigns.core.game import Game
from campaigns.core.turn import Turn
from campaigns.worlds.hooks import Traits
from campaigns.worlds.models import World
from ports.models import Port
from ports.rules import PortRules, Rating, ratings_used
from ports.selectors.ratings import Ratings, ratings
from ports.serializers.ratings import PortRatingsSerializer, RatingsOrder, rating_field


@action("Set the ratings", RatingsOrder, on=World, edits=True, returns=PortRatingsSerializer)
def rate_world(turn: Turn, world: World, **values: Any) -> Ratings:
    """Ratings run from 1 to 6. What is left blank follows from the rules, where they give it."""
    port = turn.one_or_new(Port, world=world)
    turn.change(port, noted=False, **values)
    turn.summary = f"Set the ratings of {world}"
    return ratings(turn, world)


def traits(game: Game | None) -> Traits:
    names = ratings_used(game.rules(PortRules)) if game else get_args(Rating)
    return Traits({name: rating_field(name) for name in names}, rate_world, ratings)
