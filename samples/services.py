"""Making a sample campaign."""

from typing import Any

from django.db import transaction

from campaigns.core.models import Campaign
from campaigns.dashboard import services as campaigns
from campaigns.dashboard.serializers import NewCampaignOrder
from campaigns.doors.endpoints import validated
from samples.play import Play
from samples.stories import STORIES

# The past is played with known dice, so that every copy of a sample has the same good year.
PAST_SEED = "sample"


@transaction.atomic
def create(referee: Any, *, preset: str) -> Campaign:
    story = STORIES[preset]
    order = {"name": story.name, "preset": preset, "start_date": story.start_date}
    campaign = campaigns.create(referee, **validated(NewCampaignOrder, order))
    stored = Campaign.objects.filter(pk=campaign.pk)
    stored.update(seed=PAST_SEED)
    story.tell(Play(campaign, referee.pk))
    # Back to its own secret seed, or a player could work out every roll to come.
    stored.update(seed=campaign.seed)
    return stored.get()
