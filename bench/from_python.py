"""One call of the Python package, for compare.py. Prints its seconds, and then its numbers."""

import sys
import time

import numpy

import strata


def main(call: str, name: str, threads: str, cases: str | None = None) -> None:
    arrays = [numpy.loadtxt(cases, numpy.int64)] if cases else []
    start = time.perf_counter()
    found = getattr(strata.load(name), call)(*arrays, threads=int(threads))
    print(time.perf_counter() - start)
    numbers = numpy.asarray(found.layers if call == "explore" else found)
    if call == "paths":
        numbers = (numbers >= 0).sum(axis=1)
    print("\n".join(map(str, numbers.tolist())))


if __name__ == "__main__":
    main(*sys.argv[1:])
