"""How house rules are declared, and those that every campaign has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.core.money import MINUS, Credits


def rule(label: str, help_text: str = "", *, ours: bool = False, **limits: Any) -> Any:
    """Declare a field of a house-rules dataclass; its default is in the app's tables.toml.

    `ours` marks a figure that the source lacks. `limits` are the DRF field's own arguments.
    """
    style = {"ours": ours, **limits.pop("style", {})}
    arguments = {"label": label, "help_text": help_text or None, "style": style, **limits}
    return field(metadata={"serializer_kwargs": arguments})


def check_rising(figures: Sequence[int], what: str) -> None:
    """For the `__post_init__` of house rules with a table that is read by one of its columns."""
    if list(figures) != sorted(set(figures)):
        raise ValueError(f"{what} must rise from row to row.")


@dataclass(frozen=True)
class CoreRules:
    money_prefix: str = rule("Before an amount", "As in Cr15,000.", allow_blank=True, max_length=8)
    money_suffix: str = rule("After an amount", "As in 15 cr.", allow_blank=True, max_length=12)
    credit: Credits = rule(
        "Port credit",
        "What one credit of Night Tripper's prices is worth in this campaign.",
        ours=True,
        min_value=1,
        max_value=10**6,
    )

    def money(self, amount: int) -> str:
        text = f"{MINUS if amount < 0 else ''}{self.money_prefix}{abs(amount):,}"
        return f"{text} {self.money_suffix}" if self.money_suffix else text
