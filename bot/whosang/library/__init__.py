"""The song library: its schema, chart queries and lyric search."""

from whosang.library.core import Library
from whosang.library.model import COVER_ACTS, WELL_KNOWN, Artist, Song, song_id

__all__ = ["COVER_ACTS", "WELL_KNOWN", "Artist", "Library", "Song", "song_id"]
