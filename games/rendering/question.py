"""The latest suggestion, as it goes round the table."""

from django.utils.safestring import SafeString

from games.rules import View
from games.rules.viewing import SuggestionView

from .memoising import cached_fragment, joined, lru_cache_per_reader
from .memoising import gettext as _
from .sentences import player_html, sentence, theory_html


def question(view: View) -> SafeString:
    asked, you = view["suggestion"], view["you"]
    if asked is None or view["over"]:
        return SafeString()
    mine = asked["seat"] == you
    said = _("You suggested %(theory)s.") if mine else _("%(player)s suggested %(theory)s.")
    return cached_fragment(
        "game/question",
        key=" ".join([asked["seat"], *asked["cards"]]),
        cards=tuple(asked["cards"]),
        unanswered=asked["asked"] is None,
        by_me=you is not None and asked["asked"] == you,
        shown_card=asked["card"],
        shown=asked["shown"],
        suggested=_said(said, player_html(view, asked["seat"]), *asked["cards"]),
        passes=joined(_passed(None if s == you else player_html(view, s)) for s in asked["passed"]),
        answer=_said(_answer(asked, you), player_html(view, asked["asked"] or asked["seat"])),
    )


@lru_cache_per_reader(2048)
def _said(words: str, player: SafeString, *cards: str) -> SafeString:
    return sentence(words, player=player, theory=theory_html(cards) if cards else "")


@lru_cache_per_reader(2048)
def _passed(player: SafeString | None) -> SafeString:
    said = _("%(player)s has none of them.") if player else _("You have none of them.")
    return SafeString(f'<li data-beat="passed">{sentence(said, player=player)}</li>')


def _answer(asked: SuggestionView, you: str | None) -> str:
    if asked["asked"] is None:
        return _("Nobody can show a card!")
    if asked["asked"] == you:
        return _("You showed this card.") if asked["shown"] else _("You must show one.")
    if not asked["shown"]:
        return _("%(player)s is choosing…")
    mine = asked["seat"] == you
    return _("%(player)s showed you this card.") if mine else _("%(player)s showed a card.")
