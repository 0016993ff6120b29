from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.dashboard.serializers import CampaignSerializer
from campaigns.doors.endpoints import body_of, once, require_unlimited_token, validated
from samples import services
from samples.serializers import SampleOrder


class Samples(APIView):
    @extend_schema(
        operation_id="post_campaigns_sample",
        tags=["dashboard"],
        request=SampleOrder,
        responses={201: CampaignSerializer},
    )
    def post(self, request: Any) -> Response:
        """Makes a new campaign that already has a map, a crew and a year of history."""
        require_unlimited_token(request)
        order = validated(SampleOrder, body_of(request))
        shown = once(request, lambda: CampaignSerializer(services.create(request.user, **order)).data)
        return Response(shown, status=201)


outside_campaigns = [path("campaigns/sample/", Samples.as_view())]
