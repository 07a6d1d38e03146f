import pytest

from accounts.models import SitePolicy
from games import rules
from games.models import Actor
from games.rendering import charts
from games.services.play import turns
from tests.support.site import classic_game, words


def test_a_profile_shows_what_was_written_as_text(ada, client):
    ada.edit_profile(display_name="  Ada   Lovelace ", about="<b>Hi</b>\r\nthere", avatar="owl")
    page = client.get("/players/ADA/").text
    assert "<bdi>Ada Lovelace</bdi>" in page
    assert "&lt;b&gt;Hi&lt;/b&gt;\nthere" in page
    assert "#owl" in page


def test_line_ends_count_as_one_character_as_in_the_browser(ada):
    assert ada.edit_profile(about="x\r\n" * 149 + "xx").status_code == 302


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("display_name", "Site Admin", "mistaken for the site"),
        ("about", "x" * 301, "at most 300"),
        ("avatar", "../x", "valid choice"),
        ("time_zone", "Mars/Olympus", "valid choice"),
    ],
)
def test_a_bad_value_is_refused_and_the_rest_stays_in_the_form(ada, field, value, why):
    page = ada.edit_profile(**{"about": "Kept", "display_name": "Kept", field: value}).text
    assert why in page
    assert "Kept" in page
    assert "Kept" not in ada.page("/players/Ada/")


def test_the_browser_guesses_the_time_zone_and_never_overrules_it(ada):
    for zone in ("../../etc/passwd", "Asia/Calcutta", "Europe/Paris"):
        ada.post("/accounts/device/", zone=zone)
    assert 'value="Asia/Calcutta" selected' in ada.page("/accounts/profile/")


def test_the_theme_is_kept_on_the_account(ada):
    ada.post("/accounts/device/", theme="dark")
    ada.post("/accounts/device/", theme='"><')
    assert 'data-theme="dark"' in ada.page("/rules/")


@pytest.mark.slow
def test_totals_count_wins_and_accusations_but_not_stopped_or_running_games(trio, ada, eve):
    classic_game(trio).accuse()
    lost = classic_game(trio)
    lost.accuse(weapon="rope")
    lost.accuse()
    classic_game(trio).accuse(weapon="rope")
    turns.end(game_id=classic_game(trio).id, ending=rules.Ending.ABORTED, actor=Actor.STAFF)
    table = "RecordClassicPlayed2Won1Rightaccusations1Wrongaccusations1"
    assert table in eve.read("/players/Ada/").replace(" ", "")


def test_history_lists_only_what_the_viewer_may_replay_and_can_be_filtered(trio, ada, bo, eve):
    won, lost, private = (classic_game(trio, visibility=v) for v in ("public", "public", "private"))
    lost.accuse(weapon="rope")
    for game in (won, lost, private):
        game.accuse()

    def listed(viewer, **query):
        page = viewer.page("/players/Ada/", **query)
        return [game for game in (won, lost, private) if f"{game.url}replay/" in page]

    assert listed(eve) == [won, lost]
    assert listed(bo) == [won, lost, private]
    assert listed(bo, outcome=" Won") == [won, private]
    assert listed(bo, outcome="lost", pace="live", rated="no") == [lost]
    assert listed(bo, edition="modern") == listed(bo, rated="yes") == []
    assert "valid choice" in bo.page("/players/Ada/", edition="castle")


def test_a_hidden_profile_shows_only_the_name_except_to_its_owner(trio, ada, bo):
    classic_game(trio).accuse()
    ada.edit_profile(about="My story", display_name="Lovelace", profile_hidden="on")
    theirs = bo.read("/players/Ada/")
    assert "is private" in theirs
    assert not any(text in theirs for text in ("My story", "Lovelace", "Played"))
    assert "My story" in ada.read("/players/Ada/")


def test_a_site_that_is_not_open_shows_strangers_no_players(ada, client):
    SitePolicy.objects.create(pk=1, signup="invitation")
    for path in ("/players/Ada/", "/players/Nobody/", "/leaderboard/"):
        assert client.get(path).url.startswith("/accounts/login/")


def test_a_name_with_spaces_and_accents_has_a_working_address(person, client):
    user = person("Zoë O'Neil").user
    assert "Zoë O'Neil" in words(client.get(user.get_absolute_url()).text)


@pytest.mark.parametrize("values", [[1500, 1500], [1500, 1612, 1380], [0] * 30, [3, 0, 1234567]])
def test_a_chart_keeps_its_line_between_its_gridlines(values):
    chart = charts.line(values)
    labels = [int(label) for _, label in chart.lines]
    heights = [float(point.split(",")[1]) for point in chart.points.split()]
    assert labels[0] <= min(values) <= max(values) <= labels[-1]
    assert float(chart.lines[-1][0]) <= min(heights) <= max(heights) <= float(chart.lines[0][0])
    assert heights.index(min(heights)) == values.index(max(values))
