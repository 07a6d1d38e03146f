"""A notice as an email."""

from email.utils import formataddr, make_msgid, parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services import email_addresses

from . import kinds, preferences
from .errors import UndeliverableError, smtp_code
from .models import Delivery, MailFailure

_PERMANENT = 500


def subject(title: str) -> str:
    return " ".join(["[{}]".format(_("Cluedo")), *title.split()])


def sender() -> str:
    """Unless the host has named the sender, it is the game, as the reader knows it."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return settings.DEFAULT_FROM_EMAIL if name else formataddr((_("Cluedo"), address))


def send(delivery: Delivery) -> None:
    notice, site = delivery.notice, settings.SITE_URL
    address = email_addresses.confirmed(notice.user_id)
    if address is None:
        return
    title, body = kinds.title_and_body(notice)
    leave = site + reverse("unsubscribe", args=[preferences.unsubscribe_key(notice.user_id)])
    context = {
        "title": title,
        "body": body,
        "link": site + notice.path,
        "settings_link": site + reverse("notice_settings"),
        "unsubscribe_link": leave,
    }
    message = EmailMultiAlternatives(
        subject(title),
        render_to_string("accounts/notifications/mail.txt", context),
        from_email=sender(),
        to=[address],
        headers={
            "Message-ID": make_msgid(domain=urlsplit(site).hostname),
            "Auto-Submitted": "auto-generated",
            # RFC 8058
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    message.attach_alternative(
        render_to_string("accounts/notifications/mail.html", context), "text/html"
    )
    try:
        message.send()
    except (SMTPSenderRefused, SMTPRecipientsRefused, SMTPDataError) as error:
        # These answer this message. A refused connection or password may yet be put right.
        if (smtp_code(error) or 0) >= _PERMANENT:
            raise UndeliverableError from error
        raise
    MailFailure.objects.all().delete()
