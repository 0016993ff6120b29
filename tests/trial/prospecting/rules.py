from dataclasses import dataclass

from campaigns.core.money import Credits
from campaigns.core.rules import rule


@dataclass(frozen=True)
class ProspectingRules:
    fee: Credits = rule("Fee for a claim")
    pip: Credits = rule("Yield of a pip", "A claim pays 1d6 times this a month.", ours=True)
