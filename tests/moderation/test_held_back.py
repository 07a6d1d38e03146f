"""Nothing that staff or reporters type tells a member of staff a card of their own game."""

import html
import re

import pytest

from games.services.lobbies import chat
from moderation.models import Case
from tests.support.site import classic_game, gather

pytestmark = pytest.mark.both_databases

CARD = "holds the Rope"
LINK = re.compile(r'(?:href|data-updates)="(/(?:moderation|admin)/[^"?]*)"')


def typed_texts(reader):
    """Each marked text, with a page that shows it. Every link of the panel is followed."""
    found, seen = {}, set()
    waiting = ["/moderation/", "/moderation/queue/?status=closed", "/moderation/log/?page=2"]
    waiting += [f"/admin/{table}/" for table in ("accounts/sanction", "moderation/entry")]
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            page = html.unescape(reader.client.get(path).text)
            found |= dict.fromkeys(re.findall(rf"(\w+) {CARD}", page), path)
            links = LINK.findall(page)
            # One row of each of the admin's tables, since all have the same fields.
            waiting += [link for link in links if not re.match(r"/admin/(?!.*/1/change/)", link)]
    return found


def work_through(case, accused, one, other):
    """Every text that a case can lead to."""
    path = case.get_absolute_url()
    one.client.post(path, {"do": "note", "text": f"note {CARD}"})
    one.sanction(accused, "warning", reason=f"uncited {CARD}")
    undo = f"/moderation/sanctions/{accused.user.sanctions.first().pk}/undo/"
    one.client.post(undo, {"reason": f"undoing {CARD}"})
    one.client.post(path, {"do": "sanction", "kind": "mute", "reason": f"reason {CARD}"})
    accused.appeal(f"appeal {CARD}")
    appeal = Case.objects.get(kind="appeal").get_absolute_url()
    other.client.post(appeal, {"do": "dismiss", "reply": f"answer {CARD}"})
    return {"note", "uncited", "undoing", "reason", "appeal", "answer"}


@pytest.mark.parametrize("reader", ["max_", "olive"])
@pytest.mark.parametrize("source", ["report", "chat"])
def test_a_card_does_not_travel_through_a_case_about_someone_else(
    request, reader, source, ada, bo, cy, eve, meg, person, settings
):
    settings.RATE_LIMITS = False
    reader, third = request.getfixturevalue(reader), person("Third")
    type(third.user).objects.filter(pk=third.user.pk).update(is_staff=True)
    game = classic_game([ada, bo, reader])
    if source == "report":
        ada.report("profile", "Eve", text=f"report {CARD}")
    else:
        elsewhere = gather([cy, eve, bo])
        chat.say(lobby_id=elsewhere.id, user=bo.user, text=f"chat {CARD}")
        cy.report("message", chat.say(lobby_id=elsewhere.id, user=eve.user, text="Dolt").pk)
    written = {source, *work_through(Case.objects.get(), eve, meg, third)}
    assert typed_texts(reader) == {}
    game.accuse()
    assert set(typed_texts(reader)) == written


def test_nor_does_one_that_another_member_of_staff_at_the_table_types(ada, cy, eve, max_, meg):
    game = classic_game([ada, max_, meg])
    cy.report("profile", "Eve")
    case = Case.objects.get().get_absolute_url()
    meg.client.post(case, {"do": "note", "text": f"note {CARD}"})
    meg.client.post(case, {"do": "sanction", "kind": "mute", "reason": f"reason {CARD}"})
    eve.appeal(f"appeal {CARD}")
    ada.edit_profile(about=f"profile {CARD}", profile_hidden="on")
    assert typed_texts(max_) == {}
    assert {"note", "reason"} <= set(typed_texts(meg))
    game.accuse()
    assert set(typed_texts(max_)) == {"note", "reason", "appeal", "profile"}
