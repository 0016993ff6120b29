"""One story for each preset. Each must reach its end whatever the dice, since any rule may change."""

from collections.abc import Callable
from typing import NamedTuple

from samples.play import Play
from samples.stories import classic, lightspeed, merchant, night_tripper


class Story(NamedTuple):
    name: str
    # Late in a year, so that the story ends with most of this year's statement filled.
    start_date: str
    tell: Callable[[Play], None]


STORIES = {
    "classic": Story("Classic sample", "274-1104", classic.tell),
    "merchant": Story("Merchant sample", "275-1104", merchant.tell),
    "night_tripper": Story("Night Tripper sample", "0412-10-01", night_tripper.tell),
    "lightspeed": Story("Lightspeed sample", "2361-10-01", lightspeed.tell),
}
