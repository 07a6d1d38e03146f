"""Mail and sign-in pages are in the reader's language, and speak as the rest of the site does."""

import gettext
import re
from pathlib import Path

import allauth
import django
import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context
from django import forms
from django.utils import translation

from accounts import library_strings
from tests.support.site import words

FORMAL = {
    "de": r"\b(Sie|Ihr\w*|Ihnen)\b",
    "es": r"(?i)\b(usted|su (cuenta|contraseña|dirección)|introduzca|ha (olvidado|indicado))\b",
}


def ask_for_a_reset(client, address, language):
    client.post(
        "/accounts/password/reset/", {"email": address}, headers={"Accept-Language": language}
    )


def test_a_reset_mail_is_in_the_language_that_the_account_chose(ada, client, with_mail, mailoutbox):
    ada.confirm_address()
    ask_for_a_reset(client, ada.user.email, "es")
    ada.client.post("/language/", {"language": "fr"})
    ask_for_a_reset(client, ada.user.email, "es")
    assert [message.subject for message in mailoutbox] == [
        "[Cluedo] Elige una contraseña nueva",
        "[Cluedo] Choisissez un nouveau mot de passe",
    ]


def test_an_american_gets_mail_from_clue(ada, client, with_mail, mailoutbox):
    ada.confirm_address()
    ask_for_a_reset(client, ada.user.email, "en-US")
    (message,) = mailoutbox
    assert message.from_email == "Clue <cluedo@testserver>"
    assert "Cluedo" not in message.subject + message.body


@pytest.mark.parametrize("language", FORMAL)
def test_no_mail_or_sign_in_page_is_formal(
    ada, client, rf, settings, with_mail, mailoutbox, language
):
    ada.confirm_address()
    ada.client.post("/language/", {"language": language})
    client.post("/language/", {"language": language})
    pages = [
        client.post("/accounts/login/", {"login": "Ada", "password": "wrong"}),
        client.post("/accounts/password/reset/", {"email": "ada"}),
        ada.client.get("/accounts/reauthenticate/"),
    ]
    ask_for_a_reset(client, ada.user.email, language)
    ask_for_a_reset(client, "nobody@example.org", language)
    settings.ACCOUNT_EMAIL_NOTIFICATIONS = True
    ada.user.refresh_from_db()
    with request_context(request := rf.get("/")), translation.override("en-gb"):
        ada.user.emailaddress_set.get().send_confirmation(request)
        get_adapter().send_notification_mail("account/email/password_changed", ada.user)
        get_adapter().send_account_already_exists_mail(ada.user.email)
    mails = [message.subject + message.body for message in mailoutbox]
    assert len(mails) == 5
    assert [text for text in mails if re.search(r"\b(you|your)\b", text, re.I)] == []
    texts = mails + [words(page.text) for page in pages]
    assert [found for text in texts for found in re.findall(FORMAL[language], text)] == []


def test_the_libraries_still_use_the_strings_that_we_translate_for_them():
    folders = (Path(allauth.__file__).parent, Path(django.__file__).parent / "conf")
    theirs = [gettext.translation("django", folder / "locale", ["es"]) for folder in folders]
    unused = [s for s in library_strings.STRINGS if all(each.gettext(s) == s for each in theirs)]
    assert unused == []


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        (forms.CharField(max_length=2), "abc", "Escribe como máximo 2 caracteres (hay 3)."),
        (forms.CharField(min_length=4), "abc", "Escribe al menos 4 caracteres (hay 3)."),
        (forms.IntegerField(max_value=2), "3", "Escribe un valor menor o igual que 2."),
        (forms.IntegerField(min_value=4), "3", "Escribe un valor mayor o igual que 4."),
    ],
)
def test_errors_of_length_and_range_are_informal_in_spanish(field, typed, said):
    with translation.override("es"):
        with pytest.raises(forms.ValidationError) as refused:
            field.clean(typed)
        assert refused.value.messages == [said]
