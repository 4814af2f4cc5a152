"""The `whosang` command. Each module here has a Typer `app`, and imports what is heavy only when it runs."""

import pkgutil
import sys
from importlib import import_module

import typer

from whosang.errors import WhoSangError

app = typer.Typer(
    help="A Discord bot for people who love song lyrics. Try `whosang demo` first.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # rich would triple the time that --help takes
    pretty_exceptions_enable=False,  # a pretty traceback may print local variables, and one of them is the token
)
for _module in pkgutil.iter_modules(__path__):
    app.add_typer(import_module(f"{__name__}.{_module.name}").app)


def main() -> None:
    """Run the command line, turning a problem that the user can mend into one line and exit status 1."""
    try:
        app(prog_name="whosang")
    except WhoSangError as error:
        sys.exit(f"Error: {error}")
