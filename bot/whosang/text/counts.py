"""Numbers with their nouns."""


def counted(number: int, noun: str) -> str:
    """Such as "1 week" or "3,363 points"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
