from django.db import models

from campaigns.core.models import GameRow
from campaigns.fleet.models import Ship


class Claim(GameRow):
    ship = models.ForeignKey(Ship, models.CASCADE)
    name = models.CharField(max_length=100)
    yielded = models.BigIntegerField(default=0)
