from campaigns.core.fields import IntegerField, Order, RowSerializer
from campaigns.worlds.fields import WorldField
from campaigns.worlds.models import Lane

LONGEST_LANE = 100_000


class LaneSerializer(RowSerializer):
    a = WorldField(label="From")
    b = WorldField(label="To")
    hours = IntegerField(min_value=1, max_value=LONGEST_LANE, help_text="Either way, at standard speed (×1).")

    class Meta:
        model = Lane
        fields = ("id", "a", "b", "hours")


class LaneFilters(Order):
    world = WorldField(required=False)
