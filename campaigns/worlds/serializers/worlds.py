from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, Owned, RowSerializer
from campaigns.core.game import Game
from campaigns.doors.fitting import Fields
from campaigns.worlds import selectors
from campaigns.worlds.fields import HexField, TradeCodesField, UwpField
from campaigns.worlds.models import Sector, World
from campaigns.worlds.serializers.wording import Worded


def only_sector(game: Game) -> dict[str, int]:
    sectors = game.rows(Sector)
    return {"sector": sectors[0].pk} if len(sectors) == 1 else {}


class WorldSerializer(Worded, RowSerializer):
    TRAVELLER_ONLY = ("uwp", "zone", "gas_giant", "trade_codes", "own_fuel", "bases", "remarks")
    HEXES_ONLY = ("hex",)
    FOLDED = {"section": "More world data"}

    hex = HexField(
        required=False,
        allow_blank=True,
        help_text="Its column and row on the map.",
        style={"placeholder": "0304"},
    )
    uwp = UwpField(label="UWP", required=False, allow_blank=True, style={"placeholder": "B564776-9"})
    trade_codes = TradeCodesField(
        required=False,
        allow_null=True,
        help_text="Your own, or “none”. Left blank, they follow the UWP.",
        style=FOLDED,
    )
    own_trade_codes = TradeCodesField(read_only=True, allow_null=True)
    edited = serializers.ListField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = World
        fields = (
            *("id", "name", "sector", "hex", "orbit", "uwp", "zone", "gas_giant", "hidden", "notes"),
            *("referee_notes", "trade_codes", "own_trade_codes", "own_fuel", "bases", "remarks", "edited"),
        )
        read_only_fields = ("orbit",)
        extra_kwargs = {
            "notes": {"help_text": "Players see these while their ship is here."},
            "own_fuel": {
                "label": "Fuel to be had",
                "style": {"section": "More world data", "blank": "By starport, seas and gas giant"},
            },
            "bases": {"style": {"section": "More world data"}},
            "remarks": {"style": {"section": "More world data"}},
        }

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return only_sector(self.game) if self.instance is None else {}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "trade_codes" in attrs:
            codes = attrs.pop("trade_codes")
            # The form starts with the codes in force: leaving them be must not fix them for good.
            untouched = self.instance and codes == list(self.instance.trade_codes)
            if not (untouched and self.context.get("from_page")):
                attrs["own_trade_codes"] = codes
        # A browser ends every line with CR LF, which would pass for an edit.
        for name in attrs.keys() & {"notes", "referee_notes"}:
            attrs[name] = attrs[name].replace("\r\n", "\n")
        return attrs


class WorldFilters(Worded):
    TRAVELLER_ONLY = ("zone",)

    search = serializers.CharField(required=False, max_length=100, label="Name or hex")
    hex = HexField(required=False, style={"hidden": True})
    sector = Owned(Sector, required=False, style={"blank": "Any"})
    zone = ChoiceField(World.Zone.choices, required=False, style={"blank": "Any"})
    hidden = serializers.BooleanField(required=False, style={"hidden": True})

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        if not selectors.uses_hexes(self.game):
            fields["search"].label = "Name"
