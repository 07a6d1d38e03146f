import re

import pytest

from games.models import Message
from games.services.lobbies import lobbies, presence
from tests.support.site import classic_game, gather, refusal

pytestmark = pytest.mark.both_databases


def say(person, lobby, **form):
    return person.post(f"/lobbies/{lobby.id}/chat/", **form)


def test_chat_is_kept_from_the_lobby_into_the_game(ada, bo):
    lobby = gather([ada, bo])
    say(ada, lobby, text="  Ready?\r\n Go. ")
    assert "Ada Ready? Go." in bo.read(lobby.get_absolute_url())
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    assert "Ada Ready? Go." in bo.read(game.get_absolute_url())


def test_what_people_type_stays_text(trio, ada, bo):
    game, typed = (
        classic_game(trio),
        "<img src=x> <!--update game * 99--> {{ 7 }} %(seat)s <!--csrf-->",
    )
    say(ada, game.lobby, text=typed)
    assert typed in bo.read(game.url)
    news = bo.ask(f"{game.url}updates/", seat="mustard", game=1, chat=0).text
    assert "&lt;img" in news
    assert "<img" not in news
    assert "<!--update game" not in news


def test_only_new_messages_are_sent(trio, ada, bo):
    game = classic_game(trio)
    for text in ("first words", "second words"):
        say(ada, game.lobby, text=text)
    news = bo.ask(f"{game.url}updates/", seat="mustard", game=1, chat=1).text
    assert "<!--update chat 1 2-->" in news
    assert re.findall(r"(\w+) words", news) == ["second"]


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({"text": "é" * 501}, "too_long"),
        ({"text": " \x00 "}, "empty_message"),
        ({"phrase": "rope"}, "unknown_id"),
    ],
)
def test_a_bad_message_is_refused(ada, form, code):
    assert refusal(say(ada, gather([ada]), **form)) == (422, code)
    assert not Message.objects.exists()


def test_a_message_may_have_five_hundred_characters(ada):
    say(ada, gather([ada]), text="🕵" * 500)
    assert Message.objects.get().text == "🕵" * 500


def test_chat_is_rate_limited_and_a_plain_form_gets_its_text_back(ada, monkeypatch):
    monkeypatch.setattr("core.rate_limits.time", lambda: 0)
    lobby = gather([ada])
    assert [say(ada, lobby, text="hi").status_code for _ in range(11)] == [204] * 10 + [429]
    url = lobby.get_absolute_url()
    page = ada.client.post(
        f"{url}chat/", {"text": "one more"}, headers={"Referer": url}, follow=True
    ).text
    assert "too quickly" in page
    assert 'value="one more"' in page


def test_someone_who_saw_the_envelope_has_only_set_phrases_until_the_end(trio, ada, bo):
    game = classic_game(trio)
    game.accuse(weapon="rope")
    assert refusal(say(ada, game.lobby, text="It was Plum")) == (403, "phrases_only")
    assert 'id="chat-text"' not in ada.page(game.url)
    say(ada, game.lobby, phrase="luck", text="It was Plum")
    assert "Ada Good luck, everyone." in bo.read(game.url)
    assert "It was Plum" not in str(list(Message.objects.values()))
    game.accuse()
    assert say(ada, game.lobby, text="I knew it").status_code == 204


def test_a_wrong_accuser_who_did_not_look_may_talk(trio, ada):
    game = classic_game(trio, sealed=True)
    game.accuse(weapon="rope")
    assert say(ada, game.lobby, text="Bother").status_code == 204


def test_spectators_neither_read_nor_write_the_chat(trio, ada, eve):
    game = classic_game(trio, visibility="public")
    say(ada, game.lobby, text="between us")
    assert refusal(say(eve, game.lobby, text="psst")) == (403, "not_seated")
    assert "between us" not in eve.page(game.url)
    assert "between us" not in eve.ask(f"{game.url}updates/", game=1, chat=0).text


def test_someone_removed_from_a_public_table_loses_its_chat(ada, bo):
    lobby = gather([ada, bo], visibility="public")
    lobbies.remove(lobby_id=lobby.id, host=ada.user, username="Bo")
    say(ada, lobby, text="good riddance")
    assert "riddance" not in bo.page(lobby.get_absolute_url())
    assert "riddance" not in bo.ask(f"/lobbies/{lobby.id}/updates/", chat=0).text


def test_a_player_left_out_of_the_rematch_keeps_only_the_old_chat(trio, ada, bo, cy):
    game = classic_game(trio)
    game.accuse()
    say(bo, game.lobby, text="old news")
    for person in (bo, cy):
        person.post(f"{game.url}rematch/")
    ada.post(f"/lobbies/{game.lobby.id}/leave/")
    assert say(ada, game.lobby, text="not for me").status_code == 204
    lobbies.start(lobby_id=game.lobby.id, host=bo.user)
    say(bo, game.lobby, text="new news")
    assert re.findall(r"(old|new) news", ada.read(game.url)) == ["old"]
    assert refusal(say(ada, game.lobby, text="hello?")) == (404, "not_found")


def test_a_newcomer_to_a_rematch_cannot_read_the_last_games_chat(trio, ada, eve):
    game = classic_game(trio, visibility="public")
    say(ada, game.lobby, text="old news")
    game.accuse()
    ada.post(f"{game.url}rematch/")
    eve.post(f"/lobbies/{game.lobby.id}/join/")
    say(ada, game.lobby, text="new news")
    url = game.lobby.get_absolute_url()
    assert re.findall(r"(old|new) news", ada.read(url)) == ["old", "new"]
    assert re.findall(r"(old|new) news", eve.read(url)) == ["new"]
    again = lobbies.start(lobby_id=game.lobby.id, host=ada.user)
    assert re.findall(r"(old|new) news", eve.read(again.get_absolute_url())) == ["new"]


@pytest.mark.slow
def test_the_table_sees_who_is_connected(trio, ada, bo, eve):
    game = classic_game(trio, visibility="public")

    def connected():
        return re.findall(r'data-here="(\w+)"', eve.page(game.url))

    assert connected() == []
    for person in (ada, bo):
        person.page(game.url)
    assert connected() == ["scarlett", "mustard"]
    presence.mark_disconnected(lobby_id=game.lobby.id, user_id=ada.user.pk)
    assert connected() == ["mustard"]


def test_refused_messages_do_not_pile_up_in_the_session(ada):
    for letter in "abc":
        ada.client.post(f"/lobbies/{letter * 12}/chat/", {"text": f"draft {letter}"})
    assert re.findall(r"draft \w", str(dict(ada.client.session))) == ["draft c"]
