"""The genres that WhoSang knows, and the families that they roll up to."""

FAMILY_OF = {
    "pop": "pop",
    "rock": "rock",
    "progressive rock": "rock",
    "alternative": "rock",
    "indie": "rock",
    "metal": "metal",
    "country": "country",
    "hip-hop": "hip-hop",
    "rap": "hip-hop",
    "rnb": "rnb",
    "soul": "rnb",
    "funk": "rnb",
    "disco": "dance",
    "folk": "folk",
    "jazz": "jazz",
    "blues": "blues",
    "easy listening": "easy listening",
    "christmas": "christmas",
}
GENRES = tuple(FAMILY_OF)
FAMILIES = tuple(dict.fromkeys(FAMILY_OF.values()))


def genre_label(genre: str) -> str:
    """A genre or family as it is shown to players."""
    return "R&B" if genre == "rnb" else genre.capitalize()
