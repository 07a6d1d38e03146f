from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, SitePolicy, User
from accounts.services import policy
from core.forms.changes import ChangedFieldsMixin
from core.forms.fields import MultilineField, SingleLineField
from core.times import format_duration
from games.forms.filters import Choice, Filter
from games.models import Game
from games.rendering import names
from tournaments.models import Tournament

from . import site
from .models import Action, Case, Report

_HOUR, _DAY = 3600, 24 * 3600
_Kind = Sanction.Kind
_FOR_ANYONE = (
    _Kind.WARNING,
    _Kind.MUTE,
    _Kind.BAR,
    _Kind.SUSPENSION,
    _Kind.BAN,
    _Kind.NAME_RESET,
    _Kind.PROFILE_RESET,
)
_FOR_A_CASE = {"message": _Kind.HIDDEN_MESSAGE, "table": _Kind.TABLE_NAME_RESET}
_VERBS = {
    _Kind.WARNING: _("Warn"),
    _Kind.MUTE: _("Mute: no chat, but they play on"),
    _Kind.BAR: _("Bar from new games"),
    _Kind.SUSPENSION: _("Suspend: bots mind their seats"),
    _Kind.BAN: _("Ban: their seats resign, which cannot be undone"),
    _Kind.HIDDEN_MESSAGE: _("Hide the message"),
    _Kind.NAME_RESET: _("Reset their name"),
    _Kind.PROFILE_RESET: _("Clear their display name and text"),
    _Kind.TABLE_NAME_RESET: _("Remove the table’s name, and its names for the cards"),
}
_GAME_VERBS = {
    Action.PAUSE: _("Pause the game"),
    Action.RESUME: _("End the pause"),
    Action.ADD_TIME: _("Add time for the player who is awaited"),
    Action.SEAT_BOT: _("Put a bot in a seat, until its player returns"),
    Action.ABORT: _("Abort the game, which cannot be undone"),
    Action.NAME_RESET: _("Remove the name of a guest who has gone, which cannot be undone"),
    Action.VOID: _("Void the result, and rebuild the ratings"),
    Action.RESTORE: _("Restore the result, and rebuild the ratings"),
}


def _lengths(*seconds: int) -> list[tuple[int, str]]:
    return [(length, format_duration(length)) for length in seconds]


def _reason(label: Any) -> MultilineField:
    widget = forms.Textarea({"rows": 2, "dir": "auto"})
    return MultilineField(label=label, max_length=Sanction.MAX_REASON, widget=widget)


def _offer(field: forms.Field, choices: Iterable[tuple[Any, Any]]) -> None:
    field.choices = list(choices)  # type: ignore[attr-defined]


class ReportForm(forms.Form):
    text = MultilineField(
        label=_("Anything to add? (optional)"),
        required=False,
        max_length=Report.MAX_TEXT,
        help_text=_("Do not name your cards in a game that is still running."),
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    reason = forms.ChoiceField(choices=Report.Reason.choices)


class AppealForm(forms.Form):
    text = MultilineField(label=_("Why is it wrong?"), max_length=Report.MAX_TEXT)


class NoteForm(forms.Form):
    text = _reason(_("A note for other staff"))


class DecisionForm(forms.Form):
    reply = _reason(_("Your answer, which they will read"))
    reply.required = False


class ReasonForm(forms.Form):
    reason = _reason(_("Reason, for the log"))


class TournamentActionForm(ReasonForm):
    action = forms.ChoiceField(
        choices=[(Action.RENAME_TOURNAMENT, ""), (Action.STOP_TOURNAMENT, "")]
    )
    name = SingleLineField(label=_("Name of the tournament"), max_length=Tournament.MAX_NAME)


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("What to do"), widget=forms.RadioSelect)
    seconds = forms.TypedChoiceField(
        label=_("For how long"),
        choices=lambda: [
            *_lengths(_HOUR, _DAY, 3 * _DAY, 7 * _DAY, 30 * _DAY, 365 * _DAY),
            ("", _("Until it is undone")),
        ],
        initial=_DAY,
        coerce=int,
        empty_value=None,
        required=False,
    )
    reason = _reason(_("Reason, which they will read"))
    reason.help_text = _("Say what they did. Do not say who reported it, or name anyone’s cards.")

    def __init__(self, data: QueryDict | None, case: Case | None = None) -> None:
        super().__init__(data)
        if case and case.kind == Case.Kind.MESSAGE:
            self.fields["hide"] = forms.BooleanField(
                label=_("Hide the message too"), required=False
            )
        self.fields["reset_name"] = forms.BooleanField(
            label=_("Reset their name too"), required=False
        )
        if case:
            self.fields["uphold"] = forms.BooleanField(
                label=_("Uphold and close the case"), required=False
            )
        special = [_FOR_A_CASE[case.kind]] if case and case.kind in _FOR_A_CASE else []
        _offer(
            self.fields["kind"], ((kind.value, _VERBS[kind]) for kind in (*special, *_FOR_ANYONE))
        )


class GameActionForm(forms.Form):
    action = forms.ChoiceField(label=_("What to do"), widget=forms.RadioSelect)
    seconds = forms.TypedChoiceField(
        label=_("For how long"),
        choices=lambda: _lengths(60, 300, _HOUR, _DAY, 3 * _DAY, 7 * _DAY, 30 * _DAY),
        initial=_HOUR,
        coerce=int,
    )
    seat = forms.ChoiceField(label=_("Which seat"), required=False)
    reason = _reason(_("Reason, for the log"))

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        super().__init__(data)
        pausing = Action.RESUME if game.paused_until else Action.PAUSE
        minding = [] if game.fixed_terms else [Action.SEAT_BOT]
        running = [pausing, Action.ADD_TIME, *minding, Action.ABORT]
        finished = [Action.RESTORE] if game.void else [] if game.stopped else [Action.VOID]
        people = [seat for seat in game.seats.all() if seat.person_plays]
        if game.over:
            # A guest who has been cleared away leaves a name, and nobody to sanction.
            people = [seat for seat in game.seats.all() if seat.alias and not seat.user_id]
            finished += [Action.NAME_RESET] if people else []
        offered = finished if game.over else running
        _offer(self.fields["action"], ((action.value, _GAME_VERBS[action]) for action in offered))
        _offer(
            self.fields["seat"],
            ((s.suspect, f"{s.name} ({names.title(s.suspect)})") for s in people),
        )


class PolicyForm(ChangedFieldsMixin, forms.Form):
    announcement = SingleLineField(
        label=_("Announcement"),
        required=False,
        max_length=SitePolicy.MAX_ANNOUNCEMENT,
        help_text=_("Shown at the top of every page, until you empty it."),
    )
    signup = SitePolicy._meta.get_field("signup").formfield(widget=forms.RadioSelect)
    guests = forms.BooleanField(
        label=_("Let people play as guests, with no account"),
        required=False,
        help_text=_("Only those who could sign up. Turning it off keeps the guests who are here."),
    )
    words = MultilineField(
        label=_("Words not allowed in names and chat"),
        required=False,
        max_length=SitePolicy.MAX_PAGE,
        help_text=_(
            "One to a line. Letter case and accents make no difference. "
            "Only whole words match, unless a * at either end lets the word run on."
        ),
    )
    staff_need_two_factor = forms.BooleanField(
        label=_("Staff must use two-factor codes"), required=False
    )
    privacy = MultilineField(label=_("The privacy page"))
    conduct = MultilineField(label=_("The conduct page"))

    def __init__(self, data: QueryDict | None, staff: User) -> None:
        now = policy.current()
        pages = {page: getattr(now, page) or policy.default_text(page) for page in policy.PAGES}
        super().__init__(data, initial={**vars(now), **pages})
        for page in policy.PAGES:
            self.fields[page] = MultilineField(
                label=self.fields[page].label,
                required=False,
                max_length=SitePolicy.MAX_PAGE,
                help_text=_("Markdown. Empty it to have the usual wording back."),
                widget=forms.Textarea({"rows": 10}),
            )
        for name in () if staff.is_superuser else site.FOR_THE_OWNER:
            del self.fields[name]


class Search(Filter):
    q = SingleLineField(label=_("Search"), required=False, max_length=100, widget=forms.SearchInput)


class QueueFilter(Search):
    status = Choice(
        _("Show"),
        lambda: [("unclaimed", _("Unclaimed")), ("mine", _("Mine")), ("closed", _("Closed"))],
        _("Open"),
    )
    kind = Choice(_("About"), lambda: Case.Kind.choices)
    reason = Choice(_("Reason"), lambda: Report.Reason.choices)


class PeopleFilter(Search):
    show = Choice(
        _("Show"),
        lambda: [("sanctioned", _("Under a sanction")), ("staff", _("Staff"))],
        _("Everyone"),
    )


class GameFilter(Search):
    status = Choice(
        _("Show"),
        lambda: [
            ("stalled", _("Stalled")),
            ("finished", _("Finished")),
            ("tables", _("Open tables")),
            ("tournaments", _("Tournaments")),
        ],
        _("Running"),
    )


class LogFilter(Search):
    action = Choice(_("Action"), lambda: Action.choices)
