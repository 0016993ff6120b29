"""What narrows a list of the API, in the fleet and in the subsystems."""

from rest_framework import serializers

from campaigns.core.fields import Order, Owned
from campaigns.fleet.models import Character, Ship


class ByShip(Order):
    ship = Owned(Ship, required=False)


class ByCharacter(Order):
    character = Owned(Character, required=False)


class ByShipOrCharacter(ByShip, ByCharacter):
    pass


class ByName(Order):
    search = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="A part of the name."
    )
