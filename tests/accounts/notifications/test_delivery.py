"""Mail to a real SMTP server, and pushes to a stand-in, both on loopback."""

import json
import re
from base64 import urlsafe_b64decode

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.cache import cache
from py_vapid import Vapid

from accounts.notifications import delivery, kinds, outbox, push
from accounts.notifications.models import Delivery, Device
from tests.games.services.clocks.test_clocks import BRISK, DAILY
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.mail import Inbox, smtp_server
from tests.support.push import Subscription, push_service
from tests.support.servers import spare_port
from tests.support.site import PASSWORD, classic_game, refusal

pytestmark = [pytest.mark.usefixtures("calendar"), pytest.mark.both_databases]


@pytest.fixture
def port(settings, with_mail, ada):
    ada.confirm_address()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", spare_port()
    return settings.EMAIL_PORT


@pytest.mark.slow
def test_mail_is_retried_with_back_off_and_arrives_once_with_both_parts(calendar, port, trio):
    game = classic_game(trio, **DAILY)
    waits = []
    for _ in range(5):
        calendar.wait_until(Delivery.objects.get().due_at)
        waits.append((Delivery.objects.get().due_at - calendar.now).total_seconds())
    assert waits == [15, 30, 60, 120, 240]
    with smtp_server(port) as inbox:
        calendar.wait(HOUR)
    (message,) = inbox
    assert (message["To"], message["Subject"]) == ("ada@example.org", "[Cluedo] Your move")
    assert re.fullmatch(
        r"<http://testserver/notices/unsubscribe/\S+/>", message["List-Unsubscribe"].strip()
    )
    for kind in ("plain", "html"):
        assert f"http://testserver{game.url}" in message.get_body([kind]).get_content()


@pytest.mark.slow
def test_mail_is_given_up_on_after_days_and_the_dashboard_says_so(calendar, port, ada, olive):
    ada.post("/notices/test/")
    calendar.wait(2 * DAY)
    assert "Being tried again 1 Given up on 0" in olive.read("/moderation/")
    calendar.wait(2 * DAY)
    assert "again 0 Given up on 1 Latest error ConnectionRefusedError" in olive.read("/moderation/")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "error"),
    [("MAIL", "SMTPSenderRefused"), ("RCPT", "SMTPRecipientsRefused"), ("DATA", "SMTPDataError")],
)
@pytest.mark.parametrize(("code", "attempts"), [(550, 1), (554, 1), (451, 3)])
def test_a_message_that_is_rejected_for_good_is_not_tried_again(
    calendar, port, ada, step, error, code, attempts
):
    async def reject(*arguments):
        return f"{code} Not for ada@example.org"

    inbox = Inbox()
    setattr(inbox, f"handle_{step}", reject)
    ada.post("/notices/test/")
    with smtp_server(port, inbox):
        calendar.wait(MINUTE)
    row = Delivery.objects.get()
    assert (row.attempts, row.due_at is None) == (attempts, code >= 500)
    assert row.error == f"{error} {code}"


def test_mail_waits_for_a_wrong_password_to_be_put_right(calendar, port, ada, settings):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "wrong"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"right", handled=False)

    ada.post("/notices/test/")
    with smtp_server(port, authenticator=check, auth_require_tls=False) as inbox:
        calendar.work()
        assert Delivery.objects.get().error == "SMTPAuthenticationError 535"
        settings.EMAIL_HOST_PASSWORD = "right"
        calendar.wait(MINUTE)
    assert len(inbox) == 1


@pytest.mark.slow
def test_failed_confirmations_and_resets_are_on_the_dashboard_until_mail_works(
    port, ada, bo, olive, client
):
    bo.prove()
    bo.client.post("/accounts/email/", {"email": "bo@example.org", "action_add": ""})
    client.post("/accounts/password/reset/", {"email": ada.user.email})
    # Another process would have none of this one's memory.
    cache.clear()
    page = olive.read("/moderation/")
    assert "Mail Failing" in page
    assert "Confirmations and resets not sent 2 Latest error ConnectionRefusedError" in page
    with smtp_server(port):
        client.post("/accounts/password/reset/", {"email": ada.user.email})
    assert "Failing" not in olive.read("/moderation/")


def test_a_delivery_that_a_dead_worker_had_taken_is_taken_again(calendar, port, ada, monkeypatch):
    ada.post("/notices/test/")
    with monkeypatch.context() as dying:
        dying.setattr(delivery, "_attempt", lambda row: None)
        calendar.work()
    with smtp_server(port) as inbox:
        calendar.wait(MINUTE)
        assert inbox == []
        calendar.wait(MINUTE)
    assert len(inbox) == 1


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with push_service(tmp_path) as running:
        settings.PUSH_HOSTS = [running.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(running.authority))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture
def phone(service, ada):
    subscription = Subscription(f"https://{service.host}/send/ada")
    assert ada.post("/notices/devices/", **subscription.fields()).status_code == 204
    return subscription


def test_a_push_is_signed_with_the_sites_key_and_decrypts(calendar, service, phone, trio, ada):
    game = classic_game(trio, **BRISK)
    calendar.wait(10 * SECOND)
    ((path, headers, body),) = service.received
    assert (path, headers["Content-Encoding"], b"Your move" in body) == (
        "/send/ada",
        "aes128gcm",
        False,
    )
    message = phone.decrypt(body)
    assert (message["title"], message["path"]) == ("Your move", game.url)
    token, key = re.fullmatch(r"vapid t=(\S+),k=(\S+)", headers["Authorization"]).groups()
    assert f'data-key="{key}"' in trio[1].page("/notices/settings/")
    assert Vapid.verify(headers["Authorization"])
    assert (
        json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))["aud"]
        == f"https://{service.host}"
    )
    assert ada.notices() == []


@pytest.mark.parametrize(
    ("status", "kept", "tries"),
    [
        (404, False, 1),
        (410, False, 1),
        (429, True, 3),
        (503, True, 3),
        (403, True, 1),
        (307, True, 1),
        (302, True, 1),
    ],
)
def test_what_each_answer_does_and_no_redirect_is_followed(
    calendar, service, phone, ada, status, kept, tries
):
    service.status = status
    ada.post("/notices/test/")
    calendar.wait(MINUTE)
    assert [path for path, *_ in service.received] == ["/send/ada"] * tries
    assert Device.objects.exists() == kept


@pytest.mark.slow
@pytest.mark.parametrize(
    ("left", "in_inbox", "sent"),
    [
        (None, True, [("86400", "normal")]),
        (None, False, [("86400", "high")]),
        (50 * SECOND, True, [("50", "high")]),
        (SECOND / 2, True, [("1", "high")]),
        (3 * DAY, True, [("259200", "normal")]),
        (40 * DAY, True, [("2419200", "normal")]),
        (-SECOND, True, []),
    ],
)
def test_a_push_lives_until_its_deadline_and_is_urgent_if_that_is_near(
    calendar, service, phone, ada, monkeypatch, left, in_inbox, sent
):
    monkeypatch.setattr(kinds, "deadline", lambda notice: left and calendar.now + left)
    outbox.queue(ada.user.pk, kinds.TEST, "/", in_inbox=in_inbox)
    calendar.work()
    assert [(headers["TTL"], headers["Urgency"]) for _, headers, _ in service.received] == sent
    assert not Delivery.objects.exists()


def test_pushes_on_one_matter_share_a_topic_that_tells_the_service_nothing(
    calendar, service, phone, ada, bo
):
    bo.post("/notices/devices/", **Subscription(f"https://{service.host}/send/bo").fields())
    one, other = (f"wait:{'x' * 58}{end}" for end in "12")
    for person, topic in ((ada, one), (ada, one), (ada, other), (bo, one), (ada, "")):
        outbox.queue(person.user.pk, kinds.TEST, "/", topic=topic)
        calendar.work()
    first, again, *others, without = (headers["Topic"] for _, headers, _ in service.received)
    assert re.fullmatch(r"[A-Za-z0-9_-]{32}", first)
    assert (again, len({first, *others}), without) == (first, 3, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "wait"),
    [
        ("600", 10 * MINUTE),
        ("Mon, 08 Mar 2027 14:00:00 GMT", 2 * HOUR),
        ("31536000", DAY),
        ("soon", 15 * SECOND),
        ("Mon, 08 Mar 2027 11:00:00 GMT", 15 * SECOND),
    ],
)
def test_a_push_is_not_tried_again_before_the_service_asks(
    calendar, service, phone, ada, header, wait
):
    service.status, service.retry_after = 429, header
    ada.post("/notices/test/")
    calendar.wait(wait - SECOND)
    assert len(service.received) == 1
    calendar.wait(SECOND)
    assert len(service.received) == 2


def test_new_pushes_to_that_device_wait_too(calendar, service, phone, ada):
    service.status, service.retry_after = 503, "600"
    for _ in range(2):
        ada.post("/notices/test/")
        calendar.wait(MINUTE)
    assert len(service.received) == 1
    service.status = 201
    calendar.wait(8 * MINUTE)
    assert len(service.received) == 3


def test_a_host_taken_off_the_list_is_sent_nothing_more(calendar, service, phone, ada, settings):
    settings.PUSH_HOSTS = []
    ada.post("/notices/test/")
    calendar.wait(MINUTE)
    assert service.received == []


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://jmt17.google.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com:443/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browser_makers_hosts_are_allowed(endpoint):
    assert push.is_allowed(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com.stranger.example/a",
        "https://fcm.googleapis.com@stranger.example/a",
        "https://stranger.example\\@fcm.googleapis.com/a",
        "https://stranger.example#.push.apple.com/a",
        "https://stranger.example/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com/a\r\nHost: stranger.example",
        "https://192.0.2.1/a",
        "",
    ],
)
def test_any_other_address_is_refused_before_it_is_stored(ada, endpoint):
    response = ada.post("/notices/devices/", **Subscription(endpoint).fields())
    assert refusal(response) == (422, "unknown_push_host")
    assert not Device.objects.exists()


@pytest.mark.parametrize("field", ["p256dh", "auth"])
@pytest.mark.parametrize("value", ["", "é" * 30, "A" * 87, "A" * 25])
def test_keys_that_cannot_be_used_are_refused(service, ada, field, value):
    fields = {**Subscription(f"https://{service.host}/a").fields(), field: value}
    assert refusal(ada.post("/notices/devices/", **fields)) == (422, "bad_push_keys")


def test_signing_out_stops_that_browsers_pushes_even_after_a_new_password(phone, ada):
    ada.set_password()
    ada.post("/notices/devices/", **phone.fields())
    new = {
        "oldpassword": PASSWORD,
        "password1": "the rope after all",
        "password2": "the rope after all",
    }
    ada.client.post("/accounts/password/change/", new)
    assert Device.objects.count() == 1
    ada.client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_a_browser_that_changes_hands_gets_none_of_its_last_users_notices(
    calendar, service, phone, ada, bo
):
    ada.post("/notices/test/")
    bo.post("/notices/devices/", **phone.fields())
    calendar.work()
    assert (service.received, Device.objects.get().user) == ([], bo.user)
