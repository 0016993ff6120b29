from campaigns.core.fields import (
    IntegerField,
    RowSerializer,
)
from ports.models import Wound

HIGHEST_SEVERITY = 20


class WoundSerializer(RowSerializer):
    severity = IntegerField(min_value=1, max_value=HIGHEST_SEVERITY)

    class Meta:
        model = Wound
        fields = ("id", "character", "severity", "name", "violent")
        read_only_fields: tuple[str, ...] = ("character",)


class NewWoundOrder(WoundSerializer):
    class Meta(WoundSerializer.Meta):
        read_only_fields = ()
