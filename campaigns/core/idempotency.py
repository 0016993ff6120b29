"""A request repeated with the same key gets its first answer, and is not carried out again."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from hashlib import sha256
from typing import Any

import orjson
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from rest_framework.exceptions import ValidationError
from rest_framework.utils.encoders import JSONEncoder

from campaigns.core.compiled import Statement
from campaigns.core.refusal import Refusal

KEPT_FOR = timedelta(days=7)
LONGEST_KEY = 255

_WAIT = Statement("SELECT pg_advisory_xact_lock(hashtextextended($key, $referee))")
_RECEIPT = Statement(
    "SELECT fingerprint, answer FROM core_receipt WHERE referee_id = $referee AND key = $key"
)
# It prunes this campaign's only, whose lock is held, and so never waits on another's action.
_KEEP = Statement("""
    WITH pruned AS (
        DELETE FROM core_receipt
        WHERE referee_id = $referee AND at < $expired AND campaign_id IS NOT DISTINCT FROM $campaign
    )
    INSERT INTO core_receipt (referee_id, key, campaign_id, fingerprint, answer, at)
    VALUES ($referee, $key, $campaign, $asked, $answer, $now)
""")


def once(
    referee_id: int, key: str | None, request: Any, work: Callable[[], Any], *, campaign_id: int | None = None
) -> Any:
    """Do the work in a transaction, unless this key has done it already. Its answer must hold no secret."""
    with transaction.atomic():
        if not key:
            return work()
        if len(key) > LONGEST_KEY or not key.isprintable():
            raise ValidationError(f"An idempotency key is at most {LONGEST_KEY} printable characters.")
        # The second of two simultaneous clicks waits here, and then finds the first one's receipt.
        _WAIT.tuples(key=key, referee=referee_id)
        asked = fingerprint(request)
        for first_asked, first_answer in _RECEIPT.tuples(key=key, referee=referee_id):
            if first_asked != asked:
                raise Refusal("This idempotency key was already used for a different request.")
            return orjson.loads(first_answer)
        answer = work()
        _KEEP.tuples(
            referee=referee_id,
            key=key,
            campaign=campaign_id,
            asked=asked,
            answer=orjson.dumps(answer, default=JSONEncoder().default).decode(),
            now=timezone.now(),
            expired=timezone.now() - KEPT_FOR,
        )
        return answer


def fingerprint(request: Any) -> str:
    return sha256(ascii(_comparable(request)).encode()).hexdigest()


def _comparable(value: Any) -> Any:
    if isinstance(value, UploadedFile):
        digest = sha256(value.read()).hexdigest()
        value.seek(0)
        return digest
    if isinstance(value, Mapping):
        items = value.lists() if isinstance(value, MultiValueDict) else value.items()
        return {name: _comparable(item) for name, item in sorted(items)}
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    return value
