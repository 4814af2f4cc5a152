"""Run every benchmark, or those named, each in a process of its own so that none warms or bloats another."""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).parent


def main() -> None:
    """Print each one's tables under its name, and fail if any of them did."""
    runnable = sorted(path.stem for path in FOLDER.glob("[!_]*.py") if '"__main__"' in path.read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(runnable))
    names = parser.parse_args().names or runnable
    if unknown := set(names) - set(runnable):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(runnable)}")
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    failed = []
    for name in names:
        print(f"## {name}\n", flush=True)
        start = time.perf_counter()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=FOLDER.parent).returncode:
            failed.append(name)
        print(f"`python -m benchmarks.{name}` took {time.perf_counter() - start:.0f} s.\n", flush=True)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
