from functools import cached_property
from typing import Any

from rest_framework import serializers

from campaigns.core.fields import IntegerField, Owned, RowSerializer, UploadField
from campaigns.doors.fitting import Fields
from campaigns.worlds import selectors
from campaigns.worlds.hexes import FURTHEST_SECTOR
from campaigns.worlds.models import Sector
from campaigns.worlds.serializers.wording import Worded

_COORDINATE: dict[str, Any] = {"required": False, "min_value": -FURTHEST_SECTOR, "max_value": FURTHEST_SECTOR}


class SectorOrder(Worded):
    TRAVELLER_ONLY = ("metadata", "x", "y")
    FOLDED = {"section": "If the file needs it"}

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

    def fit(self, fields: Fields) -> None:
        super().fit(fields)
        if not any(sector.dropped for sector in self.game.rows(Sector)):
            del fields["restore"]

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
