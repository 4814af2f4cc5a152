import json
import sqlite3
from pathlib import Path

import openpyxl
import pytest

from tests.ingest.upstream import PACK, PACK_HEADING, SONGS, invented_lyrics, write_csv
from whosang.errors import WhoSangError
from whosang.ingest import packs
from whosang.ingest.overlay import pack_song_id
from whosang.library import Library, song_id
from whosang.library.search import find_song

EXPECTED = {
    ("Paper Kites", ("cafelumiere",), 2019, "indie", PACK[0][2]),
    ("1999", ("ironandtwine",), 0, "", PACK[1][2]),
    ('Say "When", Then', ("maravell", "botansy"), 1987, "rnb", PACK[2][2]),
}


def pack_songs(library):
    songs = [song for song in library.songs.values() if song.pack]
    return {(song.title, song.artists, song.year, song.genre, library.lyrics(song)) for song in songs}


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes for the quiz"])
    sheet = book.create_sheet("Songs")
    for row in ["Our songs"], [], PACK_HEADING, PACK[0], ["Iron & Twine", 1999, PACK[1][2]], [], PACK[2]:
        sheet.append(row)
    book.save("ours.XLSX")
    return "ours.XLSX"


def written(name, text):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return name


def records():
    return [dict(zip(map(str.title, PACK_HEADING), row, strict=True)) for row in PACK]


def from_excel():
    heading = [" Artist Name", "Song Title ", "LYRICS", "Year (released)", "Genre", "Notes"]
    rows = [[*PACK[0][:3], "2019.0", "indie"], [""] * 5, [*PACK[1][:3], "N/A"], [*PACK[2][:3], "13/07/1987", "r&b"]]
    text = Path(write_csv("ours.csv", rows, heading, delimiter=";")).read_text(encoding="utf-8")
    return written("ours.csv", '\ufeffsep=;\nOur "best songs, 2026\n\n' + text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    "save",
    [
        lambda: write_csv("ours.csv", PACK),
        lambda: write_csv("ours.tsv", PACK, delimiter="\t"),
        lambda: write_csv("ours.csv", [[*row[:2], row[2].replace("\n", "<br>"), *row[3:]] for row in PACK]),
        lambda: written("ours.jsonl", "\n\n".join(map(json.dumps, records()))),
        lambda: written("ours.json", json.dumps(records(), indent=1)),
        from_excel,
        workbook,
    ],
)
def test_every_format_gives_the_same_pack(installed, data, save):
    assert data("import", save()) == "Read 3 songs into the pack ours; 3 changes. Play it with `!whosang ours`.\n"
    assert pack_songs(installed()) == EXPECTED


def test_a_pack_needs_no_download(settings, built_in, data):
    data("import", write_csv("ours.csv", PACK))
    library = Library.open(settings.library_path)
    assert pack_songs(library) == EXPECTED
    assert library.charted == built_in.charted and not library.has_weekly_rows
    assert find_song(library, PACK[0][2][:90]).title == "Paper Kites"
    data("remove", "ours")
    assert Library.open(settings.library_path).songs == built_in.songs


def test_importing_twice_changes_nothing_and_removing_undoes_it(installed, data):
    before = installed()
    data("import", file := write_csv("Our Songs.csv", PACK))
    version = installed().version
    assert "0 changes" in data("import", file)
    assert installed().version == version and installed().packs == ["our-songs"]
    assert "3 songs" in data("remove", "Our Songs")
    assert (installed().songs, installed().artists) == (before.songs, before.artists)
    assert find_song(installed(), PACK[0][2]) is None
    with pytest.raises(WhoSangError, match="no pack named"):
        data("remove", "our-songs")


def test_another_file_adds_to_a_pack_unless_told_to_replace_it(installed, data):
    data("import", write_csv("ours.csv", PACK))
    data("import", file := write_csv("ours.csv", [["CAFÉ LUMIÈRE", "paper kites", PACK[0][2], 2020, ""]]))
    assert len(pack_songs(installed())) == 3
    assert installed().songs[pack_song_id("ours", "Paper Kites", "Café Lumière")].year == 2020
    data("import", file, "--replace")
    assert len(pack_songs(installed())) == 1


def test_skipped_rows_are_reported_by_line(installed, data):
    words = "one two three four five six seven eight nine"
    lines = [
        "artist,title,lyrics,year,genre",
        f'Bo,First,"{words}\n{words}",,',
        f",Second,{words},,",
        "Bo,Third,la la,,",
        f"bo,FIRST,{words},,",
        f"Bo,Fourth,{words}, and more, and more, and more",
        f"Bo,Fifth,{words},eighties,zzz",
    ]
    assert data("import", written("ours.csv", "\n".join(lines))).splitlines()[:-1] == [
        "Skipped line 4: it has no artist.",
        "Skipped line 5: its lyrics do not have 8 to 3,000 words.",
        "Skipped line 6: it repeats line 2.",
        "Skipped line 7: it has more cells than the heading; put quotes around a cell that has a separator.",
        "Kept line 8: 'eighties' is not a four-digit year, so the song has none.",
        "Kept line 8: 'zzz' is not a genre that WhoSang knows, so the song has none.",
    ]
    assert {song[0] for song in pack_songs(installed())} == {"First", "Fifth"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("ours.csv", b"", "needs a heading row"),
        ("ours.csv", b"artist,title\nBo,First", "needs a heading row"),
        ("ours.csv", b"artist,title,lyrics\n", "no row"),
        ("ours.csv", "artist,title,lyrics\nZoë,A,b".encode("cp1252"), "not UTF-8"),
        ("ours.csv", b'artist,title,lyrics\nBo,A,a b c d e f g h\nBo,B,"open\nBo,C,"shut"', "line 3: a quote"),
        ("ours.jsonl", b"{]\n", "no row"),
        ("ours.xlsx", b"PK", "damaged"),
    ],
)
def test_an_unreadable_file_is_refused_and_loses_nothing(installed, data, name, content, reason):
    data("import", write_csv("ours.csv", PACK))
    Path(name).write_bytes(content)
    with pytest.raises(WhoSangError, match=reason):
        data("import", name, "--replace")
    assert "ours (3 songs)" in data("status") and pack_songs(installed()) == EXPECTED


def test_too_many_songs_are_refused(installed, data, monkeypatch):
    monkeypatch.setattr(packs, "MOST_PACK_SONGS", 2)
    with pytest.raises(WhoSangError, match="2 songs in all"):
        data("import", write_csv("ours.csv", PACK))
    assert "Packs: none" in data("status")


@pytest.mark.parametrize(("file", "pack"), [("christmas.csv", "christmas-pack"), ("80s.csv", "80s-pack")])
def test_a_pack_is_never_named_as_an_option_is(installed, data, file, pack):
    data("import", write_csv(file, PACK))
    assert installed().packs == [pack]


def test_a_packs_copy_of_a_hit_shares_its_text_group_and_leaves_the_hit_alone(installed, data):
    title, credit = SONGS[0]
    data("import", write_csv("ours.csv", [[credit, title, invented_lyrics(title), "", ""]]))
    library = installed()
    hit, copy = library.songs[song_id(title, credit)], library.songs[pack_song_id("ours", title, credit)]
    assert hit.weeks and not hit.pack and hit.text_group == copy.text_group
    assert find_song(library, invented_lyrics(title)) == hit


def blocked(library):
    return {(song.title, song.credit) for song in library.songs.values() if song.blocked}


def test_blocking_an_act_takes_its_guest_spots_too(installed, data):
    assert data("block", "oswin  PIKE") == "Blocked Oswin Pike.\n"
    assert blocked(installed()) == {song for song in SONGS[:103] if "Oswin Pike" in song[1]}
    data("unblock", "Oswin Pike")
    assert not blocked(installed())


def test_blocking_a_song_takes_a_packs_copy_too(installed, data):
    title, credit = SONGS[0]
    data("block", credit, title.lower())
    data("import", write_csv("ours.csv", [[credit, f"{title} (Live)", invented_lyrics(1), "", ""]]))
    assert blocked(installed()) == {(title, credit), (f"{title} (Live)", credit)}


def test_a_typo_blocks_nobody(installed, data):
    with pytest.raises(WhoSangError, match=r"Did you mean Mara Vell\?"):
        data("block", "Mara Bell")
    with pytest.raises(WhoSangError, match="Mara Vell has no song"):
        data("block", "Mara Vell", "Nothing Like It")
    with pytest.raises(WhoSangError, match="not blocked"):
        data("unblock", "Mara Vell")


def test_a_newer_releases_additions_are_left_alone(settings, installed, data):
    sqlite3.connect(settings.home / "additions.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(WhoSangError, match="newer WhoSang"):
        data("fetch")
