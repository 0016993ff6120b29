from campaigns.core.fields import (
    Order,
    Owned,
)
from campaigns.fleet.models import Character, Ship


class ByShip(Order):
    ship = Owned(Ship, required=False)


class ByCharacter(Order):
    character = Owned(Character, required=False)
