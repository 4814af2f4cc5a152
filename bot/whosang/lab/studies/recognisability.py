"""The paper's binary experiment: how well each act, and each genre, can be told from as many other songs."""

import random
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.metrics import f1_score

from whosang.lab.corpus import FEWEST_SONGS, Lyric
from whosang.lab.paper_features import FEATURE_SETS
from whosang.lab.studies.findings import Findings, Row, progress
from whosang.lab.studies.protocol import ACT, GENRE, Label, count_blocks, distinct, paper_songs, pooled_svm, take
from whosang.lab.studies.telling import TellingWords
from whosang.plots.studies import ranking_picture

REPEATS = 5
SAME_SIZE = 60  # songs a genre, in the control for how much there is to learn from


class OneAgainstTheRest:
    """The experiment over one collection of songs, whose features are counted once."""

    def __init__(self, songs: Sequence[Lyric], seed: int = 0, repeats: int = REPEATS) -> None:
        self.songs, self.seed, self.repeats = songs, seed, repeats
        self.counts = count_blocks(songs, progress(FEATURE_SETS["all"], "Counting features"))
        self.row = {song.id: row for row, song in enumerate(songs)}

    def ranking(self, label: Label, doing: str, size: int | None = None) -> dict[str, list[float]]:
        """Each class's F1 in each repeat, best class first. With `size`, each class gives just so many songs."""
        classes = sorted({label(song) for song in self.songs} - {""})
        scores = {name: self._scores(label, name, size) for name in progress(classes, doing)}
        return dict(sorted(((name, own) for name, own in scores.items() if own), key=lambda item: -sum(item[1])))

    def _scores(self, label: Label, name: str, size: int | None) -> list[float]:
        own = distinct(song for song in self.songs if label(song) == name)
        if len(own) < (size or FEWEST_SONGS // 2):
            return []
        scores = []
        for repeat in range(self.repeats):
            sample = balanced_sample(self.songs, own, label, random.Random(f"{self.seed} {name} {repeat}"), size)
            truth = np.array([label(song) == name for song in sample], np.intp)
            guesses = pooled_svm(take(self.counts, [self.row[song.id] for song in sample]), truth, self.seed + repeat)
            scores.append(float(f1_score(truth, guesses)))
        return scores


def balanced_sample(
    songs: Sequence[Lyric], own: Sequence[Lyric], label: Label, rng: random.Random, size: int | None = None
) -> list[Lyric]:
    """A class's songs and as many from other classes, no two with the same words."""
    groups, name = {song.group for song in own}, label(own[0])
    others = [song for song in songs if song.group not in groups and label(song) not in (name, "")]
    others = distinct(rng.sample(others, min(len(others), 2 * len(own))))
    size = min(size or len(own), len(others))
    return [*rng.sample(own, size), *others[:size]]


def study_recognisability(corpus: Sequence[Lyric], *, seed: int = 0, quick: bool = False) -> Findings:
    """Both rankings with their telling words. The quick form takes a few acts and one repeat."""
    songs = paper_songs(corpus, quick=quick)
    experiment = OneAgainstTheRest(songs, seed, 1 if quick else REPEATS)
    telling = TellingWords(songs)
    acts = _table(experiment, ACT, "Artists", FEWEST_SONGS, telling)
    genres = _table(experiment, GENRE, "Genres", SAME_SIZE, telling)
    names = {song.artist: song.name for song in songs}
    acts = [row | {"name": names[str(row["name"])]} for row in acts]
    between = range(5, len(acts) - 5)
    hidden = set(between) - set(random.Random(seed).sample(between, min(15, len(between))))
    shown = [row for place, row in enumerate(acts) if place not in hidden]
    return Findings(
        {"artists": acts, "genres": genres},
        {
            name: ranking_picture(title, _scores_by_name(rows), "F1; guessing scores 0.5", chance=0.5)
            for name, title, rows in (
                ("artists", "Recognisable artists", shown),
                ("genres", "Recognisable genres", genres),
            )
        },
    )


def _scores_by_name(rows: Sequence[Row]) -> Mapping[str, float]:
    return {f"{row['rank']}. {row['name']}": float(row["F1"]) for row in rows}


def _table(experiment: OneAgainstTheRest, label: Label, doing: str, size: int, telling: TellingWords) -> list[Row]:
    ranking = experiment.ranking(label, doing)
    same_size = experiment.ranking(label, f"{doing}, {size} songs each", size)
    songs = {name: [song for song in experiment.songs if label(song) == name] for name in ranking}
    rows: list[Row] = []
    for rank, (name, scores) in enumerate(ranking.items(), 1):
        peers = [other for other in ranking if len(songs[other]) >= len(songs[name])]
        rows.append(
            {
                "rank": rank,
                "name": name,
                "songs": len(songs[name]),
                "F1": float(np.mean(scores)),
                "sd": float(np.std(scores)),
                "rank among those with as many songs": f"{peers.index(name) + 1} of {len(peers)}",
                f"F1 on {size} songs": float(np.mean(same_size[name])) if name in same_size else "",
                "words": ", ".join(telling.of(distinct(songs[name]))),
            }
        )
    return rows
