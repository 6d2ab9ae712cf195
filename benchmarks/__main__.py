"""Measures Hauntable against its targets: `make bench`, on a machine with nothing else to do."""

import argparse
import platform
import sys
from importlib import import_module

import psutil

PARTS = ("air", "firmware", "pico", "core", "daemon", "growth")
SLOW_PARTS = ("pico_play",)
"""These run only when they are named."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    known = (*PARTS, *SLOW_PARTS)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Any of {', '.join(known)}.")
    parser.add_argument("--trials", type=int, default=200, help="For each percentile.")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(known):
        parser.error(f"there is no part {min(unknown)}")
    print(f"{platform.machine()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    all_met = True
    for part in args.parts or PARTS:
        module = import_module(f"benchmarks.{part}")
        print(f"\n{part}: {module.__doc__.splitlines()[0]}")
        for figure in module.measure(args.trials):
            print(figure, flush=True)
            all_met &= figure.met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
