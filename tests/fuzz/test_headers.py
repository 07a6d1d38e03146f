"""Spoil the headers and raw bytes of requests, and send them to the site's ASGI application."""

from collections import Counter

import pytest

from tests.support.asgi import status_of
from tests.support.site import classic_game

from . import values

CSRF = b"a" * 32
FORM = b"application/x-www-form-urlencoded"
MULTIPART = b'--Edge\r\nContent-Disposition: form-data; name="text"\r\n\r\nHello\r\n--Edge--\r\n'
# These hold half a surrogate pair in two of the character sets below.
QUERY = b"name=A%2B2AA-%5Cud800"
CHARSETS = [b"utf-7", b"utf-16", b"hex", b"rot13", b"idna", b"undefined", b"unicode_escape", b"no"]
PARAMETERS = [b"; charset=%s", b"; charset*=%s''%%41", b"; name*=%s''%%41"]
# Each with the start of a value that would be read.
HEADERS = {
    "host": b"testserver",
    "origin": b"http://",
    "referer": b"http://testserver/",
    "cookie": b"cluedo_session=",
    "authorization": b"Bearer ",
    "content-type": b"multipart/form-data; boundary=",
    "content-length": b"",
    "accept": b"text/html;q=",
    "accept-language": b"en;q=",
    "accept-encoding": b"gzip",
    "user-agent": b"Firefox",
    "x-csrftoken": b"",
    "x-forwarded-for": b"",
    "x-requested-with": b"",
    "hx-request": b"",
    "if-modified-since": b"Mon, 01 Jan ",
    "if-none-match": b"W/",
    "range": b"bytes=0-",
}


def working_requests(ada, game):
    csrf = {"cookie": b"cluedo_csrf=" + CSRF, "x-csrftoken": CSRF, "host": b"testserver"}
    session = f"; cluedo_session={ada.client.cookies['cluedo_session'].value}".encode()
    page = {**csrf, "cookie": csrf["cookie"] + session}
    call = {"host": b"testserver", "authorization": f"Bearer {ada.token}".encode()}
    notes, multipart = f"{game.url}notes/text/", b"multipart/form-data; boundary=Edge"
    login = b"login=Ada&password=a+candlestick,+surely"
    return [
        ("GET", "/players/", page, b""),
        ("GET", "/static/js/live/page.js", page, b""),
        ("POST", notes, {**page, "content-type": FORM}, b"text=Hello"),
        ("POST", notes, {**page, "content-type": multipart}, MULTIPART),
        ("POST", "/accounts/login/", {**csrf, "content-type": FORM}, login),
        ("POST", f"/api/v1{game.url}answering", call, b'{"automatic": true}'),
    ]


def spoilt(request, chance):
    method, path, headers, body = request
    usual = {"method": method, "path": path, "query": QUERY, "headers": headers, "body": body}
    for name, start in HEADERS.items():
        value = values.text(chance).encode(errors="surrogatepass")
        # The server's parser lets neither of these into a header.
        value = value.translate(None, b"\r\n")
        yield {**usual, "headers": {**headers, name: chance.choice([start, b""]) + value}}
    for charset in CHARSETS:
        parameter = chance.choice([PARAMETERS[0], *PARAMETERS]) % charset
        kind = headers.get("content-type", b"text/plain") + parameter
        yield {**usual, "headers": {**headers, "content-type": kind}}
        yield {**usual, "body": body.replace(b'"text"', b'"text"' + parameter)}
    for _ in range(4):
        yield {**usual, "body": values.spoilt_bytes(body, chance)}
        yield {**usual, "query": values.spoilt_bytes(usual["query"], chance)}
        yield {**usual, "path": values.spoilt_bytes(path.encode(), chance).decode(errors="replace")}
    yield {**usual, "method": chance.choice(["HEAD", "OPTIONS", "PUT", "TRACE", "BREW"])}
    yield {**usual, "query": b"a=1&" * 2000}


@pytest.mark.release
def test_no_header_or_stray_byte_breaks_the_site(
    transactional_db, settings, trio, ada, chance, rounds, faults
):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    ada.set_password()
    statuses = Counter()
    for request in working_requests(ada, classic_game(trio)) * rounds:
        assert status_of(*request) in (200, 302)
        for sent in spoilt(request, chance):
            odd = {name: v for name, v in sent["headers"].items() if v != request[2].get(name)}
            with faults.sending({**sent, "headers": odd}):
                statuses[status := status_of(**sent)] += 1
                assert status < 500
    faults.must_be_none()
    assert statuses[200] + statuses[302] > statuses.total() / 3
