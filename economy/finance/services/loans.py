"""Private loans: a sum, flat interest and a due day."""

from decimal import Decimal
from typing import Any

from campaigns.core.actions import action
from campaigns.core.models import Subject
from campaigns.core.money import LARGEST_AMOUNT, percent_of
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.fleet.stowage import require_in_service
from economy.finance.models import Loan
from economy.finance.rules.house import FinanceRules
from economy.finance.serializers.loans import LoanOrder, LoanSerializer, RepaymentOrder

LOANS = "loan"


@action("Borrow", LoanOrder, returns=LoanSerializer)
def borrow(
    turn: Turn,
    *,
    account: Subject,
    amount: int,
    lender: str = "",
    interest: Decimal | None = None,
    due_day: int | None = None,
) -> Loan:
    """The sum and all its interest are repaid on the due day, or earlier."""
    require_in_service(account)
    house, lender = turn.rules(FinanceRules), lender or "a private lender"
    owed = amount + percent_of(amount, house.loan_interest if interest is None else interest)
    if owed > LARGEST_AMOUNT:
        raise Refusal(
            f"With interest that is more than the largest amount, {LARGEST_AMOUNT:,}.", field="amount"
        )
    due_day = turn.day + house.loan_days if due_day is None else due_day
    terms = f"to repay {turn.money(owed)} on {turn.date(due_day)}"
    text = f"{account} borrowed {turn.money(amount)} from {lender}, {terms}."
    turn.post(
        turn.record("finance.loan", account, text), amount, LOANS, f"Loan from {lender}", target=account
    )
    return turn.add(Loan(account=account, lender=lender, amount=amount, owed=owed, due_day=due_day))


@action("Change the loan", LoanSerializer, on=Loan, edits=True, returns=LoanSerializer)
def edit_loan(turn: Turn, loan: Loan, **values: Any) -> Loan:
    """For a lender who gives more time or wants more money, or a borrower who will not pay. No money moves now."""
    turn.change(loan, **values)
    loan.overdue = loan.overdue and loan.due_day <= turn.day
    turn.summary = f"Changed {loan}"
    return loan


@action("Repay", RepaymentOrder, on=Loan)
def repay(turn: Turn, loan: Loan, *, amount: int | None = None) -> None:
    """The interest is flat, so repaying early saves none of it."""
    amount = loan.owed if amount is None else amount
    if amount > loan.owed:
        raise Refusal(f"Only {turn.money(loan.owed)} is still owed.", field="amount")
    turn.afford(loan.account, amount, "the repayment")
    pay_back(turn, loan, amount)


@action("Write off the loan", on=Loan)
def write_off(turn: Turn, loan: Loan) -> None:
    """The lender has forgiven it, or is past collecting it. No money moves."""
    text = f"The {turn.money(loan.owed)} that {loan.account} owed {loan.lender} was written off."
    turn.record("finance.loan_written_off", loan.account, text)
    turn.remove(loan)


def pay_back(turn: Turn, loan: Loan, amount: int) -> None:
    loan.owed -= amount
    rest = f", and still owes {turn.money(loan.owed)}" if loan.owed else ""
    text = f"{loan.account} repaid {loan.lender} {turn.money(amount)}{rest}."
    event = turn.record("finance.loan_repaid", loan.account, text)
    turn.post(event, amount, LOANS, f"Repaid {loan.lender}", source=loan.account)
    if not loan.owed:
        turn.remove(loan)


def _awaited(turn: Turn) -> list[Loan]:
    return [loan for loan in turn.rows(Loan) if not (loan.withheld and loan.overdue)]


def next_due(turn: Turn) -> int | None:
    return min((loan.due_day for loan in _awaited(turn)), default=None)


def collect(turn: Turn) -> None:
    for loan in _awaited(turn):
        if loan.due_day > turn.day:
            continue
        if loan.withheld:
            loan.overdue = True
            text = f"{loan.account} did not repay the {turn.money(loan.owed)} due to {loan.lender}."
            turn.record("finance.loan_overdue", loan.account, text, needs_referee=True)
        else:
            pay_back(turn, loan, loan.owed)
