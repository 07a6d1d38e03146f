import gzip
import json
import stat
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, models
from django.test.utils import isolate_apps
from django.utils import timezone

from accounts.models import User
from accounts.services import users
from cluedo_site.operations import worker
from cluedo_site.operations.backups import archive, rows
from games.models import Game, ProcessHeartbeat
from games.services.clocks import expiry
from games.services.lobbies import audience
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import classic_game, everything_stored
from tests.support.tournaments import Cup, win

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


def run(*arguments):
    call_command(*map(str, arguments), stdout=StringIO())


def contents(path):
    tables = {}
    for table, some in archive.read(path):
        named = [dict(zip(table.columns, row, strict=True)) for row in some]
        tables.setdefault(table.table, []).extend(named)
    return tables


def empty_the_site():
    call_command("flush", interactive=False, verbosity=0)


def rewrite(path, change=lambda table, some: (table, some), **header):
    """Change a backup, and give it a right checksum."""
    tables = [changed for part in archive.read(path) if (changed := change(*part))]
    archive.write(path, replace(archive.verify(path), **header), tables)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture
def game(trio):
    return classic_game(trio, turn_seconds=600, on_timeout="skip")


@pytest.fixture
def backup(game, tmp_path):
    run("backup", tmp_path / "site.backup")
    return tmp_path / "site.backup"


def test_a_backup_is_private_and_has_every_table_and_column(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    saved = {table.table: set(table.columns) for table, _some in archive.read(backup)}
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        names = set(connection.introspection.table_names(cursor)) - {"django_migrations"}
        assert saved == {name: {c.name for c in describe(cursor, name)} for name in names}
    assert [row["username"] for row in contents(backup)["accounts_user"]] == ["Ada", "Bo", "Cy"]


@pytest.mark.slow
def test_a_move_made_during_a_backup_goes_through_and_is_wholly_left_out(
    game, tmp_path, monkeypatch
):
    select, before = rows.select, game.row

    def move():
        try:
            game.do("move", to="lounge")
        finally:
            connection.close()

    def select_after_a_move(model):
        if model._meta.db_table == "games_game":
            with ThreadPoolExecutor() as other:
                other.submit(move).result()
        return select(model)

    monkeypatch.setattr(rows, "select", select_after_a_move)
    run("backup", tmp_path / "site.backup")
    saved = contents(tmp_path / "site.backup")
    assert game.version == before.version + 1
    assert saved["games_game"][0]["version"] == before.version
    assert len(saved["games_event"]) == before.event_count


@pytest.mark.slow
def test_only_an_older_backup_is_overwritten_and_only_when_asked(backup, tmp_path, eve):
    old, other = backup.read_bytes(), tmp_path / "letter.txt"
    other.write_text("Dear Ada")
    with pytest.raises(CommandError, match="exists already"):
        run("backup", backup)
    with pytest.raises(CommandError, match="is not a backup"):
        run("backup", other, "--overwrite")
    with pytest.raises(CommandError, match="cannot be written"):
        run("backup", tmp_path / "nowhere" / "site.backup")
    assert (backup.read_bytes(), other.read_text()) == (old, "Dear Ada")
    run("backup", backup, "--overwrite")
    assert len(contents(backup)["accounts_user"]) == 4
    assert {path.name for path in tmp_path.iterdir()} == {"data", "letter.txt", "site.backup"}


@pytest.mark.slow
def test_a_site_is_not_overwritten(backup, game):
    game.do("move", to="lounge")
    before = everything_stored()
    with pytest.raises(CommandError, match="There is a site here already"):
        run("restore", backup)
    assert everything_stored() == before


def unzipped(file):
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(file)


@pytest.mark.slow
def test_a_file_that_is_cut_changed_or_foreign_is_refused(backup, tmp_path):
    whole, path = backup.read_bytes(), tmp_path / "other"
    text = gzip.decompress(whole)
    lines = text.splitlines(keepends=True)
    # The first ten bytes are gzip's own, and most of them mean nothing.
    places = [*range(10, len(whole) - 9, 97), *range(len(whole) - 8, len(whole))]
    damaged = [
        *(whole[:end] for end in places),
        *(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :] for at in places),
        whole + whole,
        whole + b"more",
        gzip.compress(text.replace(b'"Ada"', b'"Eve"')),
        gzip.compress(b"".join(lines[:-1])),
        gzip.compress(b"".join(lines[:20] + lines[21:])),
    ]
    # Now and then a flipped bit only spells the same text another way.
    damaged = [file for file in damaged if unzipped(file) != text]
    foreign = [b"", text, b"SQLite format 3\0" + bytes(99), gzip.compress(b'{"format":1}\n')]
    empty_the_site()
    for files, message in ((damaged, "is damaged|is not a file as"), (foreign, "is not a file as")):
        for file in files:
            path.write_bytes(file)
            with pytest.raises(CommandError, match=message):
                run("restore", path)
    for unreadable in (tmp_path / "missing", tmp_path):
        with pytest.raises(CommandError, match="cannot be read"):
            run("restore", unreadable)
    assert not User.objects.exists()


@pytest.mark.slow
def test_a_backup_from_a_newer_release_is_refused(backup, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(archive, "FORMAT", archive.FORMAT + 1)
        run("backup", tmp_path / "later.backup")
    rewrite(backup, migrations=[*archive.verify(backup).migrations, ["games", "9999_time_travel"]])
    empty_the_site()
    for path in (backup, tmp_path / "later.backup"):
        with pytest.raises(CommandError, match="is from a newer release"):
            run("restore", path)


@pytest.mark.slow
def test_another_key_in_the_environment_is_refused(backup, monkeypatch):
    empty_the_site()
    monkeypatch.setenv("CLUEDO_SECRET_KEY", "another key")
    with pytest.raises(CommandError, match=r"CLUEDO_SECRET_KEY is not.*Unset it"):
        run("restore", backup)
    assert not User.objects.exists()


@pytest.mark.slow
def test_an_empty_site_that_is_running_is_refused(backup, monkeypatch):
    empty_the_site()
    ProcessHeartbeat.objects.create(at=timezone.now())
    monkeypatch.setattr(
        "time.sleep", lambda _seconds: ProcessHeartbeat.objects.update(at=timezone.now())
    )
    with pytest.raises(CommandError, match="The site is running"):
        run("restore", backup)


@isolate_apps("games")
def test_every_type_of_column_comes_back_exactly():
    class Sample(models.Model):  # noqa: DJ008
        binary = models.BinaryField(null=True)
        moment = models.DateTimeField(null=True)
        day = models.DateField(null=True)
        hour = models.TimeField(null=True)
        length = models.DurationField(null=True)
        price = models.DecimalField(max_digits=9, decimal_places=3, null=True)
        uuid = models.UUIDField(null=True)
        address = models.GenericIPAddressField(null=True)
        real = models.FloatField(null=True)
        large = models.BigIntegerField(null=True)
        truth = models.BooleanField(null=True)
        json = models.JSONField(null=True)
        text = models.TextField()

        class Meta:
            app_label = "games"

    with connection.schema_editor() as editor:
        editor.create_model(Sample)
    try:
        Sample.objects.create(
            binary=bytes(range(256)),
            moment=datetime(2026, 3, 29, 1, 30, 0, 999_999, UTC),
            day=date(2028, 2, 29),
            hour=time(23, 59, 59, 1),
            length=timedelta(days=-1, microseconds=1),
            price=Decimal("0.125"),
            uuid=uuid4(),
            address="2001:db8::1",
            real=25 / 3,
            large=2**63 - 1,
            truth=False,
            json={"é": [0.1, None, "\\N\t"]},
            text='\\N\t\r\n\u2028 %s "Zoë" 🔍',
        )
        Sample.objects.create(json=models.Value(None, models.JSONField()))
        Sample.objects.create()
        before, saved = list(Sample.objects.order_by("pk").values()), list(rows.select(Sample))
        Sample.objects.all().delete()
        rows.insert(Sample, rows.columns(Sample), json.loads(json.dumps(saved)))
        assert list(Sample.objects.order_by("pk").values()) == before
        assert Sample.objects.filter(json__isnull=True).get().pk == before[2]["id"]
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Sample)


@pytest.mark.slow
def test_a_restore_that_fails_late_leaves_the_site_empty_and_its_key_alone(backup, folder):
    def without_users(table, some):
        return table, [] if table.table == "accounts_user" else some

    rewrite(backup, without_users, secret_key="another key")
    empty_the_site()
    with pytest.raises(CommandError, match="is damaged"):
        run("restore", backup)
    assert not any(everything_stored().values())
    assert list(folder.iterdir()) == []


@pytest.mark.slow
def test_a_restore_gives_back_the_lost_time_and_gives_no_id_twice(
    game, tmp_path, time_machine, settings, folder
):
    gone = users.create_user(name="Gone").pk
    User.objects.filter(pk=gone).delete()
    ProcessHeartbeat.objects.create(pk=1, at=timezone.now())
    before, left = everything_stored(), game.row.deadline - ProcessHeartbeat.objects.get().at
    run("backup", tmp_path / "site.backup")
    empty_the_site()
    key, settings.SECRET_KEY = settings.SECRET_KEY, "the empty site’s key"
    time_machine.move_to(timezone.now() + timedelta(days=40), tick=False)
    run("restore", tmp_path / "site.backup")
    assert everything_stored() == before
    assert [path.read_text() for path in sorted(folder.iterdir())] == [key, settings.SECRET_KEY]
    assert users.create_user(name="New").pk == gone + 1
    worker.prepare(serving=True, working=True)
    assert expiry.fire_due() == 1
    after = Game.objects.get()
    assert after.version == before["Game"][0]["version"]
    assert (after.deadline - timezone.now()).total_seconds() == pytest.approx(
        left.total_seconds(), abs=0.01
    )


@pytest.mark.slow
def test_a_shared_device_its_audience_and_a_tournament_go_on_after_a_restore(
    trio, ada, bo, eve, tmp_path
):
    game = classic_game([ada, *sharers_of(ada, "Maya"), bo])
    audience.join(lobby_id=game.lobby.id, user=eve.user, code=game.lobby.code)
    eve.post(f"{game.url}notes/", cell="plum:white", pen="maybe")
    eve.post(f"{game.url}guess/", suspect="plum", weapon="wrench", room="study")
    tablet, cup = Tablet(ada, game), Cup(eve, trio, round_count=1)
    tablet.lift("mustard")
    (table,) = cup.start()
    before = everything_stored()
    assert all(before[model] for model in ("AudienceMember", "Guess", "Note"))
    run("backup", tmp_path / "site.backup")
    empty_the_site()
    run("restore", tmp_path / "site.backup")
    assert everything_stored() == before
    assert tablet.showing == "mustard"
    game.accuse()
    assert "You guessed right!" in eve.read(game.url)
    win(table, bo)
    assert (cup.described()["status"], cup.points()["Bo"]) == ("finished", 10)


def test_a_key_that_is_not_the_sites_is_not_backed_up(game, tmp_path, settings, person):
    settings.SECRET_KEY = "made in another data folder"
    with pytest.raises(CommandError, match="The secret key is not the one"):
        run("backup", tmp_path / "site.backup")
    assert not (tmp_path / "site.backup").exists()
    person("Newcomer")
    run("backup", tmp_path / "site.backup")
    assert archive.verify(tmp_path / "site.backup").secret_key == settings.SECRET_KEY
