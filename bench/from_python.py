"""One call of the Python package, for compare.py. Prints its seconds, and then its numbers."""

import sys
import time

import numpy

import strata


def main(name: str, threads: str, cases: str | None = None) -> None:
    states = numpy.loadtxt(cases, numpy.int64) if cases else None
    start = time.perf_counter()
    puzzle = strata.load(name)
    numbers = (puzzle.explore(threads=int(threads)).layers if states is None
               else puzzle.distances(states, threads=int(threads)))
    print(time.perf_counter() - start)
    print("\n".join(map(str, numpy.asarray(numbers).tolist())))


if __name__ == "__main__":
    main(*sys.argv[1:])
