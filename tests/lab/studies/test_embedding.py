import gzip

import pytest

from whosang.errors import WhoSangError
from whosang.lab.studies.embedding import read_glove

CLEAN = "plum 1 2\nquince 5 6\nfig 3 -4e-1\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", " \r\n"),
        CLEAN.replace(" ", "\t"),
        "3 2\n" + CLEAN,
        "\n" + CLEAN.upper() + "\n\n",
        CLEAN.replace("quince", "fig tree"),
        CLEAN + "Plum 9 9\n",
    ],
)
def test_vectors_as_they_are_really_saved(tmp_path, text):
    (tmp_path / "v").write_bytes(text.encode())
    found = read_glove(tmp_path / "v", {"plum", "fig", "pear"})
    assert {word: vector.tolist() for word, vector in found.items()} == {
        "plum": [1, 2],
        "fig": [3, pytest.approx(-0.4)],
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no vector"),
        (b"plum,1,2\n", "no vector"),
        (gzip.compress(CLEAN.encode(), mtime=0), "unpacked"),
        (b"plum 1 2\nfig 3\n", "line 2"),
        (b"plum 1 2\nfig 3 4 5\n", "line 2"),
        (b"plum 1 nan\n", "line 1"),
        (b"plum jam today\n", "line 1"),
    ],
)
def test_a_file_of_another_kind_is_named(tmp_path, content, message):
    (tmp_path / "v").write_bytes(content)
    with pytest.raises(WhoSangError, match=message):
        read_glove(tmp_path / "v", {"plum", "fig"})
