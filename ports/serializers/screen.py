from rest_framework import serializers

from campaigns.core.fields import DateField, Order, Owned
from ports.serializers.care import WoundSerializer
from ports.serializers.leads import LeadSerializer
from ports.serializers.loads import LoadMarketSerializer
from ports.serializers.ratings import PortRatingsSerializer
from ports.serializers.repairs import DamageSerializer, PortQuoteSerializer, RepairSerializer
from ports.serializers.specialists import CandidateSerializer
from ports.serializers.tasks import PortTaskSerializer


class PortWeekSerializer(Order):
    number = serializers.IntegerField()
    begun = serializers.BooleanField(help_text="Until it has, the two sums are what it will cost.")
    begins = DateField(source="first_day")
    next_week = DateField(source="next_day")
    docking = serializers.IntegerField()
    lodging = serializers.IntegerField(help_text="For all the crew.")
    law_came = serializers.BooleanField(allow_null=True, help_text="Null if it has not been rolled.")


class PortHandSerializer(Order):
    character = Owned(read_only=True)
    wounds = WoundSerializer(many=True)
    task = PortTaskSerializer(allow_null=True)
    care = PortQuoteSerializer(allow_null=True, help_text="What medical care would take here.")


class PortScreenSerializer(Order):
    ratings = PortRatingsSerializer(allow_null=True)
    week = PortWeekSerializer(allow_null=True, help_text="Null unless the ship is in a port.")
    market = LoadMarketSerializer(allow_null=True, help_text="Null until the prices of loads are rolled.")
    damage = DamageSerializer(many=True)
    quote = PortQuoteSerializer(allow_null=True)
    repair = RepairSerializer(allow_null=True)
    crew = PortHandSerializer(many=True)
    candidates = CandidateSerializer(many=True)
    leads = LeadSerializer(many=True, help_text="The newest that its crew has found.")
