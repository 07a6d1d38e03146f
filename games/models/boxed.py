from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import TypeAdapter

from accounts.models import Owned
from games.boxed.table import Entry, Setup
from games.identifiers import ID_LENGTH, new_id

from .lobbies import Help

_SETUP, _ENTRIES = TypeAdapter(Setup), TypeAdapter(tuple[Entry, ...])


class BoxedNotebook(Owned):
    """Notes on a game that is played on cardboard. It has nothing to do with any `Game`."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    box = models.CharField(max_length=16)
    # False until its owner has said which cards they hold.
    ready = models.BooleanField(default=False)
    stored_setup = models.JSONField()
    stored_entries = models.JSONField(default=list)
    # From "card:holder" to one of `record.MARKS`.
    marks = models.JSONField(default=dict)
    help = models.CharField(max_length=16, choices=Help, default=Help.RECORDED)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta(Owned.Meta):
        default_related_name = "boxed_notebooks"

    def __str__(self) -> str:
        return f"Boxed notebook {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("boxed", args=[self.id])

    @property
    def setup(self) -> Setup:
        return _SETUP.validate_python(self.stored_setup)

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self.stored_setup = _SETUP.dump_python(setup, mode="json")

    @property
    def entries(self) -> tuple[Entry, ...]:
        return _ENTRIES.validate_python(self.stored_entries)

    @entries.setter
    def entries(self, entries: tuple[Entry, ...]) -> None:
        self.stored_entries = _ENTRIES.dump_python(entries, mode="json")
