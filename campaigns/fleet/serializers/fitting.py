"""Fitting a form to its campaign, so that it asks only what applies, in that game's words."""

from typing import Any

from campaigns.core.fields import Order
from campaigns.fleet.rules import FleetRules

Fields = dict[str, Any]


class Fitted(Order):
    """The API takes every field in any campaign; `fit` adjusts only what a page shows."""

    def get_fields(self) -> Fields:
        fields = super().get_fields()
        if self.context.get("from_page"):
            self.fit(fields, self.game.rules(FleetRules))
        return fields

    def fit(self, fields: Fields, house: FleetRules) -> None:
        """Relabel, restyle or hide fields. A serializer that has none to fit leaves them all as they are."""


def restyle(fields: Fields, *names: str, **style: Any) -> None:
    for name in fields.keys() & set(names):
        # Several fields may share one style, so it is replaced and not changed.
        fields[name].style = {**fields[name].style, **style}


def hide(fields: Fields, *names: str) -> None:
    restyle(fields, *names, hidden=True)
