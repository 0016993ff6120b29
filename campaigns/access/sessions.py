"""Django's sessions in the database, with the query that every page makes compiled."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.core.compiled import Compiled, blank

_SESSION = Compiled(lambda: Session.objects.filter(session_key=blank("key"), expire_date__gt=blank("now")))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for session in _SESSION.rows(key=key, now=timezone.now()) if key.isalnum() else ():
            return self.decode(session.session_data)
        self._session_key = None
        return {}
