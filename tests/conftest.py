"""Fixtures for all tests. None of them can reach the network or the user's own data."""

import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from whosang.library import Library
from whosang.settings import Settings

MIRROR = os.environ.get("WHOSANG_MIRROR", "")
PREBUILT_HOME = os.environ.get("WHOSANG_TEST_HOME", "")

hypothesis_settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
hypothesis_settings.load_profile("quick")


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """Settings with an empty home, for this process and any that it starts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("WHOSANG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WHOSANG_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("WHOSANG_LRCLIB_URL", str(tmp_path / "no-lrclib"))
    return Settings()


@pytest.fixture(scope="session")
def built_in():
    return Library.built_in()


@pytest.fixture(scope="session")
def mirror():
    """The folder of upstream files. A test that asks for it skips when there is none."""
    if not (MIRROR and Path(MIRROR).is_dir()):
        pytest.skip("needs the upstream files in the folder WHOSANG_MIRROR")
    return Path(MIRROR)


@pytest.fixture(scope="session")
def real_settings(mirror, tmp_path_factory):
    """Settings whose home has the full library. Tests share it, so they must not change it."""
    from whosang.ingest.build import build_library, downloaded_sources
    from whosang.ingest.download import SERVING, TRAINING, download, files_of

    real = Settings(home=PREBUILT_HOME or tmp_path_factory.mktemp("real"), mirror=str(mirror))
    if not real.library_path.exists():
        download(files_of(*SERVING, *TRAINING), real)
        build_library(downloaded_sources(real), real.library_path)
    return real


@pytest.fixture(scope="session")
def real_library(real_settings):
    return Library.open(real_settings.library_path)
