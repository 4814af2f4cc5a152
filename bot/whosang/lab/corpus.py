"""The labelled lyrics that the lab learns from: the library's songs, and the top tracks of Last.fm's tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from whosang.errors import WhoSangError
from whosang.ingest.download import TRAINING, download, files_of
from whosang.ingest.genres import Labels, label_song, main_genre, with_act_labels
from whosang.ingest.pages import page_lyrics
from whosang.ingest.sources import Page, read_lastfm
from whosang.library import COVER_ACTS, Library, song_id
from whosang.settings import Settings
from whosang.text.clean import plain
from whosang.text.credits import act_key
from whosang.text.duplicates import duplicate_groups
from whosang.text.genres import FAMILY_OF
from whosang.text.names import name_key, title_key

FEWEST_SONGS = 10  # the artist model knows every act that leads this many of the library's songs with lyrics
_WORDS = range(30, 2001)
_SAME_TITLE = 90


@dataclass(frozen=True)
class Lyric:
    """One song's words and what is known of it."""

    id: int
    title: str
    artist: str  # the lead act's key
    name: str  # the lead act's name
    text: str
    year: int = 0  # 0 when unknown, as for every song from Last.fm
    labels: Labels = field(default_factory=dict)  # by source
    genre: str = ""  # "" when no source labels it
    group: int = 0  # equal for songs with nearly the same words
    pack: str = ""  # the operator's pack that it comes from, if any

    @property
    def charted(self) -> bool:
        """True for a song of the Hot 100."""
        return self.year > 0 and not self.pack

    @property
    def in_library(self) -> bool:
        """True when `id` is a song of the library."""
        return self.year > 0 or bool(self.pack)

    @property
    def family(self) -> str:
        """Its genre's family, or "" when unknown."""
        return FAMILY_OF.get(self.genre, "")

    @property
    def decade(self) -> str:
        """Such as "1980s", or "" when unknown."""
        return f"{self.year // 10 * 10}s" if self.year else ""


def load_corpus(settings: Settings) -> list[Lyric]:
    """The corpus of the installed library, fetching the Last.fm files if they are absent."""
    library = Library.open(settings.library_path)
    if not library.has_lyrics:
        raise WhoSangError("This needs the lyrics. Run `whosang data fetch` first.")
    files = files_of(*TRAINING)
    download(files, settings)
    return build_corpus(library, read_lastfm(file.local(settings) for file in files))


def build_corpus(library: Library, pages: Iterable[Page]) -> list[Lyric]:
    """The library's songs with lyrics and the tagged pages, each song once, in the order of their ids."""
    own = list(_library_songs(library))
    tagged = _tagged(pages)
    seen = set()
    lyrics = []
    for lyric in own:
        seen.add(key := (lyric.artist, title_key(lyric.title)))
        lyrics.append(replace(lyric, labels=tagged[key].labels | lyric.labels) if key in tagged else lyric)
    taken = {lyric.id for lyric in own}
    lyrics += [lyric for key, lyric in tagged.items() if key not in seen and lyric.id not in taken]
    lyrics.sort(key=lambda lyric: lyric.id)
    labels = with_act_labels((lyric.artist, lyric.year, lyric.labels) for lyric in lyrics)
    groups = duplicate_groups(lyric.text for lyric in lyrics).tolist()
    first: dict[int, int] = {}
    return [
        replace(lyric, labels=votes, genre=main_genre(votes), group=first.setdefault(group, lyric.id))
        for lyric, votes, group in zip(lyrics, labels, groups, strict=True)
    ]


def known_acts(corpus: Iterable[Lyric]) -> frozenset[str]:
    """The keys of the acts with enough songs in the library to learn from."""
    songs = Counter(lyric.artist for lyric in corpus if lyric.in_library)
    return frozenset(act for act, count in songs.items() if count >= FEWEST_SONGS) - COVER_ACTS


def _library_songs(library: Library) -> Iterator[Lyric]:
    labels: defaultdict[int, Labels] = defaultdict(dict)
    for id_, source, genre, share in library.db.execute("SELECT song_id, source, genre, share FROM genre_labels"):
        labels[id_].setdefault(source, {})[genre] = share
    for song in library.songs.values():
        if song.has_lyrics and song.lead not in COVER_ACTS:
            name = library.artists[song.lead].name
            text = library.lyrics(song)
            yield Lyric(song.id, song.title, song.lead, name, text, song.year, labels[song.id], pack=song.pack)


def _tagged(pages: Iterable[Page]) -> dict[tuple[str, str], Lyric]:
    found: defaultdict[tuple[str, str], list[Page]] = defaultdict(list)
    for page in filter(_is_right_page, pages):
        found[act_key(page.artist), title_key(page.title)].append(page)
    lyrics = {}
    for (act, title), (page, *others) in found.items():
        if len((text := page_lyrics(page.text, page.title, [page.artist])).split()) in _WORDS:
            labels = label_song(page.title, {"lastfm": sorted({own.tag for own in (page, *others)})})
            lyrics[act, title] = Lyric(song_id(page.title, page.artist), page.title, act, page.artist, text, 0, labels)
    return lyrics


def _is_right_page(page: Page) -> bool:
    """A page opens with "<Title> Lyrics"; a wrong search hit opens with another title."""
    header, found, _ = plain(page.text[:700]).partition(" Lyrics")
    title = title_key(page.title.split(" - ")[0])
    return bool(found and title) and fuzz.partial_ratio(title, name_key(header) + title_key(header)) >= _SAME_TITLE
