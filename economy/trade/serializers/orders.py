"""The inputs of the market's actions."""

from typing import Any

from rest_framework import serializers

from campaigns.core.fields import IntegerField, Order, Owned
from campaigns.fleet.models import Cargo
from campaigns.worlds.fields import WorldField
from economy.trade.models import Booking, Lot
from economy.trade.selectors import cargo, market


class LotField(Owned):
    def __init__(self, *, to_buy: bool, **arguments: Any) -> None:
        self.to_buy = to_buy
        super().__init__(Lot, **arguments)

    def options(self) -> list[Any]:
        ship: Any = self.root.instance
        lots = market.lots_left(self.game, market.current(self.game, ship))
        return [lot for lot in lots if (lot.goods if self.to_buy else lot.can_be_carried)]


class LotsField(serializers.ManyRelatedField):
    """A list of ids; in an address, with commas between them."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.split(",") if isinstance(data, str) else data)


class WareField(Owned):
    def options(self) -> list[Any]:
        ship: Any = self.root.instance
        return [ware.cargo for ware in cargo.sellable(self.game, ship)]


class BookingField(Owned):
    def options(self) -> list[Any]:
        ship: Any = self.root.instance
        return self.game.rows(Booking, ship=ship)


def _some(help_text: str) -> IntegerField:
    return IntegerField(required=False, allow_null=True, min_value=1, help_text=help_text)


class SearchOrder(Order):
    destination = WorldField()


class BookOrder(Order):
    high = IntegerField(label="High passengers", min_value=0, default=0)
    middle = IntegerField(label="Middle passengers", min_value=0, default=0)
    low = IntegerField(label="Low passengers", min_value=0, default=0)
    freight = LotsField(child_relation=LotField(to_buy=False), required=False)


class CancelOrder(Order):
    booking = BookingField(Booking, required=False, allow_null=True, style={"blank": "Every booking"})
    count = _some("How many of a party of passengers. Blank for all.")


class BuyOrder(Order):
    lot = LotField(to_buy=True)
    tons = _some("Blank for the whole lot. A house rule allows less.")


class SellOrder(Order):
    cargo = WareField(Cargo)
    tons = _some("Blank for all of it.")
