import os
import time
from pathlib import Path

import pytest

from tests.chat.scene import buttons_of, open_scene
from whosang.chat.upkeep import WEEK, LibraryUpkeep
from whosang.ingest.additions import changing, open_additions
from whosang.ingest.download import files_of
from whosang.ingest.draft import record, replacing
from whosang.ingest.install import refresh_library
from whosang.library.facts import load_facts


async def test_a_new_library_is_taken_up_without_breaking_a_round(settings, scene):
    upkeep = LibraryUpkeep(scene.bot)
    round_ = await scene.say("!whosang 2")
    with open_additions(settings) as additions, changing(additions):
        additions.execute("INSERT INTO blocks VALUES ('', 'Madonna')")
    refresh_library(settings)
    await upkeep.watch()
    library = scene.bot.library
    assert all(song.blocked for song in library.artists["madonna"].songs)
    await scene.ben.click(round_, custom_id=buttons_of(round_)[0]["custom_id"])
    assert await scene.bot.store.db.value("SELECT count(*) FROM guesses") == 1

    await upkeep.watch()
    settings.library_path.unlink()
    settings.library_path.write_bytes(b"rot" * 1000)
    await upkeep.watch()
    assert scene.bot.library is library


async def test_nothing_is_downloaded_for_the_built_in_library(scene, caplog):
    caplog.set_level("INFO")
    await LibraryUpkeep(scene.bot).update()
    assert "Weekly" not in caplog.text


@pytest.mark.parametrize(("days_ago", "listed", "logged"), [(6, True, ""), (8, True, "up to date"), (8, False, "no ")])
async def test_the_update_runs_once_a_week(settings, caplog, days_ago, listed, logged):
    caplog.set_level("INFO", "whosang.chat.upkeep")
    with replacing(settings.library_path) as db:  # the built-in facts, passed off as a download
        load_facts().backup(db)
        db.execute("INSERT INTO chart SELECT week, 2, song_id FROM chart LIMIT 1")
        record(db, source_lyrics=0)
    if listed:
        (folder := Path(settings.mirror, files_of("charts")[0].repository, "main")).mkdir(parents=True)
        (folder / "valid_dates.json").write_text('["2026-01-03"]')
    (stamp := settings.home / "last-update").touch()
    os.utime(stamp, (time.time() - days_ago * WEEK / 7,) * 2)
    async with open_scene(settings, None) as scene:
        upkeep = LibraryUpkeep(scene.bot)
        await upkeep.update()
        await upkeep.update()
    updates = [message for message in caplog.messages if message.startswith("Weekly")]
    assert len(updates) == bool(logged) and logged in "".join(updates)
    assert (stamp.stat().st_mtime > time.time() - 600) == (logged == "up to date")
