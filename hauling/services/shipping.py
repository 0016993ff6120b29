"""A world's class of port, Friction and cargo list."""

from types import SimpleNamespace
from typing import Any

from campaigns.core.actions import action
from campaigns.core.game import Game
from campaigns.core.turn import Turn
from campaigns.worlds.hooks import Traits
from campaigns.worlds.models import World
from hauling.models import Shipping
from hauling.rules import HaulingRules
from hauling.selectors import shipping
from hauling.selectors.shipping import Port
from hauling.serializers.shipping import ShippingSerializer, friction_field, starport_class_field


@action("Edit the shipping", ShippingSerializer, on=World, edits=True, returns=ShippingSerializer)
def edit_shipping(turn: Turn, world: World, **values: Any) -> Port:
    turn.change(turn.one_or_new(Shipping, world=world), **values)
    turn.summary = f"Edited the shipping of {world}"
    return shipping.port_of(turn, world)


def traits(game: Game | None) -> Traits:
    usual = {"placeholder": str(game.rules(HaulingRules).friction)} if game else {}
    fields: dict[str, Any] = {
        "starport_class": starport_class_field(required=False),
        "friction": friction_field(required=False, style=usual),
    }
    return Traits(fields, edit_shipping, _port_in_words)


def _port_in_words(game: Game, world: World) -> SimpleNamespace:
    port = shipping.port_of(game, world)
    return SimpleNamespace(
        starport_class=port.starport_class and port.title, friction=port.friction if port.has_board else None
    )
