"""The paper's map of one act's songs, and its future work: acts compared by their mean embeddings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.preprocessing import minmax_scale, normalize

from whosang.errors import WhoSangError
from whosang.lab.corpus import Lyric
from whosang.lab.studies.embedding import Vectors, embed_songs
from whosang.lab.studies.findings import Findings, Row
from whosang.lab.studies.protocol import by_act, distinct, paper_songs
from whosang.lab.studies.telling import TellingWords
from whosang.library import Artist, Library
from whosang.library.styles import MapPoint, SongMap
from whosang.plots.song_map import Spot, map_picture, song_map_picture
from whosang.plots.style import PALETTE, Picture
from whosang.text.counts import counted
from whosang.text.genres import genre_label

CLOSEST = 5
_FEWEST_TO_MAP = 4
Acts = Mapping[str, Sequence[Lyric]]


def study_map(
    library: Library,
    corpus: Sequence[Lyric],
    artist: Artist,
    *,
    clusters: int = 4,
    glove: Path | None = None,
    seed: int = 0,
    quick: bool = False,
) -> Findings:
    """One act's clustered songs, and every act's closest others. The quick form knows only a few acts."""
    songs = distinct(song for song in corpus if song.charted and song.artist == artist.key)
    if len(songs) < (needed := max(clusters, _FEWEST_TO_MAP)):
        raise WhoSangError(f"The corpus has {counted(len(songs), 'song')} by {artist.name}; this needs {needed}.")
    acts = by_act(paper_songs(corpus, quick=quick)) | {artist.key: songs}
    if quick:
        corpus = [song for song in corpus if song.artist in acts]
    vectors = embed_songs(corpus, glove)
    song_map = map_songs(songs, vectors, TellingWords(songs), clusters, seed)
    closest = closest_acts(acts, vectors)
    points: list[Row] = [
        {"cluster": p.cluster + 1, "title": song.title, "year": song.year, "x": p.x, "y": p.y}
        for song, p in zip(songs, song_map.points, strict=True)
    ]
    return Findings(
        {
            "clusters": _clusters(songs, song_map),
            "songs": sorted(points, key=lambda row: (row["cluster"], row["year"])),
            "closest": [
                {"artist": acts[key][0].name, "closest": "; ".join(acts[other][0].name for other in closest[key])}
                for key in sorted(acts, key=lambda key: (key != artist.key, -len(acts[key]), key))
            ],
            "agreement": _agreement(acts, vectors, closest),
        },
        {"songs": song_map_picture(library, artist.key, song_map), "artists": _acts_picture(acts, vectors, seed)},
    )


def project(vectors: Vectors, seed: int) -> Vectors:
    """Two t-SNE coordinates for each vector, from 0 to 1."""
    perplexity = min(30, max(2, len(vectors) // 5), len(vectors) - 1)
    method = "exact" if len(vectors) < 200 else "barnes_hut"
    return np.asarray(
        minmax_scale(TSNE(perplexity=perplexity, method=method, random_state=seed).fit_transform(vectors))
    )


def map_songs(
    songs: Sequence[Lyric], vectors: Mapping[int, Vectors], telling: TellingWords, clusters: int, seed: int = 0
) -> SongMap:
    """The songs projected and then clustered, as the paper does it. Cluster 0 is the largest."""
    places = project(np.array([vectors[song.id] for song in songs]), seed)
    found = KMeans(clusters, n_init=10, random_state=seed).fit_predict(places).tolist()
    order = [cluster for cluster, _ in Counter(found).most_common()]
    points = tuple(
        MapPoint(song.id, round(x, 3), round(y, 3), order.index(cluster))
        for song, (x, y), cluster in zip(songs, places.tolist(), found, strict=True)
    )
    members = ([song for song, own in zip(songs, found, strict=True) if own == cluster] for cluster in order)
    return SongMap(points, tuple(tuple(telling.of(group, limit=4, fewest_songs=2)) for group in members))


def closest_acts(acts: Acts, vectors: Mapping[int, Vectors]) -> dict[str, tuple[str, ...]]:
    """For each act, the others whose mean embedding makes the smallest angle with its own."""
    keys, means = list(acts), _means(acts, vectors)
    nearest = np.argsort(-means @ means.T, kind="stable")
    return {
        key: tuple(keys[j] for j in row[row != i][:CLOSEST])
        for i, (key, row) in enumerate(zip(keys, nearest, strict=True))
    }


def _means(acts: Acts, vectors: Mapping[int, Vectors], part: slice = slice(None)) -> Vectors:
    return np.asarray(normalize([np.mean([vectors[song.id] for song in own[part]], axis=0) for own in acts.values()]))


def _family(songs: Sequence[Lyric]) -> str:
    return next((family for family, _ in Counter(song.family for song in songs).most_common() if family), "")


def _clusters(songs: Sequence[Lyric], song_map: SongMap) -> list[Row]:
    rows: list[Row] = []
    for cluster, words in enumerate(song_map.themes):
        years = [song.year for song, point in zip(songs, song_map.points, strict=True) if point.cluster == cluster]
        median = int(np.median(years))
        rows.append({"cluster": cluster + 1, "songs": len(years), "median year": median, "words": ", ".join(words)})
    return rows


def _agreement(acts: Acts, vectors: Mapping[int, Vectors], closest: Mapping[str, Sequence[str]]) -> list[Row]:
    """Whether closeness means anything, judged by facts that the embeddings never saw."""
    family = {key: _family(own) for key, own in acts.items()}
    year = {key: float(np.median([song.year for song in own])) for key, own in acts.items()}
    halves = _means(acts, vectors, slice(0, None, 2)) @ _means(acts, vectors, slice(1, None, 2)).T
    pairs = {
        "closest acts": [(key, other) for key in acts for other in closest[key]],
        "any two acts": [(key, other) for key in acts for other in acts if key != other],
    }
    finds_itself = float(np.mean(halves.argmax(axis=1) == np.arange(len(acts)))), 1 / len(acts)
    return [
        {
            "pairs": name,
            "same family": float(np.mean([family[a] == family[b] for a, b in own])),
            "median years apart": float(np.median([abs(year[a] - year[b]) for a, b in own])),
            "half of an act finds its other half": found,
        }
        for (name, own), found in zip(pairs.items(), finds_itself, strict=True)
    ]


def _acts_picture(acts: Acts, vectors: Mapping[int, Vectors], seed: int) -> Picture:
    acts = dict(sorted(acts.items(), key=lambda item: -len(item[1])))
    families = [_family(own) for own in acts.values()]
    shown = [family for family, _ in Counter(filter(None, families)).most_common(len(PALETTE) - 2)]
    spots = [
        Spot(own[0].name, x, y, shown.index(family) if family in shown else len(shown))
        for own, family, (x, y) in zip(acts.values(), families, project(_means(acts, vectors), seed), strict=True)
    ]
    return map_picture("Acts by their mean embeddings", spots, [*map(genre_label, shown), "Other"], size=10, names=35)
