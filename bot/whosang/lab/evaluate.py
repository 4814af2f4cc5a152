"""Score a classifier, as it is served, beside the baselines: the same training songs, the same texts, one run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from random import Random

import numpy as np

from whosang.classify import Classifier, Reading
from whosang.errors import WhoSangError
from whosang.lab.baselines import BlogBayes, PaperSVM, TunedTfidf
from whosang.lab.corpus import Lyric
from whosang.lab.excerpts import FORMS
from whosang.lab.metrics import Guesses, bootstrap_weights, interval
from whosang.lab.splits import Split, artist_split, genre_split, hold_out
from whosang.lab.studies.findings import Findings, Row
from whosang.plots.confusion import confusion_picture
from whosang.plots.style import Picture
from whosang.text.genres import FAMILIES, GENRES, genre_label

Baseline = Callable[[str], BlogBayes | PaperSVM | TunedTfidf]  # from the name of a task
OURS = "WhoSang"
BASELINES: dict[str, Baseline] = {
    "blog's Bayes": lambda _: BlogBayes(),
    # Each task gets the paper's feature sets that do best on it.
    "paper's SVM": lambda task: PaperSVM(["all"] if task == "artist" else ["char", "word"]),
    "tuned TF-IDF": lambda _: TunedTfidf(),
}
_TOP = 5
_NOTHING = 1e-3  # a score of zero counts as this in a ratio
_PLOTTED_ACTS = 20


@dataclass(frozen=True)
class _Task:
    name: str
    label: Callable[[Lyric], str]
    answer: Callable[[Reading], Mapping[str, float]]


_TASKS = (
    _Task("artist", attrgetter("artist"), lambda reading: {act.key: act.p for act in reading.artists}),
    _Task("family", attrgetter("family"), attrgetter("families")),
    _Task("genre", attrgetter("genre"), attrgetter("genres")),
    _Task("decade", attrgetter("decade"), attrgetter("decades")),
)


def evaluate(
    corpus: Sequence[Lyric],
    classifier: Classifier,
    *,
    validation: bool = False,
    baselines: Mapping[str, Baseline] = BASELINES,
    say: Callable[[str], None] = lambda _: None,
) -> Iterator[Findings]:
    """Each task's scores and confusions. `validation` must be as the classifier was trained."""
    by_act = genre_split(corpus, validation=validation)
    by_song = artist_songs(artist_split(corpus).train if validation else corpus, classifier)
    for task in _TASKS:
        split = by_song if task.name == "artist" else by_act
        train, test = ([song for song in side if task.label(song)] for side in (split.train, split.test))
        if not (train and test):
            raise WhoSangError(f"The library has no held-out songs to score the {task.name} model on.")
        say(f"Scoring {task.name}: {len(train):,} songs to learn from, {len(test):,} held out")
        classes = sorted({*map(task.label, train + test), *_classes(task, classifier)})
        answers = _answers(task, Split(train, test), classes, classifier, baselines)
        tables = {task.name: [row for form in answers for row in _scores(task, form, *answers[form], len(test))]}
        if task.name == "family":
            tables["family-recall"] = _recalls(classes, {f: own[OURS] for f, (_, own) in answers.items()})
        yield Findings(tables, _confusions(task, classes, *answers["whole song"]))


def artist_songs(songs: Sequence[Lyric], classifier: Classifier) -> Split:
    """The songs of the classifier's acts. It says itself which it held out, since the library may have grown."""
    own = [song for song in songs if song.artist in classifier.artist_keys]
    return hold_out(own, [song for song in own if song.id in classifier.unseen_songs])


def _classes(task: _Task, classifier: Classifier) -> Sequence[str]:
    names = {"artist": classifier.weights.artist_keys, "decade": classifier.weights.genre.decade_names}
    return names[task.name].tolist() if task.name in names else GENRES if task.name == "genre" else FAMILIES


def _answers(
    task: _Task, split: Split, classes: Sequence[str], classifier: Classifier, baselines: Mapping[str, Baseline]
) -> dict[str, tuple[list[Lyric], dict[str, Guesses]]]:
    """For each form, the songs whose text the classifier did not decline, and each method's guesses for those."""
    number = np.vectorize({name: place for place, name in enumerate(classes)}.__getitem__, [np.intp])
    answers, texts = {}, {}
    for form, cut in FORMS.items():
        read = ((song, text := cut(song.text, Random(song.id)), classifier.read(text)) for song in split.test)
        judged = [(song, text, task.answer(reading)) for song, text, reading in read if not reading.abstained]
        songs, texts[form], shares = map(list, zip(*judged, strict=True))
        ranked, confidence = number([list(own)[:_TOP] for own in shares]), np.array([max(o.values()) for o in shares])
        answers[form] = songs, {OURS: Guesses(number([*map(task.label, songs)]), ranked, confidence, len(classes))}
    for name, baseline in baselines.items():
        model = baseline(task.name).fit([song.text for song in split.train], [*map(task.label, split.train)])
        for form, (_, guesses) in answers.items():
            scores = model.predict_proba(texts[form])
            ranked = number(model.classes_)[np.argsort(-scores, axis=1, kind="stable")[:, :_TOP]]
            guesses[name] = Guesses(guesses[OURS].truth, ranked, scores.max(axis=1), len(classes))
    return answers


def _scores(task: _Task, form: str, songs: Sequence[Lyric], guesses: Mapping[str, Guesses], asked: int) -> list[Row]:
    """The bootstrap draws what the split drew, acts or songs, and every method meets the same draws."""
    by_song = task.name == "artist"
    measure, score = ("top-1", Guesses.accuracy) if by_song else ("macro-F1", Guesses.macro_f1)
    weights = bootstrap_weights([song.id if by_song else song.artist for song in songs])
    draws = {name: np.array([score(own, row) for row in weights]) for name, own in guesses.items()}
    return [
        {
            "text": form,
            "method": name,
            measure: score(own),
            "95%": interval(draws[name]),
            "our ratio": "" if name == OURS else score(guesses[OURS]) / max(score(own), _NOTHING),
            "ratio 95%": "" if name == OURS else interval(draws[OURS] / draws[name].clip(_NOTHING), 2),
            "top-5" if by_song else "accuracy": own.accuracy(top=_TOP if by_song else 1),
            "ECE": own.calibration_error() if name == OURS else "",  # the baselines' scores claim to be no probability
            "declined": 1 - len(songs) / asked if name == OURS else "",
        }
        for name, own in guesses.items()
    ]


def _recalls(classes: Sequence[str], forms: Mapping[str, Guesses]) -> list[Row]:
    confusions = {form: guesses.confusion() for form, guesses in forms.items()}
    return [
        {
            "family": name,
            "songs": int(songs),
            **{form: float(own[row, row] / max(own[row].sum(), 1)) for form, own in confusions.items()},
        }
        for row, name in enumerate(classes)
        if (songs := confusions["whole song"][row].sum())
    ]


def _confusions(
    task: _Task, classes: Sequence[str], songs: Sequence[Lyric], guesses: Mapping[str, Guesses]
) -> dict[str, Picture]:
    """Of whole songs. Only the acts with the most held-out songs fit in a picture."""
    held = np.bincount(guesses[OURS].truth)
    shown = np.sort(np.argsort(-held, kind="stable")[: min(_PLOTTED_ACTS, np.count_nonzero(held))])
    acts = {song.artist: song.name for song in songs} if task.name == "artist" else {}
    names = [acts.get(classes[row]) or genre_label(classes[row]) for row in shown]
    shares = {name: own.confusion()[np.ix_(shown, shown)] / held[shown, None] for name, own in guesses.items()}
    return {f"{task.name}-confusion": confusion_picture(f"{task.name.capitalize()} of whole songs", names, shares)}
