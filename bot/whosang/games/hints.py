"""What a player may buy with points."""

from random import Random

from whosang.games.options import Options
from whosang.games.spoilers import gives_away
from whosang.library import Library, Song
from whosang.text.genres import genre_label
from whosang.text.names import main_title, title_key

_SHOW_INITIALS = 6  # letters; a shorter answer would be given away by its first one


def song_hints(library: Library, song: Song, options: Options, clue: str) -> list[str]:
    """One hint about the song that is worth its price and does not hold the answer, if there is one."""
    when = f" from {song.year}" if song.year and options.ask != "decade" else ""
    telling = main_title(song.title) if options.ask == "artist" else library.artists[song.lead].name
    if not gives_away(telling, library, song, options.ask) and title_key(telling) not in title_key(clue):
        return [f"The song is “{telling}”{when}." if options.ask == "artist" else f"It's a song by {telling}{when}."]
    # The choices share an era and a genre, so this helps only without them.
    vague = f"{genre_label(song.family)}{when}." if song.family and options.ask != "genre" else f"It's{when}."
    return [vague] if options.typed and when and not gives_away(vague, library, song, options.ask) else []


def outline(answer: str) -> str:
    """The shape of a typed answer, with the first letters of a long one's longer words."""
    initials = sum(map(str.isalnum, answer)) >= _SHOW_INITIALS
    shapes = (
        "".join(c if i == 0 and initials and len(word) > 2 else "▫" for i, c in enumerate(word))
        for word in answer.split()
    )
    return "It looks like this: " + "  ".join(shapes)


def fifty_fifty(choices: tuple[str, ...], answer: int, rng: Random) -> list[str]:
    """A hint that strikes out all but one of the wrong choices."""
    wrong = [choice for index, choice in enumerate(choices) if index != answer]
    struck = rng.sample(wrong, len(wrong) - 1)
    return [f"It isn't {' or '.join(struck)}."] if struck else []
