"""A polite client for LRCLIB: one request at a time, spaced, named, and waiting when told to."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from whosang.errors import WhoSangError
from whosang.ingest.sources import Page

INSTRUMENTAL = "instrumental"
_PAUSE = 0.5  # seconds between requests
_TRIES = 3
_LONGEST_WAIT = 300  # when told to wait longer, stop and leave it to the next run
_LARGEST_REPLY = 5_000_000


class NoAnswer(Exception):
    """LRCLIB failed, which says nothing of whether it has the song."""


class Lrclib:
    """The two look-ups. An instrumental comes back as a page with that tag and no text."""

    def __init__(self, url: str, *, timeout: float = 20, sleep: Callable[[float], None] = time.sleep) -> None:
        if not url.startswith(("http://", "https://")):
            raise WhoSangError("WHOSANG_LRCLIB_URL must begin with http:// or https://.")
        self._url = url.rstrip("/")
        self._timeout = timeout
        self._sleep = sleep
        self._wait = 0.0
        self._headers = {"User-Agent": f"WhoSang/{version('whosang')} (a Discord music trivia bot)"}

    def get(self, title: str, artist: str) -> list[Page]:
        """The track with exactly this title and artist, if there is one."""
        return self._ask("get", track_name=title, artist_name=artist)

    def search(self, query: str) -> list[Page]:
        """Up to 20 tracks that have these words in their names."""
        return self._ask("search", q=query)

    def _ask(self, route: str, **query: str) -> list[Page]:
        request = Request(f"{self._url}/api/{route}?{urlencode(query)}", headers=self._headers)
        problem = ""
        for attempt in range(_TRIES):
            self._sleep(self._wait)
            self._wait = _PAUSE
            try:
                with urlopen(request, timeout=self._timeout) as reply:
                    found = json.loads(reply.read(_LARGEST_REPLY))
                return [_page(track) for track in (found if route == "search" else [found])]
            except HTTPError as error:
                with error:
                    if _is_not_found(error):
                        return []
                    problem, self._wait = f"status {error.code}", _retry_after(error)
            except (OSError, HTTPException) as error:
                problem = str(getattr(error, "reason", error))
            except (ValueError, KeyError, TypeError):
                problem = "a reply that is not its API's"
            if self._wait > _LONGEST_WAIT:
                raise WhoSangError(f"LRCLIB asks for a pause of {self._wait / 60:,.0f} minutes.")
            self._wait = max(self._wait, 2.0 ** (attempt + 1))
        raise NoAnswer(problem)


def _page(track: dict[str, Any]) -> Page:
    title, artist, text = (str(track[name] or "") for name in ("trackName", "artistName", "plainLyrics"))
    return Page(title, artist, "", INSTRUMENTAL) if track["instrumental"] else Page(title, artist, text)


def _is_not_found(error: HTTPError) -> bool:
    """Only LRCLIB's own verdict counts: a proxy's 404 page must not mark a song as missing."""
    with suppress(OSError, HTTPException):
        return error.code == 404 and b'"TrackNotFound"' in error.read(2000)
    return False


def _retry_after(error: HTTPError) -> float:
    """The header holds seconds or a date."""
    told = error.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(told) if told.isdecimal() else parsedate_to_datetime(told).timestamp() - time.time()
    return 0
