"""Jobs as the API shows them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.core.fields import ChoiceField, DateField, Order, Owned
from campaigns.fleet.models import Ship
from hauling import complications
from hauling.models import Job
from hauling.selectors import carriage, load_board


class JobProgressSerializer(Order):
    stage = serializers.ChoiceField(["loading", "aboard", "unloading", "held"])
    loaded = DateField()
    due = DateField()
    unloaded = DateField(allow_null=True, help_text="When it will be delivered, once unloading has begun.")
    struck = serializers.ListField(
        child=serializers.CharField(), help_text="The complications that have struck."
    )
    complication = serializers.ChoiceField(complications.CHOICES, allow_null=True, help_text="Yet to strike.")
    strikes = serializers.ChoiceField(list(complications.MOMENTS), allow_null=True)
    revealed = serializers.BooleanField(help_text="Whether the players know of the complication.")


class JobProspectsSerializer(serializers.Serializer):
    tons_over = serializers.IntegerField(help_text="0 if it fits the hold.")
    days_late = serializers.IntegerField(allow_null=True, help_text="Below 0 if the ship would be early.")
    cash_short = serializers.IntegerField(help_text="0 if the ship can put up the collateral.")


class JobTermsSerializer(Order):
    id = serializers.IntegerField()
    goods = serializers.CharField()
    tons = serializers.IntegerField()
    value = serializers.IntegerField(help_text="A ton.")
    rate = serializers.IntegerField(allow_null=True, help_text="A ton a day, before `pay_scale`.")
    days = serializers.IntegerField()
    pay = serializers.IntegerField()
    collateral = serializers.IntegerField()
    destination = serializers.IntegerField(source="destination_id", allow_null=True)
    accessorial = serializers.SerializerMethodField()

    def get_accessorial(self, job: Job) -> str | None:
        return job.accessorial or None


class JobSerializer(JobTermsSerializer):
    ship = serializers.IntegerField(source="ship_id")
    origin = serializers.IntegerField(source="origin_id", allow_null=True)
    status = serializers.SerializerMethodField(help_text=", ".join(Job.Status.values))
    smuggling = serializers.IntegerField(allow_null=True, help_text="What multiplies its pay.")
    offered_until = DateField(source="last_offered_day")
    prospects = serializers.SerializerMethodField(help_text="While it is on offer.")
    progress = serializers.SerializerMethodField(help_text="While it is in hand.")
    closed = DateField(source="closed_day", allow_null=True)
    paid = serializers.IntegerField(allow_null=True)
    settled = serializers.ChoiceField(
        Job.Settled.choices, allow_blank=True, help_text="What became of the collateral."
    )

    def get_status(self, job: Job) -> str:
        return carriage.status(self.game, job).value

    @extend_schema_field(JobProspectsSerializer(allow_null=True))
    def get_prospects(self, job: Job) -> dict[str, Any] | None:
        if carriage.status(self.game, job) != Job.Status.OFFERED:
            return None
        offer = load_board.weigh(self.game, job)
        return {name: getattr(offer, name) for name in JobProspectsSerializer._declared_fields}

    @extend_schema_field(JobProgressSerializer(allow_null=True))
    def get_progress(self, job: Job) -> Any:
        haul = carriage.haul_of(self.game, job) if job.status == Job.Status.IN_HAND else None
        if haul is None:
            return None
        progress = {
            "stage": carriage.stage(self.game, haul),
            "loaded": haul.loaded_day,
            "due": haul.deadline(self.game.day),
            "unloaded": haul.unloaded_day,
            "complication": haul.complication or None,
            "strikes": haul.strikes or None,
            "struck": haul.struck,
            "revealed": carriage.is_revealed(self.game, haul),
        }
        return JobProgressSerializer(progress, context=self.context).data


class LoadBoardSerializer(Order):
    jobs = JobTermsSerializer(many=True)


class JobFilters(Order):
    ship = Owned(Ship, required=False)
    status = ChoiceField(Job.Status.choices, required=False)
