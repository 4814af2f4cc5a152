"""The `whosang data` commands on a small, invented upstream."""

import threading
from http.server import ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from tests.ingest import upstream
from whosang.cli import app
from whosang.ingest import download
from whosang.library import Library


@pytest.fixture
def manifest(settings, monkeypatch):
    files = upstream.publish(settings.mirror)
    monkeypatch.setattr(download, "manifest", lambda: files)
    return files


@pytest.fixture
def data():
    """Run `whosang data ...` and return what it prints. A refusal is raised as the WhoSangError that it is."""

    def run(*arguments):
        result = CliRunner().invoke(app, ["data", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def installed(settings, manifest, data):
    """Fetch the library, and give a function that opens it as it then is."""
    data("fetch")
    return lambda: Library.open(settings.library_path)


@pytest.fixture
def serve():
    """Serve a handler class on loopback, and return its URL."""
    servers = []

    def start(handler):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
