"""Which texts a member of staff may not read yet, as they could name a card of a game of theirs.

A card gets into a text from someone who plays in that game, and goes on from there: from a report
or a copy of chat into a note, a sanction's reason, its appeal and the answer.
"""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q, QuerySet

from accounts.models import Sanction, User
from games.models import FormerSeat, Game, Message, Seat

from .models import Case, CaseNote, Report


class HeldBack:
    """For one reader and one request. Nobody's own words are held back from them."""

    def __init__(self, reader: User) -> None:
        self.reader = reader
        running = Game.objects.filter(seats__user=reader, seats__ended_at=None)
        self._games = list(running.only("lobby", "started_at"))

    @cached_property
    def players(self) -> set[int]:
        """The others who know a hand. Someone whose seat went to a substitute still does."""
        games = [game.pk for game in self._games]
        seated = Seat.objects.filter(game__in=games).exclude(user=None).values_list("user")
        former = FormerSeat.objects.filter(game__in=games).values_list("user")
        return {user_id for (user_id,) in (*seated, *former)} - {self.reader.pk}

    @cached_property
    def people(self) -> set[int]:
        """Those about whom anything written may name a card, whether or not it cites a case."""
        if not self._games:
            return set()
        cases = Case.objects.filter(pk__in=self._quoting)
        accused = cases.exclude(accused=None).values_list("accused", flat=True)
        seats = Seat.objects.filter(game__in=cases.values("game")).exclude(user=None)
        return {self.reader.pk, *self.players, *accused, *seats.values_list("user", flat=True)}

    def cases(self) -> QuerySet[Case]:
        """Those whose reports and notes are held back."""
        return Case.objects.filter(
            Q(pk__in=self._quoting)
            | Q(accused__in=self.people)
            | Q(sanction__in=Sanction.objects.filter(issuer__in=self.players))
        )

    def all_chat_in(self, case: Case) -> bool:
        """Otherwise it is only the lines of the reader's fellow players."""
        return case.pk in self._at_first_hand or case.source_id in self._at_first_hand

    def notes(self, case: Case) -> QuerySet[CaseNote]:
        """Those that may be read."""
        if self.cases().filter(pk=case.pk).exists():
            return case.notes.filter(author=self.reader)
        return case.notes.exclude(author__in=self.players)

    def reasons(self, sanctions: Iterable[Sanction]) -> set[int]:
        """The ids of those whose reason is held back."""
        return {
            sanction.pk
            for sanction in sanctions
            if sanction.issuer_id != self.reader.pk
            and (sanction.user_id in self.people or sanction.issuer_id in self.players)
        }

    def entries(self) -> Q:
        """The lines of the audit log whose reason is held back."""
        cases = self.cases()
        near = (
            Q(place__in=[place for game in self._games for place in (game.pk, game.lobby_id)])
            | Q(place__in=cases.exclude(game=None).values("game"))
            | Q(place__in=cases.exclude(lobby=None).values("lobby"))
            | Q(subject_id__in=self.people)
            | Q(actor_id__in=self.players)
            | Q(case_id__in=cases.values("pk"))
        )
        return near & ~Q(actor_id=self.reader.pk) & ~Q(reason="")

    @cached_property
    def _at_first_hand(self) -> set[int]:
        """The cases about the reader's tables or their players, or raised by those."""
        if not self._games:
            return set()
        by_players = Report.objects.filter(reporter__in=self.players).values_list("case", flat=True)
        about = Case.objects.filter(
            Q(lobby__in=[game.lobby_id for game in self._games])
            | Q(game__in=[game.pk for game in self._games])
            | Q(accused__in={self.reader.pk, *self.players})
        )
        return {*by_players, *about.values_list("pk", flat=True)}

    @cached_property
    def _quoting(self) -> set[int]:
        """Those, and the cases that may hold what a player has said elsewhere since the deal."""
        if not self._games:
            return set()
        dealt = min(game.started_at for game in self._games)
        spoken_at = Message.objects.filter(author__in=self.players, at__gte=dealt).values("lobby")
        with_chat = Case.objects.filter(
            Q(lobby__in=spoken_at) | Q(game__in=Game.objects.filter(lobby__in=spoken_at))
        )
        return {*self._at_first_hand, *with_chat.values_list("pk", flat=True)}
