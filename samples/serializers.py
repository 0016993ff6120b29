from rest_framework import serializers

from campaigns.core.fields import ChoiceField
from samples.stories import STORIES


class SampleOrder(serializers.Serializer):
    preset = ChoiceField(list(STORIES))
