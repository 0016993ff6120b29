"""A world as a shipper sees it: its port and its goods."""

from dataclasses import dataclass

from campaigns.core.game import Game
from campaigns.core.money import Credits, rounded
from campaigns.worlds.models import World
from hauling import rules
from hauling.models import Shipping
from hauling.rules import NO_BOARD, STARPORT_CLASSES, Goods, HaulingRules


@dataclass(frozen=True)
class Port:
    # None if the world has neither a UWP's starport nor a class of its own.
    starport_class: str | None
    bonus: int
    friction: int
    # The world's own goods, if it has any.
    cargo_list: list[Goods]

    @property
    def has_board(self) -> bool:
        return self.starport_class not in (None, NO_BOARD)

    @property
    def modifier(self) -> int:
        return self.bonus - self.friction

    @property
    def title(self) -> str:
        return dict(STARPORT_CLASSES).get(self.starport_class or "", "Not set")


def port_of(game: Game, world: World) -> Port:
    """A world's class of port, its Friction and its own cargo list."""
    house = game.rules(HaulingRules)
    own = game.one(Shipping, world=world)
    starport_class = rules.class_of_port(own.starport_class if own else None, world.profile.starport, house)
    return Port(
        starport_class,
        getattr(house.port_bonus, starport_class or NO_BOARD, 0),
        own.friction if own and own.friction is not None else house.friction,
        [Goods(**goods) for goods in own.cargo_list] if own else [],
    )


def goods_at(game: Game, port: Port) -> list[Goods]:
    house = game.rules(HaulingRules)
    return port.cargo_list or [
        Goods(goods.name, Credits(rounded(goods.value * house.goods_scale))) for goods in house.goods
    ]
