"""What the data commands cost: each runs as its own process, in a temporary home."""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import accumulate, product
from pathlib import Path

from benchmarks.report import print_table
from whosang.library import Library
from whosang.settings import Settings


def run(home, *arguments):
    """Seconds, CPU seconds and peak megabytes of one `whosang data` command."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "whosang", "data", *map(str, arguments)]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env=os.environ | {"WHOSANG_HOME": str(home)}, **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def write_pack(path, songs):
    """Invented songs of 128 words, with a chorus, from a vocabulary that follows Zipf's law."""
    rng = random.Random(songs)
    vocabulary = ["".join(parts) for parts in product("bdfgklmnprstvw", "aeiou", "lmnrst", "aeiou", "dkmpst")]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["artist", "title", "lyrics", "year", "genre"])
        for number in range(songs):
            lines = [" ".join(rng.choices(vocabulary, cum_weights=weights, k=8)) for _ in range(12)]
            writer.writerow([f"Act {number // 10}", f"Song {number}", "\n".join(lines + lines[4:8]), 1999, "rock"])
    return path


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main(folder):
    full = folder / "full"
    full.mkdir()
    (full / "downloads").symlink_to(Settings().downloads.resolve())
    rows = [("fetch, files already downloaded", *run(full, "fetch"))]
    size = (full / "library.sqlite").stat().st_size
    rows.append(("block an act", *run(full, "block", "Madonna")))
    rows.append(("import 100 songs into the full library", *run(full, "import", write_pack(folder / "few.csv", 100))))
    for songs in 10_000, 100_000:
        pack = write_pack(folder / "many.csv", songs)
        rows.append((f"import {songs:,} songs into the built-in library", *run(folder / str(songs), "import", pack)))
    print_table(["command", "seconds", "CPU seconds", "peak MB"], rows)
    opening = {"built-in": Library.built_in, "full": lambda: Library.open(full / "library.sqlite")}
    times = [min(seconds(job) for _ in range(3)) for job in opening.values()]
    print_table([*(f"open the {name} library, s" for name in opening), "full library, MB"], [(*times, size // 10**6)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
