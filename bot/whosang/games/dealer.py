"""Draw a match's next question."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from random import Random

from whosang.classify import Classifier
from whosang.errors import WhoSangError
from whosang.games import trivia
from whosang.games.choices import rivals, versions
from whosang.games.hints import fifty_fifty
from whosang.games.options import Options
from whosang.games.pool import pool, shelves
from whosang.games.question import Difficulty, Question
from whosang.games.song_question import song_key, song_name, song_question
from whosang.library import Library, Song
from whosang.text.counts import counted
from whosang.text.explicit import is_clean

INDEXES = [shelves, rivals, *trivia.INDEXES]
DAILY_ROUNDS = 5
_DAILY_PLAN: tuple[tuple[Difficulty, int], ...] = (
    ("easy", 1980),
    ("easy", 2010),
    ("normal", 1960),
    ("normal", 2000),
    ("normal", 1990),
    ("easy", 1970),
)
_MOST_TRIES = 300


@dataclass(frozen=True)
class History:
    """What a place has seen, as keys of questions and ids of clues."""

    asked: Collection[str] = ()
    retired: Collection[str] = ()
    withheld: Collection[str] = ()  # in this match or today's daily, so not to be asked even when the pool is spent


@dataclass(frozen=True)
class Dealt:
    """A question and, when it took a reshuffle to find it, the keys that may now be asked again."""

    question: Question
    reshuffled: tuple[str, ...] = ()


@dataclass(frozen=True)
class Dealer:
    """Makes every game's questions from one library."""

    library: Library
    classifier: Classifier

    def check(self, options: Options) -> None:
        """Refuse options that leave fewer songs than rounds."""
        if options.game == "whosang" and (songs := len(self._pool(options))) < options.rounds:
            advice = f"Try {counted(songs, 'round')}, or drop a filter." if songs else "Try dropping a filter."
            raise WhoSangError(f"I have {counted(songs, 'song')} for that filter, too few to play. {advice}")

    def deal(self, options: Options, history: History, rng: Random, *, explicit: bool = False) -> Dealt:
        """A question that the place has not had since its pool was last spent."""
        if options.game == "trivia":
            return Dealt(self._trivia(options, history, rng))
        songs = self._pool(options)
        for avoid in ({*history.asked, *history.withheld}, history.withheld):
            # Versus has songs of any fame, so it plays the better-known third of them first.
            favoured = self._unasked(songs[: len(songs) // 3], avoid, rng) if options.versus else ()
            for song in chain(favoured, self._unasked(songs, avoid, rng)):
                question = song_question(
                    self.library, self.classifier, song, options, rng, explicit=explicit, retired=history.retired
                )
                if question:
                    spent = (
                        {song_key(other) for song in songs for other in self._same(song)}
                        if avoid is history.withheld
                        else set()
                    )
                    return Dealt(question, tuple(spent.difference(history.withheld)))
        raise WhoSangError("I've run out of songs with a fair clue for that filter.")

    def daily(self, day: str) -> list[Question]:
        """Five clean songs from five decades, oldest first. The same library gives the same five."""
        rng, turn = Random(day), date.fromisoformat(day).toordinal()
        questions: list[Question] = []
        for difficulty, decade in sorted(rng.sample(_DAILY_PLAN, DAILY_ROUNDS), key=lambda step: step[1]):
            options = Options("daily", decade=decade, difficulty=difficulty)
            # Each song has its turn before any comes again; another stands in when it has no fair clue.
            rota = sorted(self._pool(options), key=lambda song: song.id)
            taken = {question.key for question in questions}
            stand_ins = (self._unasked(songs, taken, rng) for songs in (rota, self._pool(Options())))
            songs = chain([rota[turn % len(rota)]] if rota else [], *stand_ins)
            made = (song_question(self.library, self.classifier, song, options, rng) for song in songs)
            if not (question := next((one for one in made if one and is_clean(one.song)), None)):
                raise WhoSangError("The library has too few songs for a daily puzzle.")
            questions.append(replace(question, hints=()))
        return questions

    def _pool(self, options: Options) -> list[Song]:
        return pool(self.library, options, self.classifier.unseen_songs)

    def _same(self, song: Song) -> list[Song]:
        """The song with its remixes and re-issues, which a player would call a repeat."""
        return [other for other in versions(self.library, song) if other.lead == song.lead]

    def _unasked(self, songs: list[Song], avoid: Collection[str], rng: Random) -> Iterator[Song]:
        """Songs not to be avoided, in random order. The whole pool is read only when a few draws fail."""

        def is_fresh(song: Song) -> bool:
            return song_key(song) not in avoid and not any(song_key(other) in avoid for other in self._same(song))

        yield from filter(is_fresh, rng.sample(songs, min(len(songs), 20)))
        rest = list(filter(is_fresh, songs))
        yield from rng.sample(rest, min(len(rest), _MOST_TRIES))

    def _trivia(self, options: Options, history: History, rng: Random) -> Question:
        question = trivia.ask(
            self.library, rng, options.decade, options.difficulty, {*history.asked, *history.withheld}
        )
        song = self.library.songs.get(question.song_id or 0)
        hints = tuple(fifty_fifty(question.choices, question.answer, rng))
        return replace(question, hints=hints, song=song_name(song) if song else "")
