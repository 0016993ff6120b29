"""What the API shows of the market."""

from typing import Any

from rest_framework import serializers

from campaigns.core.fields import DateField, Order
from campaigns.core.serializers import ModifierSerializer
from campaigns.fleet.serializers.voyages import CostSerializer

Number = serializers.IntegerField


class ThrowSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    dice = serializers.CharField()
    faces = serializers.ListField(child=Number())
    modifiers = ModifierSerializer(many=True)
    total = Number()
    outcome = serializers.CharField()


class ByPassageSerializer(serializers.Serializer):
    high = Number()
    middle = Number()
    low = Number()


class ProspectSerializer(serializers.Serializer):
    world = Number(source="world.pk")
    name = serializers.CharField(source="world.name")
    price = Number(help_text="The average offer, a ton.")
    profit = Number(help_text="If the ship left for that world, which can change what it paid.")


class LotSerializer(serializers.Serializer):
    FOR_SALE = ("goods", "price", "base_value", "throw", "prospects")

    id = Number(source="lot.pk")
    size = serializers.CharField(source="lot.size")
    tons = Number(source="lot.left")
    pay = Number(allow_null=True, help_text="For carrying it as freight; null if it can only be bought.")
    goods = serializers.CharField(source="good.name", required=False, help_text="Only if it is for sale.")
    price = Number(source="lot.price", required=False, help_text="A ton.")
    base_value = Number(source="good.value", required=False)
    throw = ThrowSerializer(source="lot.throw", required=False)
    prospects = ProspectSerializer(many=True, required=False)

    def to_representation(self, listing: Any) -> dict[str, Any]:
        shown = super().to_representation(listing)
        return {name: value for name, value in shown.items() if listing.good or name not in self.FOR_SALE}


class WeekSerializer(Order):
    world = Number(source="market.world_id")
    destination = Number(source="market.destination_id")
    until = DateField(source="market.last_day", help_text="The last day on which it stands.")
    committed = serializers.BooleanField(help_text="Something is booked or bought: the destination is fixed.")
    can_look_again = serializers.BooleanField()
    passengers = ByPassageSerializer(source="market.waiting", help_text="Those not yet booked.")
    fares = ByPassageSerializer()
    lots = LotSerializer(source="listings", many=True, help_text="Those not yet booked or bought.")
    throws = serializers.DictField(source="market.throws", child=ThrowSerializer())


class LoadSerializer(ByPassageSerializer):
    freight = serializers.ListField(child=Number(), help_text="The ids of the lots.")
    tons = Number()
    fares = Number(help_text="Paid now.")
    pay = Number(help_text="Paid on arrival.")


class BoughtSerializer(serializers.Serializer):
    id = Number(source="cargo.pk", help_text="The cargo's id in the hold.")
    name = serializers.CharField(source="cargo.name")
    tons = Number(source="cargo.tons")
    price = Number(help_text="A ton.")
    cost = Number(source="cargo.cost")
    flags = serializers.CharField(source="cargo.notes")


class SaleSerializer(Order):
    cargo = Number(source="ware.cargo.pk")
    price = Number(source="offer.price", help_text="A ton.")
    tons = Number()
    total = Number()
    profit = Number()
    until = DateField(source="offer.last_day", help_text="The last day on which the offer stands.")
    throw = ThrowSerializer(source="offer.throw")


class SalesSerializer(serializers.Serializer):
    offers = SaleSerializer(many=True)


class HoldingSerializer(serializers.Serializer):
    id = Number(source="ware.cargo.pk")
    name = serializers.CharField(source="ware.cargo.name")
    tons = Number(source="ware.cargo.tons")
    cost = Number(source="ware.cargo.cost")
    base_value = Number(source="ware.good.value")
    offer = SaleSerializer(source="sale", allow_null=True)
    here = ProspectSerializer(allow_null=True)
    prospects = ProspectSerializer(many=True)


class BookingSerializer(serializers.Serializer):
    id = Number()
    name = serializers.CharField(source="aboard.name")
    destination = Number(source="aboard.destination_id", allow_null=True)
    count = Number(source="party.count", allow_null=True)
    fare = Number(help_text="What each passenger paid.")
    tons = Number(source="cargo.tons", allow_null=True)
    pay = Number(source="aboard.pay", help_text="On arrival.")


class FreeRoomSerializer(serializers.Serializer):
    tons = Number()
    staterooms = Number()
    low_berths = Number()


class ScreenSerializer(serializers.Serializer):
    market = WeekSerializer(source="week", allow_null=True)
    bookings = BookingSerializer(many=True)
    cargo = HoldingSerializer(source="holdings", many=True)
    room = FreeRoomSerializer()


class ConsignmentSerializer(serializers.Serializer):
    tons = Number()
    passengers = Number()
    pay = Number(help_text="On arrival.")


class OutlookSerializer(serializers.Serializer):
    world = Number(source="world.pk")
    name = serializers.CharField(source="world.name")
    parsecs = Number(source="trip.parsecs", allow_null=True)
    days = Number(source="trip.days")
    fares = Number()
    freight = Number()
    costs = Number()
    net = Number()
    cargo = Number(help_text="The profit to expect there on the cargo in the hold; no part of `net`.")
    aboard = ConsignmentSerializer(source="consignment", allow_null=True, help_text="Already bound there.")


class EstimateSerializer(serializers.Serializer):
    fares = Number()
    freight = Number()
    costs = CostSerializer(many=True)
    net = Number()
    room = FreeRoomSerializer(help_text="What would be left; below zero if the load does not fit.")
