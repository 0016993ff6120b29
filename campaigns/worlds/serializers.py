from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import ChoiceField, IntegerField, Order, Owned, RowSerializer, UploadField
from campaigns.core.game import Game
from campaigns.worlds import selectors
from campaigns.worlds.fields import HexField, TradeCodesField, UwpField, WorldField
from campaigns.worlds.hexes import FURTHEST_SECTOR
from campaigns.worlds.hooks import WORLD_TRAITS
from campaigns.worlds.models import Lane, Sector, World
from campaigns.worlds.rules import WorldRules

LONGEST_JUMP = 36
MOST_TYPED = 100
LONGEST_LANE = 100_000
# The form adds one more.
_BLANK_ROWS: list[dict[str, Any]] = [{}] * 5
_COORDINATE: dict[str, Any] = {"required": False, "min_value": -FURTHEST_SECTOR, "max_value": FURTHEST_SECTOR}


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


def _only_sector(game: Game) -> dict[str, int]:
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
        return _only_sector(self.game) if self.instance is None else {}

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


def _traits(order: Order) -> dict[str, Any]:
    """The subsystems' own inputs for a new world. A page of Traveller's leaves them to the UWP."""
    game = order.context.get("game")
    if game and order.context.get("from_page") and game.rules(WorldRules).traveller_terms:
        return {}
    kept = WORLD_TRAITS(game) if game else [reply(None) for _, reply in WORLD_TRAITS.answers]
    return {name: field for traits in kept for name, field in traits.fields.items()}


class NewWorldOrder(WorldSerializer):
    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        first = {name: fields[name] for name in ("name", "sector", "hex")}
        return first | _traits(self) | fields


class WorldRowOrder(Worded):
    TRAVELLER_ONLY = ("uwp",)
    HEXES_ONLY = ("hex",)

    name = serializers.CharField(max_length=100, style={"size": 16})
    hex = HexField(required=False, allow_blank=True, style={"size": 4, "placeholder": "0304"})
    uwp = UwpField(label="UWP", required=False, allow_blank=True, style={"size": 9})

    def get_fields(self) -> dict[str, Any]:
        traits = _traits(self)
        for field in traits.values():
            field.style = {**field.style, "size": 4}
        return super().get_fields() | traits


def _rows(row: Order, if_none: str) -> serializers.ListField:
    return serializers.ListField(
        child=row, allow_empty=False, max_length=MOST_TYPED, error_messages={"empty": if_none}
    )


class WorldsOrder(Worded):
    sector = Owned(Sector, required=False, allow_null=True)
    worlds = _rows(WorldRowOrder(), "Give at least one world a name.")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"worlds": _BLANK_ROWS, **_only_sector(self.game)}


class WorldsSerializer(Order):
    worlds = WorldSerializer(many=True)


class WorldFilters(Worded):
    TRAVELLER_ONLY = ("zone",)

    search = serializers.CharField(required=False, max_length=100, label="Name or hex")
    hex = HexField(required=False, style={"hidden": True})
    sector = Owned(Sector, required=False, style={"blank": "Any"})
    zone = ChoiceField(World.Zone.choices, required=False, style={"blank": "Any"})
    hidden = serializers.BooleanField(required=False, style={"hidden": True})

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        if self.context.get("from_page") and not selectors.uses_hexes(self.game):
            fields["search"].label = "Name"
        return fields


class SectorOrder(Worded):
    file = UploadField(label="Sector file")
    metadata = UploadField(required=False, help_text="Optional: the XML with its name and position.")
    sector = Owned(
        Sector, required=False, label="Sector to update", style={"blank": "Work it out from the file"}
    )
    name = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="Left blank, it comes from the file."
    )
    x = IntegerField(label="Sector X", help_text="Counted in sectors, rightwards.", **_COORDINATE)
    y = IntegerField(label="Sector Y", help_text="Counted in sectors, downwards.", **_COORDINATE)
    restore = serializers.BooleanField(default=False, label="Bring back the worlds that I deleted")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        if self.context.get("from_page") and not any(sector.dropped for sector in self.game.rows(Sector)):
            del fields["restore"]
        return fields

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        _require_both_or_neither(attrs.get("x"), attrs.get("y"))
        return attrs


def _require_both_or_neither(x: int | None, y: int | None) -> None:
    if (x is None) != (y is None):
        raise serializers.ValidationError({"x" if x is None else "y": "Give both X and Y, or neither."})


class SectorSerializer(RowSerializer):
    x = IntegerField(label="Sector X", allow_null=True, help_text="Rightwards.", **_COORDINATE)
    y = IntegerField(label="Sector Y", allow_null=True, help_text="Downwards.", **_COORDINATE)
    subsectors = serializers.DictField(child=serializers.CharField(), read_only=True)
    worlds = serializers.SerializerMethodField()

    class Meta:
        model = Sector
        fields = ("id", "name", "x", "y", "subsectors", "worlds")

    @cached_property
    def _counts(self) -> dict[int | None, int]:
        return selectors.world_counts(self.game)

    def get_worlds(self, sector: Sector) -> int:
        return self._counts.get(sector.pk, 0)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        _require_both_or_neither(*(attrs.get(axis, getattr(self.instance, axis)) for axis in "xy"))
        return attrs


class SkippedSerializer(serializers.Serializer):
    line = serializers.IntegerField(help_text="0 in a JSON file, where the reason names the planet.")
    reason = serializers.CharField()


def _texts(source: str, help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), source=source, help_text=help_text)


class SectorImportSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="sector.pk")
    name = serializers.CharField(source="sector.name")
    x = serializers.IntegerField(source="sector.x", allow_null=True)
    y = serializers.IntegerField(source="sector.y", allow_null=True)
    new = serializers.BooleanField(help_text="False if a sector was updated.")
    notice = serializers.CharField(help_text="How the sector was chosen, where that may surprise.")
    format = serializers.CharField(source="file.format")
    worlds = serializers.IntegerField(help_text="How many the file holds.")
    added = serializers.IntegerField(source="merged.added")
    changed = serializers.IntegerField(source="merged.changed")
    kept = _texts("merged.kept", "Worlds whose edits by the referee stood against the file.")
    absent = _texts("merged.absent", "Worlds from an earlier file that this one lacks. They stay.")
    left_out = _texts("merged.left_out", "Worlds that the referee had deleted, or moved to another sector.")
    skipped = SkippedSerializer(source="file.skipped", many=True)
    repeated = _texts("file.repeated", "Hexes given more than once. The last row stands.")
    unmapped = _texts("file.unmapped", "Tech levels and populations that the house rules do not list.")


class LaneSerializer(RowSerializer):
    a = WorldField(label="From")
    b = WorldField(label="To")
    hours = IntegerField(min_value=1, max_value=LONGEST_LANE, help_text="Either way, at standard speed (×1).")

    class Meta:
        model = Lane
        fields = ("id", "a", "b", "hours")


class LaneRowOrder(Order):
    a = serializers.CharField(label="From", max_length=300, help_text="A world's name.", style={"size": 16})
    b = serializers.CharField(label="To", max_length=300, help_text="A world's name.", style={"size": 16})
    hours = IntegerField(min_value=1, max_value=LONGEST_LANE, style={"size": 5})


class LanesOrder(Order):
    lanes = _rows(LaneRowOrder(), "Fill in at least one lane.")

    def suggest(self, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"lanes": _BLANK_ROWS}


class LanesSerializer(Order):
    lanes = LaneSerializer(many=True)


class LaneFilters(Order):
    world = WorldField(required=False)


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

    def get_fields(self) -> dict[str, Any]:
        # `from` cannot be the name of an attribute.
        return {"from": WorldField(source="start"), "to": WorldField(source="goal"), **super().get_fields()}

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
