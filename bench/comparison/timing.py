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
PATIENCE_SECONDS = 15
EXIT_UNDECIDED = 3


def digest(output: Path) -> object:
    with output.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@dataclass
class Entrant:
    name: str
    command: Sequence[object]
    # Reduces the output to what all entrants must agree on. None for a baseline such as dd.
    answer: Callable[[Path], object] | None = digest
    # Describes what a run has left behind.
    remark: Callable[[], str] = str
    # Reads the seconds from the output, for a command that times a part of itself.
    clock: Callable[[Path], float] | None = None
    # It may leave cases undecided, which its remark then counts.
    may_give_up: bool = False
    seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    remarks: list[str] = field(default_factory=list)

    def median(self) -> float:
        return statistics.median(self.seconds)

    def title(self) -> str:
        """With the remark on the median run."""
        remark = self.remarks[self.seconds.index(statistics.median_low(self.seconds))]
        return f"{self.name} ({remark})" if remark else self.name


@dataclass
class Contest:
    name: str
    # Ratios are to the first.
    entrants: list[Entrant]
    # Is not timed, and finds the answers in another way.
    referee: Entrant | None = None
    # Its entrants hold their times already.
    is_over: bool = False


class Disagreement(Exception):
    pass


def run(entrant: Entrant, output: Path) -> None:
    output.unlink(missing_ok=True)
    words = [str(word) for word in entrant.command]
    # A process inherits its parent's peak memory, so the first run has GNU time for a parent.
    peak = output.with_name("peak")
    weighing = [] if entrant.seconds else ["time", "-q", "--format=%M", f"--output={peak}"]
    with output.open("wb") as file:
        start = time.perf_counter()
        status = subprocess.call(weighing + words, stdout=file, stderr=subprocess.DEVNULL)
        entrant.seconds.append(time.perf_counter() - start)
    if status != 0 and not (entrant.may_give_up and status == EXIT_UNDECIDED):
        raise Disagreement(f"this failed: {' '.join(words)}")
    if entrant.clock:
        entrant.seconds[-1] = entrant.clock(output)
    if weighing:
        entrant.peak_bytes = int(peak.read_text()) * 1024


def hold(contest: Contest, runs: int, scratch: Path) -> Contest:
    """Interleaves the runs, so that a noisy moment falls on every entrant alike."""
    if contest.is_over:
        return contest
    output = scratch / "output"
    answers: list[object] = []

    def run_and_check(entrant: Entrant) -> None:
        run(entrant, output)
        entrant.remarks.append(entrant.remark())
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
    return contest
