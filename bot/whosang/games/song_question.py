"""Make a question out of one song."""

from collections.abc import Container
from dataclasses import replace
from functools import partial
from random import Random

from whosang.classify import Classifier
from whosang.games.choices import WRONG, wrong_artists, wrong_decades, wrong_genres, wrong_titles
from whosang.games.clues import pick_clue
from whosang.games.hints import fifty_fifty, outline, song_hints
from whosang.games.options import Options
from whosang.games.question import Question
from whosang.games.spoilers import gives_away
from whosang.library import Library, Song
from whosang.text.counts import counted
from whosang.text.explicit import is_clean
from whosang.text.genres import genre_label
from whosang.text.names import main_title, title_key

_PROMPTS = {
    "artist": "Who sang this?",
    "title": "Name this song!",
    "genre": "What genre is this?",
    "decade": "In which decade did this first chart?",
}


def song_key(song: Song) -> str:
    """What "asked before" goes by. Covers and remixes share words, but a stored key may depend only on the id."""
    return f"{song.id:x}"


def song_name(song: Song) -> str:
    """A song as the reveal names it."""
    return f"“{song.title}” by {song.credit}"


def song_question(
    library: Library,
    classifier: Classifier,
    song: Song,
    options: Options,
    rng: Random,
    *,
    explicit: bool = False,
    retired: Container[str] = (),
) -> Question | None:
    """A fair question on this song, or None when it has no fair clue or too few wrong choices."""
    if not (explicit or is_clean(song.title)):
        return None  # such a title says what the clean lines are about
    spoils = partial(gives_away, library=library, song=song, ask=options.ask)
    clue = pick_clue(
        song, library.lyrics(song), options.difficulty, rng, spoils=spoils, explicit=explicit, retired=retired
    )
    if clue is None:
        return None
    bot_plays = options.ask == "artist" and not options.typed and song.id in classifier.unseen_songs
    acts: list[str] = []
    match options.ask:
        case "artist":
            acts = [
                song.lead,
                *wrong_artists(library, song, clue.text, rng, classifier.artist_keys if bot_plays else None),
            ]
            offered, accepted = [library.artists[key].name for key in acts], song.artists
        case "title":
            offered = [main_title(song.title), *wrong_titles(library, song, clue.text, rng)]
            accepted = (title_key(song.title),)
        case "genre":
            offered, accepted = [genre_label(song.family), *wrong_genres(library, song, rng)], (song.family,)
        case "decade":
            offered, accepted = [f"{song.decade}s", *wrong_decades(library, song, rng)], (str(song.decade),)
    if len(offered) <= WRONG:
        return None
    order = sorted(range(4), key=offered.__getitem__) if options.ask == "decade" else rng.sample(range(4), 4)
    choices, answer = tuple(offered[index] for index in order), order.index(0)
    hints = song_hints(library, song, options, clue.text)
    if not options.typed:
        hints += fifty_fifty(choices, answer, rng)
    elif options.ask in ("artist", "title"):
        hints.append(outline(offered[0]))
    question = Question(
        key=song_key(song),
        kind=options.ask,
        prompt=_PROMPTS[options.ask],
        choices=choices,
        answer=answer,
        decade=song.decade,
        song_id=song.id,
        fact=chart_fact(song),
        clue=clue.text,
        family=song.family,
        song=song_name(song),
        clue_ids=clue.ids,
        accepted=accepted,
        hints=tuple(hints),
    )
    if bot_plays and (pick := classifier.choose(clue.text, [acts[index] for index in order])):
        return replace(question, bot_pick=pick.index, bot_words=tuple(pick.words[:3]))
    return None if options.versus else question


def chart_fact(song: Song) -> str:
    """A song's year and how it did."""
    if not song.weeks:
        return f"From the {song.pack} pack" + (f", {song.year}." if song.year else ".")
    peak = f"No. 1 for {counted(song.weeks_at_one, 'week')}" if song.peak == 1 else f"peaked at No. {song.peak}"
    return f"{song.year} · {peak} · {counted(song.weeks, 'week')} on the Hot 100"
