"""The file: durability, formats, and what happens when it cannot be used."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.store.table import SERVER, Table
from whosang.games.referee import Referee
from whosang.store import Store, StoreError, database
from whosang.store.backup import back_up, restore

FIRST_FORMAT = Path(__file__).parent / "format-1.db"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@pytest.fixture
def stored(settings):
    """The players' database, holding what the first format's fixture holds."""
    settings.home.mkdir()
    settings.guesses_path.write_bytes(FIRST_FORMAT.read_bytes())
    return settings.guesses_path


async def test_a_guess_is_synced_before_it_is_confirmed(table):
    match = await table.open()
    await table.referee.pick(match, 1, 2, "two", 0)
    with closing(sqlite3.connect(table.store.db.path)) as other:
        assert other.execute("SELECT player, answer FROM guesses").fetchall() == [(2, "A")]
    assert list(await table.store.db._writer.execute_fetchall("PRAGMA synchronous")) == [(2,)]


async def test_one_bad_write_does_not_fail_its_batch(table):
    good, bad = ("INSERT INTO meta VALUES (?, 'v')", ("a",)), ("INSERT INTO meta VALUES (?, NULL)", ("b",))
    outcomes = await asyncio.gather(table.store.db.write(good), table.store.db.write(bad), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), sqlite3.IntegrityError]
    assert await table.store.db.read("SELECT key FROM meta") == [("a",)]


async def test_on_a_full_disk_a_guess_is_refused_and_can_be_made_again(table):
    match = await table.open()
    await table.store.db._writer.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full disk"):
        await table.referee.pick(match, 1, 1, "x" * 20_000, 0)
    assert match.round.closes_at == match.round.deadline
    await table.store.db._writer.execute_fetchall("PRAGMA max_page_count = 100000")
    await table.referee.pick(match, 1, 1, "x" * 20_000, 0)
    await table.referee.end(match)
    assert (await table.store.scores.board(SERVER, "all", "all", 0, 1)).own == (1, 1, "x" * 20_000, 100)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database at all" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: run_sql(path, "PRAGMA application_id = 5"), "not a WhoSang"),
    ],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_alone(stored, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(StoreError, match=message) as refusal:
        await Store.open(stored)
    assert str(stored) in str(refusal.value)
    assert stored.read_bytes() == before


async def test_a_locked_file_says_so(stored, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    with closing(sqlite3.connect(stored)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked by another program"):
            await Store.open(stored)


async def test_two_bots_cannot_share_a_file(table):
    with pytest.raises(StoreError, match="in use"):
        await Store.open(table.store.db.path)


async def test_the_first_format_opens_whole(stored):
    table = Table(await Store.open(stored))
    try:
        assert await table.points() == {1: 200, 2: 100}
        assert table.store.servers.preferences(SERVER).prefix == "?"
        assert await table.store.dailies.streak(2, "2027-01-06") == 1
        referee = Referee(table.store, lambda: table.now)
        await referee.restore()
        [match] = referee.matches.values()
        await referee.end(match)
        assert await table.points() == {1: 200, 2: 100, 3: 100}
        await table.assert_totals_equal_a_recount()
    finally:
        await table.store.close()


async def test_a_migration_that_fails_changes_nothing(stored, tmp_path, monkeypatch):
    (tmp_path / "next.sql").write_text("DELETE FROM totals; CREATE TABLE extra (x); SELECT * FROM missing")
    with monkeypatch.context() as patched, pytest.raises(sqlite3.OperationalError):
        patched.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, tmp_path / "next.sql"])
        await Store.open(stored)
    table = Table(await Store.open(stored))
    assert await table.points() == {1: 200, 2: 100}
    await table.store.close()


def whosang(*arguments):
    return subprocess.run([sys.executable, "-m", "whosang", *arguments], capture_output=True, text=True)


async def test_a_backup_of_a_running_bot_restores(table, settings):
    await table.play({1: 0, 2: 1})
    assert "Saved 2 guesses" in whosang("backup", "copy.sqlite").stdout
    assert "exists already" in whosang("backup", "copy.sqlite").stderr
    assert "Stop that one first" in whosang("restore", "copy.sqlite").stderr
    await table.play({1: 0, 2: 0})
    await table.store.close()
    assert "Restored 2 guesses" in whosang("restore", "copy.sqlite").stdout
    [replaced] = settings.home.glob("guesses-replaced-*.sqlite")
    for path, expected in ((settings.guesses_path, {1: 100}), (replaced, {1: 200, 2: 100})):
        table.store = await Store.open(path)
        assert await table.points() == expected
        await table.store.close()


def test_a_bad_backup_is_not_restored(stored, tmp_path):
    (tmp_path / "bad").write_bytes(b"junk" * 999)
    with pytest.raises(StoreError, match="damaged"):
        restore(tmp_path / "bad", stored)
    assert back_up(stored, tmp_path / "good") == 5
