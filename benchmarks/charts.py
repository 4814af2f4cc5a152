"""Time trivia questions, autocomplete and pictures, each beside the usual way to make one."""

import time
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from random import Random
from typing import Any

import numpy as np
from rapidfuzz import process, utils

from benchmarks.report import percentile, print_table
from whosang.games import trivia
from whosang.games.question import Difficulty
from whosang.library import Library, Song
from whosang.library.charts import positions, run_of
from whosang.library.decades import decades, song_lengths
from whosang.library.finder import artist_finder, song_finder
from whosang.plots.charts import career_picture, lengths_picture, run_picture
from whosang.settings import Settings

Row = tuple[str, int, float, float]
_LEVELS: tuple[Difficulty, ...] = ("easy", "normal", "hard")


def timed(name: str, job: Callable[[Any], object], inputs: Iterable[Any]) -> Row:
    """The job's median and 99th percentile over the inputs, in milliseconds."""
    times = []
    for value in inputs:
        start = time.perf_counter()
        job(value)
        times.append((time.perf_counter() - start) * 1000)
    return name, len(times), percentile(times, 0.5), percentile(times, 0.99)


def keystrokes(names: list[str], rng: Random) -> list[str]:
    """What autocomplete sees as each name is typed. Every other name has a wrong letter."""
    typed = []
    for number, name in enumerate(names):
        slip = rng.randrange(len(name))
        text = name[:slip] + rng.choice("aeiostn") + name[slip + 1 :] if number % 2 else name
        typed += [text[:end] for end in range(len(text) + 1)]
    return typed


def usual_question(library: Library, decade: int) -> object:
    """Four random rows for the simplest kind of question, with no check that only one is right."""
    query = "SELECT title, credit FROM songs WHERE year BETWEEN ? AND ? AND standing <= 60 ORDER BY random() LIMIT 4"
    return library.db.execute(query, (decade, decade + 9)).fetchall()


def usual_picture(library: Library, song: Song) -> None:
    """The same run at the same size, with matplotlib's own date axis, log scale and tight layout."""
    from matplotlib.figure import Figure  # here, so that the first picture pays for the import

    run = run_of(library, song)
    figure = Figure((5.2, 3.5), layout="tight")
    axes = figure.add_subplot(title=song.title, ylabel="Rank", yscale="log", ylim=(125, 0.7))
    axes.yaxis.set_major_formatter("{x:.0f}")
    axes.plot(np.array(list(run), "datetime64[D]"), list(run.values()), marker="o")
    figure.savefig(BytesIO(), format="png")


def questions(library: Library, rng: Random) -> Iterator[Row]:
    """Trivia, fresh and with a long list of questions to avoid."""
    asks = [(rng.choice(range(1950, 2030, 10)), rng.choice(_LEVELS)) for _ in range(5000)]
    yield timed("question", lambda ask: trivia.ask(library, rng, *ask), asks)
    asked = {trivia.ask(library, rng, 1950, "easy").key for _ in range(5000)}
    yield timed("question, all used up", lambda _: trivia.ask(library, rng, 1950, "easy", asked), range(200))
    yield timed("question, usual: `ORDER BY random()`", lambda ask: usual_question(library, ask[0]), asks[:200])


def look_ups(library: Library, rng: Random) -> Iterator[Row]:
    """Autocomplete at every keystroke, and whole queries."""
    songs, artists = library.derived(song_finder), library.derived(artist_finder)
    wanted = [f"{song.title} {song.credit}" for song in rng.sample(library.charted, 60)]
    typed = keystrokes(wanted, rng)
    yield timed("song autocomplete", songs.suggest, typed)
    lines = [utils.default_process(f"{song.title} {song.credit}") for song in library.charted]
    yield timed(
        "song autocomplete, usual: RapidFuzz `extract`",
        lambda text: process.extract(utils.default_process(text), lines, limit=25),
        rng.sample(typed, 40),
    )
    names = [artist.name for artist in rng.sample(list(library.artists.values()), 100)]
    yield timed("artist autocomplete", artists.suggest, keystrokes(names, rng))
    yield timed("a week's chart", lambda week: positions(library, week), rng.sample(library.weeks, 200))


def pictures(library: Library, rng: Random) -> Iterator[Row]:
    """Each picture, for random subjects and the largest ones."""
    lengths = song_lengths(library)
    yield timed("first picture, with matplotlib to import", lambda decade: lengths_picture(decade, lengths), [1980])
    yield timed("song lengths picture", lambda decade: lengths_picture(decade, lengths), list(lengths) * 2)
    songs = sorted(library.charted, key=lambda song: -song.weeks)[:5] + rng.sample(library.charted, 45)
    yield timed("run picture", lambda song: run_picture(song, run_of(library, song)), songs)
    yield timed("run picture, usual: matplotlib's axes and layout", lambda song: usual_picture(library, song), songs)
    acts = sorted((act for act in library.artists.values() if act.weeks), key=lambda act: -len(act.songs))
    yield timed(
        "career picture",
        lambda act: career_picture(act, [song for song in act.songs if song.weeks]),
        acts[:5] + rng.sample(acts, 45),
    )


def variety(library: Library, rng: Random) -> Iterator[tuple[str, int, int, str]]:
    """How many different things each decade asks. Other wrong choices do not make a question different."""
    for decade in library.derived(decades):
        asked = [trivia.ask(library, rng, decade, rng.choice(_LEVELS)) for _ in range(10_000)]
        answers = [question.answer for question in asked if len(question.choices) == 4]
        shares = " / ".join(f"{100 * answers.count(place) / len(answers):.1f}" for place in range(4))
        yield f"{decade}s", len({q.kind for q in asked}), len({q.key for q in asked}), shares


def main() -> None:
    """Print the table."""
    library, rng = Library.open(Settings().library_path), Random(0)
    if not library.has_weekly_rows:
        raise SystemExit("This needs the full library: run `whosang data fetch`.")
    indexes = [decades, *trivia.INDEXES, song_finder, artist_finder]
    rows = [timed("all indexes, once at start", lambda _: [library.derived(index) for index in indexes], [None])]
    for part in (questions, look_ups, pictures):
        rows += part(library, rng)
    print_table(["job", "runs", "median, ms", "99th percentile, ms"], rows)
    print_table(["decade", "kinds", "distinct in 10,000", "right answer 1st to 4th of four, %"], variety(library, rng))


if __name__ == "__main__":
    main()
