from typing import Any

from campaigns.core.fields import Order
from campaigns.worlds import selectors
from campaigns.worlds.models import Sector
from campaigns.worlds.rules import WorldRules


class Worded(Order):
    """Its form is fitted to the campaign: the fields of other games are folded away."""

    TRAVELLER_ONLY: tuple[str, ...] = ()
    HEXES_ONLY: tuple[str, ...] = ()
    FOLDED: dict[str, Any] = {"hidden": True}

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        if self.context.get("from_page"):
            foreign = () if self.game.rules(WorldRules).traveller_terms else self.TRAVELLER_ONLY
            for name in (*foreign, *(() if selectors.uses_hexes(self.game) else self.HEXES_ONLY)):
                fields[name].style = {**fields[name].style, **self.FOLDED}
            if "sector" in fields and not self.game.rows(Sector):
                fields["sector"].style = {"hidden": True}
        return fields
