from campaigns.core.fields import (
    DateField,
    Owned,
    RowSerializer,
)
from campaigns.fleet.models import Ship
from campaigns.worlds.fields import WorldField
from ports.models import Lead


class LeadSerializer(RowSerializer):
    world = WorldField(
        label="Where it lies", required=False, allow_null=True, help_text="A crew there finds it first."
    )
    ship = Owned(
        Ship, label="Found by", required=False, allow_null=True, style={"blank": "Nobody yet: it is a secret"}
    )
    found = DateField(source="found_day", read_only=True, allow_null=True)

    class Meta:
        model = Lead
        fields = ("id", "text", "world", "ship", "found", "referee_notes")
