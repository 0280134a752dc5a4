"""Runs commands in turn, checks that they agree, and keeps their time and memory."""

import hashlib
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# A command is repeated until it has had its runs, or this long.
PATIENCE_SECONDS = 30


def digest(output: Path) -> object:
    with output.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@dataclass
class Entrant:
    name: str
    command: Sequence[object]
    # Reduces the output to what all entrants must agree on. None for a yardstick such as dd.
    answer: Callable[[Path], object] | None = digest
    # Describes what the last run left behind.
    remark: Callable[[], str] = str
    seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    def median(self) -> float:
        return statistics.median(self.seconds)


@dataclass
class Contest:
    name: str
    # Ratios are to the first.
    entrants: list[Entrant]
    # Is not timed, and finds the answers in another way.
    referee: Entrant | None = None


@dataclass
class Result:
    contest: Contest
    remarks: list[str]


class Disagreement(Exception):
    pass


def run(entrant: Entrant, output: Path) -> None:
    output.unlink(missing_ok=True)
    words = [str(word) for word in entrant.command]
    with output.open("wb") as file:
        start = time.perf_counter()
        with subprocess.Popen(words, stdout=file, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
            entrant.seconds.append(time.perf_counter() - start)
    if status != 0:
        raise Disagreement(f"this failed: {' '.join(words)}")
    entrant.peak_bytes = max(entrant.peak_bytes, usage.ru_maxrss * 1024)


def hold(contest: Contest, runs: int, scratch: Path) -> Result:
    """Interleaves the runs, so that a noisy moment falls on every entrant alike."""
    output = scratch / "output"
    answers: list[object] = []

    def run_and_check(entrant: Entrant) -> None:
        run(entrant, output)
        if entrant.answer:
            answers[1:] = [entrant.answer(output)]
            if answers[0] != answers[-1]:
                raise Disagreement(f"{contest.name}: {entrant.name} gave other answers")

    if contest.referee:
        run_and_check(contest.referee)
    os.sync()
    for _ in range(runs):
        for entrant in contest.entrants:
            if sum(entrant.seconds) < PATIENCE_SECONDS:
                run_and_check(entrant)
    return Result(contest, [entrant.remark() for entrant in contest.entrants])
