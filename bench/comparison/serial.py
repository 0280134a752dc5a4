"""The share of a one-thread run that lies outside every parallel loop, and what the span allows."""

import json
import subprocess
from collections.abc import Iterator
from typing import Any

from comparison.contests import Setup, hole_first
from comparison.report import duration

Row = tuple[str, list[object]]
BOUNDED_THREADS = (8, 32, 128)
KORF_CASES = 20


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def quick_rows(setup: Setup) -> Iterator[Row]:
    yield "explore sliding:3x4", ["sliding:3x4"]
    cube = setup.scratch / "cube14.txt"
    cube.write_text("R U2 F' L D2 B R' F2 U' B2 L' D F U\n")
    yield "A 14-move cube", ["cube333", cube]
    cached: list[object] = ["cube333", cube, "--cache", setup.scratch / "cache"]
    output_of(setup.build / "strata", "solve", *cached, "--threads", 1)
    yield "The same from a warm cache", cached
    if not setup.public:
        return
    korf = setup.scratch / "korf.txt"
    lines = (setup.public / "korf100.txt").read_text().splitlines(keepends=True)
    korf.write_text("".join(lines[:KORF_CASES]))
    yield f"{KORF_CASES} of korf100", [*hole_first(4), korf]


def slow_rows(setup: Setup) -> Iterator[Row]:
    if setup.public:
        yield "puzzle48 --short", ["sliding:7x7", setup.public / "puzzle48.txt", "--short"]
        yield "cube333-depth17", ["cube333", setup.public / "cube333-depth17.txt", "--memory", "4G"]


def median_profile(setup: Setup, words: list[object], runs: int) -> Any:
    """A profile measures the work and the span only once, so this takes that of median share."""
    found = [json.loads(output_of(setup.build / "strata", "profile", *words, "--runs", runs,
                                  "--sweep", f"1,{setup.threads}", "--format", "json"))
             for _ in range(runs)]
    found.sort(key=lambda each: float(each["serial_seconds"] / each["work_seconds"]))
    return found[runs // 2]


def shares(setup: Setup, rows: Iterator[Row], runs: int) -> str:
    """The process's start counts as serial, in all but the bounds."""
    bounded = ", ".join(map(str, BOUNDED_THREADS))
    lines = [f"| Run | Work | Serial | Without start-up | Span | Set by | Bound on {bounded} | "
             f"Bound on {setup.threads} | Measured on {setup.threads} |",
             "|---|--:|--:|--:|--:|---|--:|--:|--:|"]
    for name, words in rows:
        found = median_profile(setup, words, runs)
        work, serial, start_up = (found[f"{key}_seconds"] for key in ("work", "serial", "start_up"))
        bounds = {each["threads"]: each["at_most"] for each in found["speed_up_bounds"]}
        cells = [name, duration(work), f"{(serial + start_up) / (work + start_up):.2%}",
                 f"{serial / work:.2%}", duration(found["span_seconds"]), found["span_stage"],
                 ", ".join(f"{bounds[threads]:.1f}" for threads in BOUNDED_THREADS),
                 f"{bounds[setup.threads]:.2f}", f"{found['sweep'][-1]['speed_up']:.2f}"]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def serial(setup: Setup) -> str:
    return shares(setup, quick_rows(setup), runs=9)


def serial_long(setup: Setup) -> str:
    return shares(setup, slow_rows(setup), runs=1)
