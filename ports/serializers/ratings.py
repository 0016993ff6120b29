from collections.abc import Mapping
from typing import Any, get_args

from rest_framework import serializers

from campaigns.core.fields import IntegerField, Order
from campaigns.doors.fitting import Fields, restyle
from ports.models import Port
from ports.rules import HIGHEST_RATING, PortRules, Rating, ratings_used
from ports.selectors.ratings import ratings

_USES: dict[Rating, str] = {
    "technology": "It brings a port, and speeds medical care.",
    "authority": "How often the law comes.",
    "habitability": "For the prices of loads.",
    "population": "For the prices of loads.",
}


def rating_field(name: Rating) -> IntegerField:
    span = f"1 to {HIGHEST_RATING}"
    return IntegerField(
        label=name.title(),
        min_value=1,
        max_value=HIGHEST_RATING,
        allow_null=True,
        required=False,
        help_text=_USES[name],
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), f"A rating runs from {span}."),
        style={"placeholder": span},
    )


def _override(label: str) -> serializers.BooleanField:
    style = {"blank": "As the rules say"}
    return serializers.BooleanField(label=label, allow_null=True, required=False, style=style)


class PortRatingsSerializer(Order):
    """Null leaves a value to the rules; where they give none, it shows as null."""

    technology = rating_field("technology")
    authority = rating_field("authority")
    habitability = rating_field("habitability")
    population = rating_field("population")
    has_port = _override("It has a port")
    free_medical = _override("Medical care is free")


class RatingsOrder(PortRatingsSerializer):
    def fit(self, fields: Fields) -> None:
        world: Any = self.instance
        in_force = ratings(self.game, world)
        for name in get_args(Rating):
            if name not in ratings_used(self.game.rules(PortRules)):
                del fields[name]
            elif value := getattr(in_force, name):
                restyle(fields, name, placeholder=value)

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Only what the referee set, so that saving the form does not freeze a derived value."""
        world: Any = self.instance
        own = self.game.one(Port, world=world) or Port()
        return {name: getattr(own, name) for name in self._declared_fields}
