"""The paper's look at the charts: song lengths and genres by decade, and whether length goes with success."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from scipy.stats import pearsonr, spearmanr

from whosang.errors import WhoSangError
from whosang.lab.studies.findings import Findings, Row
from whosang.library import COVER_ACTS, Library, Song
from whosang.library.charts import run_of
from whosang.library.decades import OFF_CHART
from whosang.plots.studies import grouped_picture
from whosang.text.genres import genre_label

LAST_YEAR = 2021  # where the paper stops, and our lengths and most labels too
_LONGEST = 7  # minutes; longer songs join this bar


def popularity(ranks: Collection[int]) -> int:
    """The paper's second formula, over a song's ranks in a span."""
    return sum(OFF_CHART - rank for rank in ranks)


def average_rank(ranks: Collection[int], weeks: int) -> float:
    """The paper's first formula: a week of the span off the chart counts as rank 101."""
    return (sum(ranks) + OFF_CHART * (weeks - len(ranks))) / weeks


def paper_decade(year: int) -> str:
    """The paper has six decades: it folds 1958-59 into the first and 2020-21 into the last."""
    return f"{min(max(year // 10 * 10, 1960), 2010)}s"


def study_charts(library: Library) -> Findings:
    """Songs count once, in the decade of their debut. Nothing here is random or slow."""
    seconds = dict(library.db.execute("SELECT song_id, seconds FROM durations").fetchall())
    if not seconds:
        raise WhoSangError("This needs the weekly charts and the song lengths. Run `whosang data fetch` first.")
    songs = [song for song in library.charted if song.year <= LAST_YEAR and song.lead not in COVER_ACTS]
    timed = {song: seconds[song.id] for song in songs if song.id in seconds}
    lengths, genres = _lengths(timed), _top_genres(songs)
    by_length: defaultdict[str, dict[str, float]] = defaultdict(dict)
    by_genre: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for row in lengths:
        by_length[str(row["decade"])][str(row["minutes"])] = float(row["normalised"])
    for row in genres:
        by_genre[genre_label(str(row["genre"]))][str(row["decade"])] = float(row["songs"])
    return Findings(
        {"durations": lengths, "genres": genres, "correlations": _correlations(library, timed)},
        {
            "durations": grouped_picture("Song length in whole minutes", by_length, "Songs / decade's highest bar"),
            "genres": grouped_picture("Each decade's top three genres", by_genre, "Songs"),
        },
    )


def _lengths(timed: Mapping[Song, int]) -> list[Row]:
    decades: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for song, seconds in timed.items():
        decades[paper_decade(song.year)][min(seconds // 60, _LONGEST)] += 1
    return [
        {
            "decade": decade,
            "minutes": f"{minutes}+" if minutes == _LONGEST else str(minutes),
            "songs": counts[minutes],
            "share": counts[minutes] / counts.total(),
            "normalised": counts[minutes] / max(counts.values()),
        }
        for decade, counts in sorted(decades.items())
        for minutes in range(_LONGEST + 1)
    ]


def _top_genres(songs: Collection[Song]) -> list[Row]:
    decades: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for song in songs:
        if song.genre:
            decades[paper_decade(song.year)][song.genre] += 1
    return [
        {"decade": decade, "place": place, "genre": genre, "songs": count, "share": count / counts.total()}
        for decade, counts in sorted(decades.items())
        for place, (genre, count) in enumerate(counts.most_common(3), 1)
    ]


def _correlations(library: Library, timed: Mapping[Song, int]) -> list[Row]:
    end = str(LAST_YEAR + 1)
    weeks = sum(week < end for week in library.weeks)
    runs = {song: [rank for week, rank in run_of(library, song).items() if week < end] for song in timed}
    rows: list[Row] = []
    for span in "all", *sorted({paper_decade(song.year) for song in timed}):
        songs = [song for song in timed if span in ("all", paper_decade(song.year))]
        lengths, points = [timed[song] for song in songs], [popularity(runs[song]) for song in songs]
        rows.append(
            {
                "debuts": span,
                "songs": len(songs),
                "with popularity": float(pearsonr(lengths, points).statistic),
                "with average rank": float(pearsonr(lengths, [average_rank(runs[s], weeks) for s in songs]).statistic),
                "Spearman, with popularity": float(spearmanr(lengths, points).statistic),
            }
        )
    return rows
