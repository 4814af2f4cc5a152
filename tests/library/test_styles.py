import subprocess
import sys
from dataclasses import replace

from whosang.library.styles import MapPoint, _rows, artist_style
from whosang.plots.song_map import song_map_picture
from whosang.text.explicit import is_clean


def test_the_shipped_styles_fit_the_built_in_library(built_in):
    styles = {key: artist_style(key) for key in _rows()}
    ranked = sorted(styles.values(), key=lambda style: style.rank)
    assert [style.rank for style in ranked] == list(range(1, ranked[0].ranked + 1))
    assert sorted(ranked, key=lambda style: -style.recognisability) == ranked
    for key, style in styles.items():
        assert len(set(style.closest) & styles.keys() - {key}) == 5
        assert all(map(is_clean, [*style.words, *(word for theme in style.song_map.themes for word in theme)]))
        assert {point.cluster for point in style.song_map.points} == set(range(len(style.song_map.themes)))
        assert {built_in.songs[point.song_id].lead for point in style.song_map.points} == {key}


def test_an_act_with_few_songs_has_no_style():
    assert artist_style("gleecast") is artist_style("nobodyatall") is None


def test_reading_a_style_loads_nothing_heavy():
    code = "import sys, whosang.library.styles as s; s.artist_style('beatles'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"sklearn", "scipy", "matplotlib"} & set(loaded)


def test_the_map_describes_itself_and_skips_a_song_that_the_library_lacks(built_in):
    song_map = artist_style("beatles").song_map
    picture = song_map_picture(built_in, "beatles", song_map)
    assert "Hey Jude" in picture.alt
    stale = replace(song_map, points=(*song_map.points, MapPoint(1, 0.5, 0.5, 0)))
    assert song_map_picture(built_in, "beatles", stale) == picture
