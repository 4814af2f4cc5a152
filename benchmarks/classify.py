"""The classifiers against the usual design, a scikit-learn pipeline for each model, one text at a time."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import median
from time import perf_counter, process_time

from benchmarks.report import percentile, print_table
from whosang.classify import MAX_CHARS, Classifier
from whosang.lab.baselines import TunedTfidf
from whosang.lab.corpus import load_corpus
from whosang.lab.evaluate import artist_songs
from whosang.lab.excerpts import FORMS
from whosang.lab.splits import genre_split
from whosang.settings import Settings

TEXTS = 400
ROUNDS = 5


def milliseconds(call: Callable[[str], object], texts: Sequence[str]) -> list[float]:
    """The processor time of each call."""
    times = []
    for text in texts:
        start = process_time()
        call(text)
        times.append((process_time() - start) * 1000)
    return times


def main() -> None:
    """Train the peer as `evaluate` does, then let the two take turns on the same held-out songs."""
    settings, loads = Settings(), []
    for _ in range(ROUNDS):
        start = perf_counter()
        classifier = Classifier.load(settings)
        loads.append(perf_counter() - start)
    corpus = load_corpus(settings)
    by_song, labelled = artist_songs(corpus, classifier), [song for song in genre_split(corpus).train if song.family]
    genre = TunedTfidf().fit([song.text for song in labelled], [song.family for song in labelled])
    artist = TunedTfidf().fit([song.text for song in by_song.train], [song.artist for song in by_song.train])

    def pipelines(text: str) -> object:
        return genre.predict_proba([text]), artist.predict_proba([text])

    songs = by_song.test[:TEXTS]
    inputs = {form: [cut(song.text, Random(song.id)) for song in songs] for form, cut in FORMS.items()}
    inputs[f"{MAX_CHARS:,} characters"] = ["\n".join(song.text for song in songs[n:])[:MAX_CHARS] for n in range(10)]
    rows = []
    for form, texts in inputs.items():
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours += milliseconds(classifier.read, texts)
            theirs += milliseconds(pipelines, texts)
        rows.append((form, median(ours), percentile(ours, 0.99), median(theirs), sum(theirs) / sum(ours)))
    print_table(("text", "WhoSang, median ms", "99th percentile", "tuned TF-IDF, median ms", "throughput ratio"), rows)
    print_table(("loading the weights, median ms", "slowest"), [(median(loads) * 1000, max(loads) * 1000)])


if __name__ == "__main__":
    main()
