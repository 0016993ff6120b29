from campaigns.core.fields import RowSerializer

from .models import Claim


class ClaimSerializer(RowSerializer):
    class Meta:
        model = Claim
        fields = ("id", "ship", "name", "yielded")
        read_only_fields = ("yielded",)
