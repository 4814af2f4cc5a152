"""Chart trivia, generated from the library. A kind of question is one function and one line in `KINDS`."""

from collections.abc import Callable, Container
from random import Random

from whosang.errors import WhoSangError
from whosang.games.question import Difficulty, Question
from whosang.games.trivia import acts, comparisons, eras, hits, number_ones
from whosang.games.trivia.deal import Deal, Draft
from whosang.games.trivia.stock import stocks
from whosang.library import Library
from whosang.library.charts import reach

Kind = Callable[[Deal], Draft | None]  # None when the songs that it drew make no fair question

# Each kind, with how often it comes up.
KINDS: dict[Kind, float] = {
    hits.whose_hit: 2,
    hits.which_hit: 1.5,
    hits.year_of_hit: 1.5,
    hits.peak_of_hit: 0.7,
    comparisons.peaked_highest: 1,
    comparisons.stayed_longest: 0.8,
    comparisons.came_first: 1,
    comparisons.most_points: 0.5,
    number_ones.number_one_on: 1,
    number_ones.replaced_at_one: 0.7,
    number_ones.kept_at_two: 0.7,
    number_ones.never_number_one: 1,
    number_ones.only_number_one: 1,
    number_ones.longest_at_one: 0.7,
    acts.most_number_ones: 0.7,
    acts.one_hit_wonder: 0.7,
    acts.best_of_act: 1,
    eras.biggest_song: 0.15,
    eras.leading_genre: 0.15,
}
INDEXES: list[Callable[[Library], object]] = [stocks]
_FRESH_TRIES = 60  # after so many, a question that was asked before will do
_TRIES = 400


def ask(
    library: Library, rng: Random, decade: int | None, difficulty: Difficulty, avoid: Container[str] = ()
) -> Question:
    """A question on a decade, or on any, whose key is not in `avoid` if such a one can be found."""
    by_decade = library.derived(stocks)
    if decade is not None and decade not in by_decade:
        raise WhoSangError(f"I have no charts for the {decade}s. Mine run from {reach(library)}.")
    choices = list(by_decade.values()) if decade is None else [by_decade[decade]]
    for attempt in range(_TRIES):
        [stock] = rng.choices(choices, [len(stock.decade.weeks) for stock in choices])
        [kind] = rng.choices(list(KINDS), list(KINDS.values()))
        draft = kind(Deal(library, stock, rng, difficulty))
        if draft and draft.wrong:
            question = _finish(draft, kind.__name__, stock.decade.start, rng)
            if question.key not in avoid or attempt >= _FRESH_TRIES:
                return question
    raise WhoSangError("There are too few charts of that decade for trivia. Try another.")


def _finish(draft: Draft, kind: str, decade: int, rng: Random) -> Question:
    choices = [draft.right, *draft.wrong]
    rng.shuffle(choices)
    return Question(
        key=f"{kind}:{draft.about}",
        kind=kind,
        prompt=draft.prompt,
        choices=tuple(choices),
        answer=choices.index(draft.right),
        decade=decade,
        song_id=draft.song.id if draft.song else None,
        fact=draft.fact,
        family=draft.song.family if draft.song else "",
    )
