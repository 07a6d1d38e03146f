"""A settings page that has been open a while changes only what its user changed."""

from datetime import time
from html.parser import HTMLParser

import pytest

from accounts.notifications import preferences
from accounts.services import policy
from games.models import SleepingHours
from tests.support.site import words


class OpenForm(HTMLParser):
    """The values that a browser would send for the page's settings form."""

    def __init__(self, person, path, page=None):
        super().__init__()
        self.person, self.path, self.values = person, path, {}
        self._inside, self._field = False, None
        self.feed(page or person.page(path))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._inside = given.get("autocomplete") == "off"
        elif not self._inside or "disabled" in given:
            return
        elif tag == "input" and (given["type"] not in ("checkbox", "radio") or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" * (given["type"] == "checkbox"))
        elif tag in ("select", "textarea"):
            self._field = (tag, given["name"])
        elif tag == "option" and "selected" in given:
            self.values[self._field[1]] = given["value"]

    def handle_data(self, data):
        if self._field and self._field[0] == "textarea":
            self.values[self._field[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self._field = None if tag in ("select", "textarea") else self._field

    def save(self, **changes):
        sent = {name: value for name, value in (self.values | changes).items() if value is not None}
        return self.person.client.post(self.path, sent)


def test_an_announcement_leaves_sign_up_and_the_word_list_as_others_set_them(olive, max_, meg):
    stale = OpenForm(max_, "/moderation/site/")
    OpenForm(olive, "/moderation/site/").save(signup="closed")
    OpenForm(meg, "/moderation/site/").save(words="dolt\r\nninny")
    assert stale.save(announcement="Back at six").status_code == 302
    now = policy.current()
    assert (now.announcement, now.signup, now.words) == ("Back at six", "closed", "dolt\nninny")
    assert (now.privacy, now.conduct) == ("", "")


def test_text_that_two_changed_is_shown_before_it_is_replaced(max_, meg):
    stale = OpenForm(max_, "/moderation/site/")
    OpenForm(meg, "/moderation/site/").save(words="ninny")
    asked = stale.save(words="dolt", announcement="Hello")
    assert "It now says: ninny" in words(asked.text)
    assert policy.current().words == "ninny"
    OpenForm(max_, "/moderation/site/", asked.text).save(words="dolt\nninny")
    assert (policy.current().words, policy.current().announcement) == ("dolt\nninny", "Hello")


@pytest.mark.slow
def test_a_profile_keeps_what_another_device_or_a_moderator_changed(ada, max_):
    ada.edit_profile(about="Buy my spam", time_zone="UTC", avatar="owl")
    stale = OpenForm(ada, "/accounts/profile/")
    OpenForm(ada, "/accounts/profile/").save(profile_hidden="on", time_zone="Asia/Tokyo")
    max_.sanction(ada, "profile_reset")
    stale.save(avatar="rose")
    ada.user.refresh_from_db()
    kept = (ada.user.avatar, ada.user.about, ada.user.profile_hidden, ada.user.time_zone)
    assert kept == ("rose", "", True, "Asia/Tokyo")


def test_notice_settings_keep_an_unsubscription_and_other_choices(with_mail, ada):
    stale = OpenForm(ada, "/notices/settings/")
    other = {"push:move": None, "quiet_from": "22:00", "quiet_until": "07:00"}
    OpenForm(ada, "/notices/settings/").save(**other)
    preferences.unsubscribe(user=ada.user)
    stale.save(**{"push:end": None})
    chosen = preferences.preferences_for(ada.user.pk)
    assert (chosen.unsubscribed, chosen.quiet_from) == (True, time(22))
    assert sorted(chosen.turned_off) == ["push:end", "push:move"]


def test_sleeping_hours_are_not_emptied_by_a_page_from_before_them(ada):
    stale = OpenForm(ada, "/accounts/time-off/")
    ada.sleeps("23:00", "07:00")
    stale.save(do="sleep")
    assert SleepingHours.objects.get().start == time(23)


def test_too_long_a_profile_is_a_422_and_is_kept_in_its_box(ada):
    response = ada.edit_profile(about="x" * 301)
    assert (response.status_code, "x" * 301 in response.text) == (422, True)
