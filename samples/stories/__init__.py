"""One story for each preset. Each must reach its end whatever the dice, since any rule may change."""

from collections.abc import Callable
from typing import NamedTuple

from samples.play import Play
from samples.stories import classic, lightspeed, merchant, night_tripper


class Story(NamedTuple):
    name: str
    tell: Callable[[Play], None]


STORIES = {
    "classic": Story("The Patient Heron (sample)", classic.tell),
    "merchant": Story("The Corvane Main (sample)", merchant.tell),
    "night_tripper": Story("The Moth and the Lamp (sample)", night_tripper.tell),
    "lightspeed": Story("Second Wind Freight (sample)", lightspeed.tell),
}
