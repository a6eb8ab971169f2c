"""Django's database sessions, with the one query that every request makes precompiled."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from precompiled import precompiled


@precompiled
def _session(key: str) -> QuerySet:
    return Session.objects.filter(session_key=key, expire_date__gt=Now()).values_list("session_data")


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if found := _session(str(self.session_key).replace("\0", "")):
            return self.decode(found[0][0])
        self._session_key = None
        return {}
