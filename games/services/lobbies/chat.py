from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.rate_limits import RateLimit
from games.models import Message
from games.refusals import RefusalError
from games.selectors.chat import conversation
from games.services import broadcasts
from games.services.text import clean_public_text

from . import screens
from .locks import locked_lobby

_MESSAGES = RateLimit("messages", times=10, seconds=20)


@transaction.atomic
def say(*, lobby_id: str, user: User, text: str = "", phrase: str = "") -> Message:
    """Send a set phrase, or failing that the text."""
    lobby = locked_lobby(lobby_id, user)
    talk = conversation(lobby=lobby, user=user)
    if talk is None or not talk.may_write:
        raise RefusalError("not_seated")
    if not lobby.chat_allowed:
        raise RefusalError("chat_off")
    if phrase and phrase not in Message.Phrase.values:
        raise RefusalError("unknown_id", "phrase")
    if talk.phrases_only and not phrase:
        raise RefusalError("phrases_only")
    text = clean_public_text("" if phrase else text, user, Message.MAX_TEXT)
    if not (text or phrase):
        raise RefusalError("empty_message")
    _MESSAGES.check(user.pk, "too_many_messages", _("You are sending messages too quickly."))

    lobby.message_count, lobby.active_at = lobby.message_count + 1, timezone.now()
    lobby.save(update_fields=["message_count", "active_at"])
    screens.note_use(lobby)
    # Home pages mark a game that has unread chat.
    others = lobby.members.filter(bot="").exclude(user=user).values_list("user", flat=True)
    broadcasts.invalidate(broadcasts.chat_group(lobby.id), *map(broadcasts.home_group, others))
    return lobby.messages.create(
        n=lobby.message_count, author=user, text=text, phrase=phrase, at=timezone.now()
    )
