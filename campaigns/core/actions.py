"""The one door for every change to a campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.http import Http404
from rest_framework.exceptions import ValidationError

from campaigns.core import events, idempotency, journal
from campaigns.core.compiled import Compiled, blank
from campaigns.core.fields import Order
from campaigns.core.game import STATE, Game
from campaigns.core.models import Action, Campaign, GameRow, Record
from campaigns.core.refusal import Refusal
from campaigns.core.registry import GameApp, app_of
from campaigns.core.turn import EnteredDice, Turn

Outcome = dict[str, Any]

_LOCKED_CAMPAIGN = Compiled(lambda: Campaign.objects.select_for_update(no_key=True).filter(pk=blank("pk")))
# One round trip. Undo has no action of its own, and its null id matches none.
_CONCLUDE = """
    WITH told AS (
        UPDATE core_action SET summary = %(summary)s, event_count = %(event_count)s, entered_dice = %(entered_dice)s
        WHERE id = %(id)s
    )
    UPDATE core_campaign SET revision = %(number)s WHERE id = %(campaign_id)s
"""


@dataclass(frozen=True)
class Service:
    """A registered action. Calling it runs the bare function, so that one service can use another."""

    run: Callable[..., Any]
    # The words on its button: "Add a ship".
    label: str
    # Its inputs, which reach `run` as keyword arguments.
    takes: type[Order] = Order
    # The kind of row it acts on, which reaches `run` after the turn.
    on: type[GameRow] | type[Record] | None = None
    # An edit: its form starts from the row, and the inputs left out stay as they are.
    edits: bool = False
    # The serializer class that turns what `run` returns into the outcome's `result`.
    returns: Any = None
    # Where the browser goes afterwards, given the campaign's id and the result; else it stays.
    then: Callable[[int, Any], str] | None = None
    # A template that shows the result; the form then also offers a preview.
    report: str | None = None
    # False only for undo, which leaves no action of its own.
    journalled: bool = True

    @property
    def app(self) -> GameApp:
        return app_of(self.run.__module__)

    @property
    def name(self) -> str:
        return f"{self.app.label}.{self.run.__name__}"

    def __call__(self, turn: Turn, /, *args: Any, **kwargs: Any) -> Any:
        return self.run(turn, *args, **kwargs)

    def target(self, game: Game, pk: int | None) -> Any:
        return None if self.on is None or pk is None else find(game, self.on, pk)


SERVICES: dict[str, Service] = {}


def action(label: str, takes: type[Order] = Order, **options: Any) -> Callable[[Callable[..., Any]], Service]:
    """Register a service as an action; `options` are the fields of `Service`."""

    def register(run: Callable[..., Any]) -> Service:
        service = Service(run, label, takes, **options)
        SERVICES[service.name] = service
        return service

    return register


@dataclass(frozen=True)
class Request:
    data: Mapping[str, Any] = field(default_factory=dict)
    target: int | None = None
    preview: bool = False
    dice: EnteredDice = field(default_factory=dict)
    salt: str = ""
    revision: int | None = None
    allow_overdraft: bool = False
    key: str | None = None
    # Pages send whatever was typed, including faces for rolls that other faces have since ruled out.
    from_page: bool = False


def perform(service: Service, campaign_id: int, referee_id: int, request: Request) -> Outcome:
    """Carry out an action whole or not at all. A preview does the same, and rolls back."""
    work = partial(_perform, service, campaign_id, referee_id, request)
    if not request.preview:
        identity = [service.name, campaign_id, vars(request)]
        return dict(idempotency.once(referee_id, request.key, identity, work, campaign_id=campaign_id))
    with transaction.atomic():
        outcome = work()
        connection.check_constraints()
        transaction.set_rollback(True)
    return outcome


def find(game: Game, model: Any, pk: int) -> Any:
    """A row of this campaign, or 404."""
    if issubclass(model, GameRow):
        row = game.get(model, pk)
    else:
        row = model.objects.filter(campaign_id=game.campaign_id, pk=pk).first()
    if row is None:
        raise Http404(f"This campaign has no such {model._meta.verbose_name}.")
    return row


def require_on(game: Game, app: GameApp) -> None:
    if not game.is_on(app):
        raise Refusal(f"{app.verbose_name} is switched off in this campaign: switch it on under House rules.")


def _perform(service: Service, campaign_id: int, referee_id: int, request: Request) -> Outcome:
    # The state is read only once the lock is held: a joined row would be the one from before the wait.
    found = _LOCKED_CAMPAIGN.rows(pk=campaign_id)
    if not found:
        raise Http404("There is no such campaign.")
    (campaign,), (state,) = found, STATE.rows(pk=campaign_id)
    campaign.state = state
    if request.revision not in (None, campaign.revision):
        raise Refusal(
            f"The campaign has changed since revision {request.revision}, and is now at {campaign.revision}: "
            "look again, then repeat this."
            if not request.from_page
            else "The campaign has changed since this page was drawn. Check that this is still right, and repeat it."
        )
    record = Action(
        campaign=campaign,
        number=campaign.revision + 1,
        name=service.name,
        day=campaign.state.day,
        referee_id=referee_id,
        salt=request.salt,
        migrations=journal.migration_state(),
    )
    if service.journalled:
        record.save()
    turn = Turn(
        campaign, record.pk, dice=request.dice, salt=request.salt, allow_overdraft=request.allow_overdraft
    )
    with journal.writing_as(record.pk or ""):
        result = _run(service, turn, request)

    unused = request.dice.keys() - turn.entered_keys
    if unused and not (request.preview or request.from_page):
        raise ValidationError({"dice": [f"Nothing rolled {min(unused)!r}: take the keys from a preview."]})
    shown = turn.log.shown
    record.summary = turn.summary or (shown[0].text if shown else service.label)
    record.event_count = turn.log.count
    record.entered_dice = bool(turn.entered_keys)
    with connection.cursor() as cursor:
        cursor.execute(_CONCLUDE, vars(record))
    return {
        "action": record.number if service.journalled and not request.preview else None,
        "revision": campaign.revision if request.preview else record.number,
        "preview": request.preview,
        "summary": record.summary,
        "date": turn.date(),
        "day": turn.day,
        "result": result,
        "more_events": turn.log.count - len(shown),
        "events": [events.new_event_data(turn, event) for event in shown],
    }


def _run(service: Service, turn: Turn, request: Request) -> Any:
    target = service.target(turn, request.target)
    require_on(turn, service.app)
    context = {"game": turn, "from_page": request.from_page}
    order = service.takes(target, data=request.data, partial=service.edits, context=context)
    order.is_valid(raise_exception=True)
    returned = service.run(turn, *([target] if service.on else []), **order.validated_data)
    turn.save()
    return service.returns(returned, context=context).data if service.returns else {}
