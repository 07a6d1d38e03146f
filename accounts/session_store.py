"""Django's sessions in the database, read by a query that is written once."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from .prepared import Rows, Slot

_current = Rows(
    Session,
    lambda: Session.objects.filter(
        pk=Slot(0, CharField()), expire_date__gt=Slot(1, DateTimeField())
    ),
)


# Stored sessions are signed with this class's name.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        found = _current.first(key, timezone.now()) if key.isalnum() else None
        if found is None:
            self._session_key = None
        return found


def signed_with_another_key() -> bool:
    """True if there are sessions, and the secret key fits none of the latest."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)[:20]
    return bool(latest) and not any(map(_fits, latest))


def _fits(stored: str) -> bool:
    try:
        signing.loads(stored, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
