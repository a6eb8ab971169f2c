"""Django's database sessions, with the one query that every request makes precompiled."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from precompiled import precompiled


@precompiled
def _session(key: str) -> QuerySet:
    return Session.objects.filter(session_key=key, expire_date__gt=Now()).only("session_data")


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        found = _session(str(self.session_key).replace("\0", ""))
        if not found:
            self._session_key = None
        return found[0] if found else None
