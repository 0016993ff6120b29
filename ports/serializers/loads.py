from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, IntegerField, Order, Owned
from campaigns.doors.fitting import Fields
from campaigns.fleet.models import Character
from campaigns.fleet.selectors import room
from ports.selectors import loads


class LoadPriceSerializer(Order):
    goods = serializers.CharField()
    market = serializers.CharField(help_text="supply, average or demand.")
    faces = serializers.ListField(child=serializers.IntegerField())
    times = serializers.IntegerField(help_text="What the dice are multiplied by.")
    buy = serializers.IntegerField(help_text="What a load costs.")
    sell = serializers.IntegerField(help_text="What a load fetches.")
    held = serializers.IntegerField()
    saleable = serializers.IntegerField(help_text="Those held that were not bought on this visit.")
    paid = serializers.IntegerField(help_text="What all those held cost.")


class LoadMarketSerializer(Order):
    prices = LoadPriceSerializer(many=True)
    may_reroll = serializers.BooleanField()
    bargainers = Owned(many=True, read_only=True, help_text="Who can still move a price this week.")


class GoodsOrder(Order):
    goods = serializers.CharField(max_length=60, help_text="By name.")

    def fit(self, fields: Fields) -> None:
        ship: Any = self.instance
        if visit := loads.visit_of(self.game, ship):
            fields["goods"] = ChoiceField([rolled["goods"] for rolled in visit.prices])


class DealOrder(GoodsOrder):
    loads = IntegerField(min_value=1, max_value=10**6, default=1)


class PurchaseOrder(DealOrder):
    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """As many as there is room and cash for."""
        ship: Any = self.instance
        market = loads.market(self.game, ship)
        for price in market.prices if market else ():
            if price.goods == chosen.get("goods"):
                return {"loads": max(1, min(room(self.game, ship).tons, self.game.cash(ship) // price.buy))}
        return {}


class RerollOrder(GoodsOrder):
    die = IntegerField(min_value=1, help_text="Which of the price's dice, counted from the left.")


class Bargainer(Owned):
    def options(self) -> list[Any]:
        ship: Any = self.parent.instance
        market = loads.market(self.game, ship)
        return market.bargainers if market else []


class BargainOrder(GoodsOrder):
    character = Bargainer(Character)
    side = ChoiceField([("buy", "Buy them for less"), ("sell", "Sell them for more")], label="So as to")
