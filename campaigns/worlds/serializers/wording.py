from typing import Any

from campaigns.core.fields import Order
from campaigns.doors.fitting import Fields, hide, restyle
from campaigns.worlds import selectors
from campaigns.worlds.models import Sector
from campaigns.worlds.rules import WorldRules


class Worded(Order):
    """Its form is fitted to the campaign: the fields of other games are folded away."""

    TRAVELLER_ONLY: tuple[str, ...] = ()
    HEXES_ONLY: tuple[str, ...] = ()
    FOLDED: dict[str, Any] = {"hidden": True}

    def fit(self, fields: Fields) -> None:
        if not self.game.rules(WorldRules).traveller_terms:
            restyle(fields, *self.TRAVELLER_ONLY, **self.FOLDED)
        if not selectors.uses_hexes(self.game):
            restyle(fields, *self.HEXES_ONLY, **self.FOLDED)
        if "sector" in fields and not self.game.rows(Sector):
            hide(fields, "sector")
