"""The per-act facts that ship with the package, taken from the recognisability and map studies."""

from collections.abc import Sequence
from statistics import fmean

from whosang.lab.corpus import Lyric
from whosang.lab.studies.embedding import embed_songs
from whosang.lab.studies.findings import progress
from whosang.lab.studies.maps import closest_acts, map_songs
from whosang.lab.studies.protocol import ACT, by_act, paper_songs
from whosang.lab.studies.recognisability import REPEATS, OneAgainstTheRest
from whosang.lab.studies.telling import TellingWords
from whosang.library.styles import Style

_MOST_CLUSTERS = 4
_SONGS_A_CLUSTER = 5


def compute_styles(corpus: Sequence[Lyric], *, quick: bool = False) -> dict[str, Style]:
    """The style of every act with ten or more songs, by its key."""
    songs = paper_songs(corpus, quick=quick)
    ranking = OneAgainstTheRest(songs, repeats=1 if quick else REPEATS).ranking(ACT, "Recognisability")
    acts = {key: own for key, own in by_act(songs).items() if key in ranking}
    vectors, telling = embed_songs(corpus), TellingWords(songs)
    closest = closest_acts(acts, vectors)
    styles = {}
    for rank, key in enumerate(progress(list(ranking), "Song maps"), 1):
        own = acts[key]
        clusters = min(_MOST_CLUSTERS, max(2, len(own) // _SONGS_A_CLUSTER))
        song_map = map_songs(own, vectors, TellingWords(own), clusters)
        words = tuple(telling.of(own, limit=8))
        styles[key] = Style(round(fmean(ranking[key]), 3), rank, len(ranking), closest[key], words, song_map)
    return styles
