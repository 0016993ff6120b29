"""What happens in play: company, publicity and convictions."""

from typing import Any

from campaigns.core.actions import action
from campaigns.core.refusal import Refusal
from campaigns.core.turn import Turn
from campaigns.core.words import counted
from campaigns.fleet.models import Character
from campaigns.fleet.stowage import require_in_service
from campaigns.ledger.fields import holders
from society import rules
from society.models import Company, Conviction, Publicity
from society.selectors.quarter import takes_part
from society.serializers.reputation import (
    CompanyOrder,
    CompanySerializer,
    ConvictionOrder,
    ConvictionSerializer,
    PublicityOrder,
    PublicitySerializer,
)


@action("Note company", CompanyOrder, returns=CompanySerializer)
def note_company(
    turn: Turn,
    *,
    character: Character,
    name: str = "",
    soc: int | None = None,
    companion: Character | None = None,
    **marks: bool,
) -> Company:
    """Leave the SOC blank for a title, such as “a baron”, or another of the campaign's characters."""
    require_in_service(character)
    if soc is None and companion is None:
        soc, companion = _recognise(turn, name)
    if companion is character:
        raise Refusal(f"{character} cannot be their own company.", field="name")
    company = Company(character=character, name=name, companion=companion, day=turn.day, **marks)
    _give_soc(company, soc)
    turn.add(company)
    for one in (character, companion) if companion and takes_part(turn, companion) else (character,):
        whom, their_soc = company.met_by(one)
        text = f"{one} {'was seen with' if company.public else 'discreetly met'} {whom} (SOC {their_soc})."
        turn.record("society.company", one, text, secret=not company.public)
    return company


def _recognise(turn: Turn, name: str) -> tuple[int | None, Character | None]:
    named = holders(turn, Character, name__iexact=name) if name else []
    if len(named) > 1:
        raise Refusal(f"Several characters are called {name}: rename one, or give the SOC.", field="name")
    if named:
        return None, turn.get(Character, named[0][1].pk)
    return rules.title_soc(name, turn.rules(rules.SocietyRules)), None


def _give_soc(company: Company, soc: int | None) -> None:
    if company.companion is None:
        if soc is None:
            raise Refusal("Give their SOC, or name a title or one of the campaign's characters.", field="soc")
        company.soc = soc
    elif soc not in (None, company.companion.soc):
        raise Refusal(f"{company.companion} has a SOC of their own, so leave this blank.", field="soc")


@action("Change the company", CompanySerializer, on=Company, edits=True, returns=CompanySerializer)
def edit_company(turn: Turn, company: Company, **values: Any) -> Company:
    if "soc" in values:
        _give_soc(company, values.pop("soc"))
    turn.summary = f"Changed the note of {company}"
    return turn.change(company, **values)


@action("Remove the company", on=Company)
def remove_company(turn: Turn, company: Company) -> None:
    turn.summary = f"Removed the note of {company}"
    turn.remove(company)


@action("Note publicity", PublicityOrder, returns=PublicitySerializer)
def note_publicity(turn: Turn, *, character: Character, **values: Any) -> Publicity:
    """Songs and rumours count as well as news. A planet means population 6 or more; mere crime is not infamy."""
    require_in_service(character)
    publicity = turn.add(Publicity(character=character, day=turn.day, **values))
    turn.record("society.publicity", character, f"{character} is {publicity}.")
    return publicity


@action("Change the publicity", PublicitySerializer, on=Publicity, edits=True, returns=PublicitySerializer)
def edit_publicity(turn: Turn, publicity: Publicity, **values: Any) -> Publicity:
    turn.summary = f"Changed the publicity of {publicity.character}"
    return turn.change(publicity, **values)


@action("Remove the publicity", on=Publicity)
def remove_publicity(turn: Turn, publicity: Publicity) -> None:
    turn.summary = f"{publicity.character} is no longer {publicity}"
    turn.remove(publicity)


@action("Record a conviction", ConvictionOrder, returns=ConvictionSerializer)
def convict(turn: Turn, *, character: Character, **values: Any) -> Conviction:
    """The sentence starts today, and runs alongside any other."""
    require_in_service(character)
    conviction = turn.add(Conviction(character=character, day=turn.day, **values))
    where = " in prison" if conviction.prison else ""
    sentence = f" and given {counted(conviction.weeks, 'week')}{where}" if conviction.weeks else ""
    turn.record("society.conviction", character, f"{character} was {conviction}{sentence}.")
    return conviction


@action("Change the sentence", ConvictionSerializer, on=Conviction, edits=True, returns=ConvictionSerializer)
def edit_conviction(turn: Turn, conviction: Conviction, **values: Any) -> Conviction:
    """For an early release, cut the weeks to those served. Quarters already closed stay as they were."""
    turn.summary = f"Changed the sentence of {conviction.character}"
    return turn.change(conviction, **values)


@action("Quash the conviction", on=Conviction)
def quash(turn: Turn, conviction: Conviction) -> None:
    turn.record(
        "society.quashed", conviction.character, f"A conviction of {conviction.character} was quashed."
    )
    turn.remove(conviction)
