import pytest

from games.models import Lobby
from tests.support.site import classic_game, gather, refusal, scan, words


@pytest.fixture
def tables(trio, ada, bo, cy):
    return [
        gather([ada], "classic", visibility="public"),
        gather(trio, "modern", visibility="public", rated=True),
        gather([cy, bo], "modern", visibility="public", pace="async", turn_seconds=86400),
        gather([bo]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, [0, 1, 2]),
        ({"edition": "Modern "}, [1, 2]),
        ({"pace": "async"}, [2]),
        ({"free_seats": 4}, [0, 2]),
        ({"rated": "yes"}, [1]),
        ({"edition": "classic", "pace": "async"}, []),
    ],
)
def test_the_page_its_updates_and_the_api_filter_alike(tables, eve, query, expected):
    answers = [
        eve.page("/lobbies/", **query),
        eve.ask("/lobbies/updates/", **query).text,
        eve.api("lobbies?" + "&".join(f"{k}={v}" for k, v in query.items())).text,
    ]
    for text in answers:
        assert [n for n, lobby in enumerate(tables) if lobby.id in text] == expected
    assert not any(lobby.code in answers[2] for lobby in tables)


@pytest.mark.slow
def test_a_quick_match_takes_the_fullest_table_that_fits_and_has_its_host(tables, ada, eve, person):
    assert eve.client.post("/lobbies/quick/").url == tables[2].get_absolute_url()
    ada.page("/")
    assert person("Dee").client.post("/lobbies/quick/").url == tables[1].get_absolute_url()
    classic = person("Flo").client.post("/lobbies/quick/", {"edition": "classic"})
    assert classic.url == tables[0].get_absolute_url()


def test_a_quick_match_opens_a_table_that_the_next_person_finds(ada, bo):
    wanted = {"edition": "modern", "pace": "async", "rated": "yes"}
    assert len({p.client.post("/lobbies/quick/", wanted).url for p in (ada, ada, bo)}) == 1
    lobby = Lobby.objects.get()
    assert (lobby.edition, lobby.pace, lobby.rated, lobby.public) == ("modern", "async", True, True)
    assert (lobby.on_timeout, lobby.members.count()) == ("skip", 2)
    assert ada.notices() == ["joined"]


@pytest.mark.slow
def test_a_table_shows_all_its_rules_before_one_joins(tables, eve, client):
    rules = "Over days, 1 day a turn. When time is up, the others may skip your turn. Two dice."
    assert rules in eve.read(tables[2].get_absolute_url())
    assert rules in words(client.get(f"/join/{tables[2].code}/").text)


def test_the_qr_code_is_the_invitation_link_and_only_for_members(tables, ada, eve):
    lobby = tables[0]
    assert scan(ada.page(lobby.get_absolute_url())) == f"http://testserver/join/{lobby.code}/"
    assert 'class="qr"' not in eve.page(lobby.get_absolute_url())


def test_the_api_pages_through_open_lobbies_and_my_games(tables, trio, ada, bo):
    first = ada.api("lobbies?limit=2").json()
    rest = ada.api(f"lobbies?limit=2&offset={first['next_offset']}").json()
    assert [lobby["id"] for lobby in first["items"] + rest["items"]] == [
        t.id for t in tables[2::-1]
    ]
    assert (first["count"], rest["next_offset"]) == (3, None)
    finished, running = classic_game(trio), classic_game(trio)
    finished.accuse()

    def ids(person, query=""):
        return [game["id"] for game in person.api(f"games?{query}").json()["items"]]

    assert ids(ada) == [running.id, finished.id]
    assert ids(ada, "status=finished") == [finished.id]
    assert (ids(ada, "status=Waiting"), ids(bo, "status=waiting")) == ([running.id], [])


@pytest.mark.parametrize(
    "path",
    [
        "lobbies?limit=0",
        "lobbies?limit=101",
        "lobbies?edition=x",
        "games?offset=-1",
        "games?status=x",
    ],
)
def test_a_bad_query_names_its_field(ada, path):
    response = ada.api(path)
    assert refusal(response)[0] == 422
    assert response.json()["message"].endswith(f": {path.split('?')[1].split('=')[0]}.")
