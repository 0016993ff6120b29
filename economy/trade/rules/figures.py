"""Checks that keep a house rule's figures within what the market can work with."""

from campaigns.core.dice import parse_dice

# No dice expression of this subsystem can total more, or less than its negative.
LARGEST_THROW = 1000
LARGEST_PRICE = 10**9
LARGEST_RATE = 10**7


def is_dash(cell: str) -> bool:
    return not cell.strip(" -–—−")


def check_throw(dice: str, where: str) -> None:
    try:
        least, most = parse_dice(dice).ends
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from error
    if max(-least, most) > LARGEST_THROW:
        raise ValueError(f"{where}: “{dice}” can go beyond {LARGEST_THROW:,}, the largest total.")
