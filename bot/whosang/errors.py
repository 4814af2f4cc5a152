"""The one exception whose message is written for people."""


class WhoSangError(Exception):
    """A problem that the user can mend. The shell and the chat show its message without a traceback."""
