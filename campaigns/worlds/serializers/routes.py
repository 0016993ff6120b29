from typing import Any

from rest_framework import serializers

from campaigns.core.fields import IntegerField
from campaigns.doors.fitting import Fields
from campaigns.worlds import selectors
from campaigns.worlds.fields import WorldField
from campaigns.worlds.models import Sector, World
from campaigns.worlds.serializers.wording import Worded

LONGEST_JUMP = 36


class RouteOrder(Worded):
    TRAVELLER_ONLY = ("avoid_red", "avoid_amber", "fuel")
    HEXES_ONLY = ("jump",)

    jump = IntegerField(
        required=False,
        min_value=1,
        max_value=LONGEST_JUMP,
        label="Parsecs a leg",
        help_text="At most. Left blank, the route follows the lanes.",
    )
    avoid_red = serializers.BooleanField(required=False, label="Avoid red zones")
    avoid_amber = serializers.BooleanField(required=False, label="Avoid amber zones")
    fuel = serializers.BooleanField(required=False, label="Stop only where there is fuel")
    hidden = serializers.BooleanField(required=False, label="Use hidden worlds")

    def get_fields(self) -> Fields:
        # `from` cannot be the name of an attribute.
        return {"from": WorldField(source="start"), "to": WorldField(source="goal"), **super().get_fields()}

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        if not selectors.uses_lanes(self.game):
            fields["jump"].help_text = "At most. Blank for any distance."

    def to_internal_value(self, data: Any) -> Any:
        # Two queries, where each end would otherwise fetch itself and then its sector.
        self.game.rows(Sector)
        ends = (str(data.get(name))[:18] for name in ("from", "to"))
        self.game.many(World, (int(pk) for pk in ends if pk.isdecimal()))
        return super().to_internal_value(data)


class RouteSerializer(serializers.Serializer):
    jumps = serializers.IntegerField(allow_null=True, help_text="Jumps, or lanes. Null if there is no way.")
    parsecs = serializers.IntegerField(allow_null=True, help_text="Along the route.")
    hours = serializers.IntegerField(allow_null=True, help_text="Along the lanes, at ×1.")
    distance = serializers.IntegerField(allow_null=True, help_text="Parsecs in a straight line.")
    worlds = serializers.ListField(child=serializers.IntegerField(), help_text="Their ids, with both ends.")
    legs = serializers.ListField(child=serializers.IntegerField(), help_text="Parsecs, or by lane hours.")
    why_not = serializers.CharField(help_text="Blank if there is a way.")
