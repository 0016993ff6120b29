from campaigns.core.actions import action
from campaigns.core.money import prorated
from campaigns.core.turn import Turn
from campaigns.fleet.models import Ship

from .models import Claim
from .rules import ProspectingRules
from .serializers import ClaimSerializer


@action("Stake a claim", ClaimSerializer, returns=ClaimSerializer)
def stake(turn: Turn, *, ship: Ship, name: str) -> Claim:
    """The ship pays the fee at once."""
    fee = turn.rules(ProspectingRules).fee
    turn.afford(ship, fee, "a claim")
    event = turn.record("prospecting.staked", ship, f"{ship} staked a claim to {name}.")
    turn.post(event, fee, "prospecting", f"Claim to {name}", source=ship)
    return turn.add(Claim(ship=ship, name=name))


def month_end(turn: Turn) -> int | None:
    return turn.calendar.month(turn.day).last if turn.rows(Claim) else None


def work_claims(turn: Turn) -> None:
    month = turn.calendar.month(turn.day)
    days = turn.days_on("prospecting", month)
    for ship in turn.rows(Ship):
        for place, claim in enumerate(turn.rows(Claim, ship=ship), 1):
            roll = turn.roll("prospecting.yield", ship, "1d6", f"Yield of {claim.name}", path=f"claim{place}")
            paid = prorated(roll.total * turn.rules(ProspectingRules).pip, days, month.days)
            claim.yielded += paid
            event = turn.record("prospecting.yield", ship, f"{claim.name} yielded {turn.money(paid)}.")
            turn.post(event, paid, "prospecting", f"Ore from {claim.name}", target=ship)
