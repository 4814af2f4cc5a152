import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from matplotlib.image import imread

from whosang.library import song_id
from whosang.library.charts import run_of
from whosang.library.decades import song_lengths
from whosang.plots.charts import career_picture, lengths_picture, run_picture
from whosang.plots.stats import accuracy_picture
from whosang.plots.style import caption

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # a missing letter, or a layout that does not fit


def test_a_run_with_returns(real_library):
    song = real_library.songs[song_id("The Twist", "Chubby Checker")]
    alt = run_picture(song, run_of(real_library, song)).alt
    assert "peaked at 1 on 19 September 1960" in alt and "39 weeks in 2 runs" in alt


def test_a_run_of_one_week(built_in):
    song = next(song for song in built_in.charted if song.weeks == 1)
    assert "1 week in 1 run." in run_picture(song, {song.debut: song.peak}).alt


@pytest.mark.parametrize("name", ["A$AP \\frac{ $ign", "$_^$", "宇多田 🎤 \u202eשלום\n", "W" * 500])
def test_any_name_stays_text(built_in, name):
    artist = replace(built_in.artists["madonna"], name=name)
    assert career_picture(artist, artist.songs).png.startswith(b"\x89PNG")


def test_captions_are_masked_and_clipped():
    assert caption("Shit   happens\nagain", 14) == "S••• happens…"


def test_a_picture_is_opaque_so_the_theme_cannot_show_through(built_in):
    picture = lengths_picture(1960, song_lengths(built_in))
    assert imread(BytesIO(picture.png))[..., 3].min() == 1
    assert "2 to 2.5 minutes" in picture.alt or "2.5 to 3 minutes" in picture.alt


def test_threads_draw_what_one_thread_draws(built_in):
    def draw(key):
        return career_picture(built_in.artists[key], built_in.artists[key].songs)

    keys = ["madonna", "drake", "beatles", "abba"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, keys * 2)) == list(map(draw, keys)) * 2


def test_accuracy_leaves_out_what_was_never_answered():
    picture = accuracy_picture({"1980s": (3, 4), "1990s": (0, 0)}, {"Pop": (0, 2)})
    assert picture.alt == "Right answers by decade: 1980s, 3 of 4. Right answers by genre: Pop, 0 of 2."
    assert accuracy_picture({"1980s": (1, 1)}, {}).alt == "Right answers by decade: 1980s, 1 of 1."
    assert accuracy_picture({}, {}).alt == "No answers yet."


def test_importing_the_pictures_does_not_import_matplotlib():
    code = "import sys, whosang.plots.charts, whosang.plots.stats; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
