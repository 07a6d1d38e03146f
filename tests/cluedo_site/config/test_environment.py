import stat
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from redis import Redis

from cluedo_site.config import databases, environment, mail_settings, url_settings
from cluedo_site.server.hosts import is_known_host


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("CLUEDO_URL=https://a.example\n", "utf-8"),
        ("# mine\r\n\r\nCLUEDO_URL=https://a.example\r\n", "utf-8-sig"),
        ('  export cluedo_url = "https://a.example"  \r', "utf-8"),
        ("CLUEDO_URL=https://a.example  # the public address\n", "utf-8"),
        ("CLUEDO_URL='https://a.example' # the public address\n", "utf-8"),
    ],
)
def test_an_env_file_is_read_however_it_was_saved(env, tmp_path, text, encoding):
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    environment.read_env_file(tmp_path / ".env")
    assert environment.setting("CLUEDO_URL") == "https://a.example"


def test_a_hash_inside_a_value_is_not_a_comment(env, tmp_path):
    (tmp_path / ".env").write_text('A=one#two\nB="one # two"\nC= # none\nD="x" # not "y"\nE=1\nE=2')
    environment.read_env_file(tmp_path / ".env")
    assert [environment.setting(name) for name in "ABCDE"] == ["one#two", "one # two", "", "x", "2"]


def test_accents_in_the_file_do_not_depend_on_what_the_environment_can_hold(env, tmp_path):
    (tmp_path / ".env").write_bytes("CLUEDO_MAIL_FROM=Café <a@b.example>".encode())
    environment.read_env_file(tmp_path / ".env")
    assert environment.setting("CLUEDO_MAIL_FROM") == "Café <a@b.example>"
    assert "CLUEDO_MAIL_FROM" not in env


def test_a_dollar_or_backslash_in_a_value_is_kept(env, tmp_path):
    (tmp_path / ".env").write_text("A=pa${HOME}ss\nB=C:\\temp\\new\nC='C:\\temp'")
    environment.read_env_file(tmp_path / ".env")
    assert [environment.setting(name) for name in "ABC"] == [
        "pa${HOME}ss",
        r"C:\temp\new",
        r"C:\temp",
    ]


def test_the_environment_beats_the_file(env, tmp_path):
    env["CLUEDO_URL"] = "https://real.example"
    (tmp_path / ".env").write_text("CLUEDO_URL=https://file.example")
    environment.read_env_file(tmp_path / ".env")
    assert url_settings.site_url() == "https://real.example"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"A=1\nCLUEDO_URL: x", "line 2"),
        (b"CLUEDO_URL", "NAME=value"),
        (b"A=caf\xe9", "UTF-8"),
        ("A=1".encode("utf-16"), "UTF-8"),
        (rb'CLUEDO_DATA_DIR="C:\temp"', "no quotes"),
    ],
)
def test_an_unreadable_env_file_names_the_cause(env, tmp_path, raw, cause):
    (tmp_path / ".env").write_bytes(raw)
    with pytest.raises(ImproperlyConfigured, match=cause):
        environment.read_env_file(tmp_path / ".env")


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Cluedo.Example:443/ ", "https://cluedo.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://café.example", "https://xn--caf-dma.example"),
    ],
)
def test_the_sites_address_is_put_as_a_browser_would_put_it(env, typed, origin):
    env["CLUEDO_URL"] = typed
    assert url_settings.site_url() == origin


@pytest.mark.parametrize(
    "typed",
    [
        *("cluedo.example", "https://", "https://a.example/cluedo", "http://a:b", "http://a..b"),
        *("https://my site.example", "https://a.example,b.example", "http://my_pc:8000"),
        *("https://a.example/#top", "https://:sesame@a.example", "http://a.example:0"),
    ],
)
def test_a_wrong_address_names_its_setting(env, typed):
    env["CLUEDO_URL"] = typed
    with pytest.raises(ImproperlyConfigured, match="CLUEDO_URL"):
        url_settings.site_url()


@pytest.mark.parametrize(
    "typed", ["sqlite://", "sqlite://:memory:", "sqlite:////no/such/folder/db"]
)
def test_a_database_that_could_not_keep_a_game_is_refused(env, tmp_path, typed):
    env["DATABASE_URL"] = typed
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        databases.configured(tmp_path)


def test_a_sqlite_file_of_ones_own_is_private_too(env, tmp_path):
    env["DATABASE_URL"] = f"sqlite:///{tmp_path}/mine.db"
    databases.configured(tmp_path)
    assert stat.S_IMODE((tmp_path / "mine.db").stat().st_mode) == 0o600


@pytest.mark.parametrize("typed", ["Cluedo, Inc <a@example.org>", "nobody"])
def test_a_sender_that_mail_would_reject_names_its_setting(env, typed):
    env["CLUEDO_MAIL_FROM"] = typed
    with pytest.raises(ImproperlyConfigured, match="CLUEDO_MAIL_FROM"):
        mail_settings.sender("")


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    (only,) = tmp_path.iterdir()
    assert stat.S_IMODE(only.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("url", "host", "known"),
    [
        ("", "127.0.0.1:8000", True),
        ("", "192.0.2.7:8000", True),
        ("", "[2001:db8::1]", True),
        ("", "stranger.example", False),
        ("https://cluedo.example", "Cluedo.Example", True),
        ("https://cluedo.example", "localhost:8000", True),
        ("https://cluedo.example", "192.0.2.7", False),
        ("https://cluedo.example", "cluedo.example.stranger.example", False),
    ],
)
def test_the_site_answers_only_to_its_own_names(settings, url, host, known):
    settings.CLUEDO_URL = url
    assert is_known_host(host) is known


@pytest.mark.parametrize("machine", ["X", "x.lan", "x.local", "x.example.org."])
def test_a_machine_answers_to_its_name_as_any_home_network_spells_it(
    settings, monkeypatch, machine
):
    settings.CLUEDO_URL = ""
    monkeypatch.setattr("socket.gethostname", lambda: machine)
    assert all(map(is_known_host, [machine, "x:8000", "x.local.", "X.lan", "x.home.arpa"]))
    assert not any(map(is_known_host, ["y.local", "x.stranger.example", "x.lan.stranger.example"]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CLUEDO_URI", "CLUEDO_URL"),
        ("CLUEDO_DATADIR", "CLUEDO_DATA_DIR"),
        ("DATABSE_URL", "DATABASE_URL"),
        ("CLUEDO_REDIS_URL", "REDIS_URL"),
        ("database_url", "DATABASE_URL"),
    ],
)
def test_a_misspelt_name_is_refused(env, typed, meant):
    env[typed] = "x"
    with pytest.raises(ImproperlyConfigured, match=f"{typed} .* {meant}"):
        environment.refuse_misspelt_names()


def test_other_programs_settings_are_let_be_but_a_slip_in_the_file_is_not(env, tmp_path):
    env.update(CLUEDO_PORT="tcp://", CLUEDO_SERVICE_HOST="x", CLUEDO_TOKEN="x", DATABASE_URI="x")
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=x")
    environment.read_env_file(tmp_path / ".env")
    environment.refuse_misspelt_names()
    (tmp_path / ".env").write_text("DATABSE_URL=x")
    environment.read_env_file(tmp_path / ".env")
    with pytest.raises(ImproperlyConfigured, match="Did you mean DATABASE_URL"):
        environment.refuse_misspelt_names()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("postgres://ada:sesame@db:5432", "a database's name"),
        ("postgres://ada:12/sesame=@db/cluedo", "%2F"),
        ("postgres://ada:open#sesame@db/cluedo", "%23"),
        ("sqlite:////x.db?mode=rwc", "no options"),
        ("sqlite://x.db", "must name a file"),
        ("postgres://ada@example.org:open/sesame@db/cluedo", "%2F"),
        ("postgres://ada:sesame%ff@db/cluedo", "%25"),
        ("postgres://ada:sesame@db/cluedo#main", "no #"),
        ("postgres://ada:sesame@db/cluedo?pool=true", "unknown to libpq: pool"),
        ("postgres://ada:sesame@db/cluedo?sslmode", "each option once"),
        ("postgres://ada:sesame@db/cluedo?sslmode=disable&sslmode=require", "each option once"),
        ("postgres://ada:sesame@db/cluedo?host=other", "host twice"),
        ("postgres://ada:sesame@db/cluedo?client_encoding=latin1", "only be utf8"),
        ("postgres://ada:sesame@//run/postgresql/cluedo", "%2Frun"),
    ],
)
def test_a_wrong_database_address_names_the_cause_and_not_the_password(env, tmp_path, typed, cause):
    env["DATABASE_URL"] = typed
    with pytest.raises(ImproperlyConfigured, match=f"DATABASE_URL.*{cause}") as raised:
        databases.configured(tmp_path)
    assert "sesame" not in str(raised.value)


def test_a_database_address_is_read_to_the_letter(env, tmp_path):
    env["DATABASE_URL"] = f"sqlite:///{tmp_path}/a+b é%23.db"
    assert databases.configured(tmp_path)["NAME"] == tmp_path / "a+b é#.db"
    env["DATABASE_URL"] = "postgres://ada:a+b%2Fc@db:5433/cluedo?connect_timeout=9"
    found = databases.configured(tmp_path)
    assert (found["PASSWORD"], found["OPTIONS"]["connect_timeout"]) == ("a+b/c", "9")
    env["DATABASE_URL"] = "postgres://db:5433/cluedo?user=ada@example.org"
    assert databases.configured(tmp_path)["USER"] == "ada@example.org"


def test_a_path_in_the_file_is_the_same_from_any_folder(env, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("CLUEDO_DATA_DIR=kept\nDATABASE_URL=sqlite:///site.db")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    environment.read_env_file(tmp_path / ".env")
    assert environment.data_dir(tmp_path / "usual") == tmp_path / "kept"
    assert databases.configured(tmp_path / "kept")["NAME"] == tmp_path / "site.db"
    env["CLUEDO_DATA_DIR"] = "here"
    assert environment.data_dir(tmp_path / "usual") == tmp_path / "elsewhere/here"


def test_a_home_folder_or_mail_host_that_is_missing_names_its_setting(env, tmp_path):
    env.update(CLUEDO_DATA_DIR="~no-such-person/data", EMAIL_URL="smtp://")
    with pytest.raises(ImproperlyConfigured, match="CLUEDO_DATA_DIR"):
        environment.data_dir(tmp_path)
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL"):
        mail_settings.configured()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_secret_key_survives_an_editor(tmp_path, encoding):
    key = environment.secret_key(tmp_path)
    (tmp_path / "secret-key").write_bytes(f"{key}\r\n".encode(encoding))
    assert environment.secret_key(tmp_path) == key


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        ("postgres://u@%2Frun%2Fpostgresql/db", "/run/postgresql"),
        (f"postgres://u@%2FUsers%2F{'A' * 70}:5433/db", f"/Users/{'A' * 70}"),
        ("postgres://u@/db?host=/run/postgresql", "/run/postgresql"),
        ("postgres://u:[@x]@[::1]:5433/db", "::1"),
    ],
)
def test_a_databases_host_may_be_a_socket_or_an_ipv6_address(env, tmp_path, typed, host):
    env["DATABASE_URL"] = typed
    found = databases.configured(tmp_path)
    assert (found["USER"], found["HOST"], found["NAME"]) == ("u", host, "db")


def test_redis_gets_its_password_to_the_letter(env):
    env["REDIS_URL"] = "redis://:[ü@a+b%2F@cache:6380/3"
    found = Redis.from_url(url_settings.redis_url()).get_connection_kwargs()
    assert [found[part] for part in ("password", "host", "db")] == ["[ü@a+b/", "cache", 3]
    env["REDIS_URL"] = "unix:///run/redis.sock?db=2"
    assert url_settings.redis_url() == env["REDIS_URL"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("redis://cache/cluedo", "database's number"),
        ("redis://cache/1/2", "database's number"),
        ("redis://cache/1?db=2", "db twice"),
        ("redis://:one@cache?password=two", "password twice"),
        ("redis://cache/1?ssl_cert_reqs=", "each option once"),
        ("redis://cache/1#x", "no #"),
        ("unix://run/redis.sock", "name a socket"),
    ],
)
def test_a_part_of_the_redis_address_that_would_be_dropped_is_refused(env, typed, cause):
    env["REDIS_URL"] = typed
    with pytest.raises(ImproperlyConfigured, match=f"REDIS_URL.*{cause}"):
        url_settings.redis_url()


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("EMAIL_HOST", "Use EMAIL_URL"),
        ("SMTP_PASSWORD", "Use EMAIL_URL"),
        ("DEFAULT_FROM_EMAIL", "Use CLUEDO_MAIL_FROM"),
        ("DJANGO_ALLOWED_HOSTS", "Use CLUEDO_URL"),
        ("PGSSLMODE", "Use DATABASE_URL"),
        ("TIME_ZONE", "Remove it"),
        ("CLUEDO_PORT", "Remove it"),
        ("CLUEDO_ENV_FILE", "in the environment"),
    ],
)
def test_a_line_of_the_file_that_would_do_nothing_is_refused(env, tmp_path, name, advice):
    (tmp_path / ".env").write_text(f"POSTGRES_PASSWORD=x\nCLUEDO_URL=x\n{name}=x")
    environment.read_env_file(tmp_path / ".env")
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{advice}"):
        environment.refuse_unread_names()


def test_in_the_environment_only_djangos_mail_settings_are_refused(env):
    env.update(DEBUG="1", SECRET_KEY="x", PGPASSWORD="x", EMAIL_ADDRESS="x", EMAIL_HOST="")
    environment.refuse_unread_names()
    env["EMAIL_HOST"] = "mail.example"
    with pytest.raises(ImproperlyConfigured, match=r"EMAIL_HOST .* EMAIL_URL"):
        environment.refuse_unread_names()


def test_a_push_host_may_be_written_with_its_usual_port(env):
    env["CLUEDO_PUSH_HOSTS"] = "Push.Example:443, *.b.example:8443"
    assert environment.push_hosts() == ["push.example", "*.b.example:8443"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [(r"\\nas\new", r"\\nas\new"), (r"'C:\new'", r"C:\new"), (r"'\\nas\'s'", r"\nas's")],
)
def test_backslashes_are_read_as_the_docs_say(env, tmp_path, typed, read):
    (tmp_path / ".env").write_text(f"CLUEDO_DATA_DIR={typed}")
    environment.read_env_file(tmp_path / ".env")
    assert environment.setting("CLUEDO_DATA_DIR") == read


def test_postgresql_without_its_client_library_is_refused_by_name(env, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "sqlite" in databases.configured(tmp_path)["ENGINE"]
    env["DATABASE_URL"] = "postgres://localhost/cluedo"
    with pytest.raises(ImproperlyConfigured, match="libpq, is not installed"):
        databases.configured(tmp_path)
