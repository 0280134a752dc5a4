"""Every sample of twsearch, from easy cases to hard ones: where does strata lose?"""

import random
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from comparison import twsearch
from comparison.contests import Setup, first_numbers
from comparison.timing import Contest, Disagreement, Entrant

SCRAMBLE_LENGTHS = (1, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 24, 32, 64)
# A sample's scrambles grow until strata takes this long.
HARD_SECONDS = 0.1
TIMEOUT_SECONDS = 0.5
# twsearch may take as long as strata did, or this long, so that most lengths are compared.
RIVAL_SECONDS = 0.25
# strata loses if it takes this much longer than twsearch.
MARGIN_SECONDS = 0.05
ROTATION = re.compile(r"[xyz]['2]?|[A-Z_]+v")


def scrambles(setup: Setup, sample: Path) -> Iterator[list[str]]:
    """Ever longer beginnings of one seeded walk."""
    def is_legal(moves: list[str]) -> bool:
        words = [setup.build / "strata", "show", sample, " ".join(moves)]
        return subprocess.run([str(word) for word in words], capture_output=True).returncode == 0

    text = sample.read_text()
    names = [name for name in re.findall(r"^Move\s+(\S+)", text, re.MULTILINE)
             if not ROTATION.fullmatch(name)]
    choose = random.Random(sample.name)
    walk: list[str] = []
    for length in SCRAMBLE_LENGTHS:
        while len(walk) < length:
            # The last move is repeated only if no other is legal.
            tries = sorted(choose.sample(names, len(names)), key=lambda name: [name] == walk[-1:])
            legal = (name for name in tries if "Illegal" not in text or is_legal([*walk, name]))
            if (name := next(legal, None)) is None:
                return
            walk.append(name)
        yield list(walk)


def run_once(entrant: Entrant, output: Path, timeout: float) -> object:
    """Returns the answer, or None if the command has timed out."""
    words = ["timeout", "--signal=KILL", str(timeout), *map(str, entrant.command)]
    with output.open("wb") as file:
        start = time.perf_counter()
        status = subprocess.call(words, stdout=file, stderr=subprocess.DEVNULL)
        entrant.seconds = [time.perf_counter() - start]
    timed_out = entrant.seconds[0] >= timeout
    entrant.remarks = ["timed out" if timed_out else ""]
    if status != 0 and not timed_out:
        raise Disagreement(f"this failed: {' '.join(words)}")
    return entrant.answer(output) if entrant.answer and not timed_out else None


def is_longer(ours: object, its: object) -> bool:
    """On a few of its samples with symmetries, twsearch's path is longer even than the scramble."""
    return isinstance(ours, list) and isinstance(its, list) and ours > its


def contests_on(setup: Setup, sample: Path) -> Iterator[Contest]:
    """twsearch is stopped once it has lost. After that it runs only if strata takes longer than
    that did. Counting one layer is held against its time for a case of one move."""
    name = f"{sample.parent.name}/{sample.name}"
    case, output = setup.scratch / "sweep.scr", setup.scratch / "output"
    outlasted = 0.0
    for moves in scrambles(setup, sample):
        case.write_text(f"ScrambleAlg case\n{' '.join(moves)}\nEnd\n")
        ours = setup.strata("strata", "solve", sample, case)
        ours.answer = first_numbers
        length = run_once(ours, output, TIMEOUT_SECONDS)
        if ours.median() > outlasted:
            [rival] = setup.rival(twsearch.distances, sample, case)
            its_length = run_once(rival, output, max(RIVAL_SECONDS, ours.median()))
            if its_length is None:
                outlasted = rival.median()
            elif is_longer(length, its_length):
                raise Disagreement(f"{name}: {' '.join(moves)} takes {length} or {its_length}")
            yield Contest(f"{name}, {len(moves)} moves", [ours, rival], is_over=True)
        if len(moves) == 1:
            explore = setup.strata("strata", "explore", sample, "--max-depth", 1)
            run_once(explore, output, TIMEOUT_SECONDS)
            yield Contest(f"{name}, explore --max-depth 1", [explore, rival], is_over=True)
        if ours.median() > HARD_SECONDS:
            return


def is_lost(contest: Contest) -> bool:
    ours, rival = contest.entrants
    return ours.median() > rival.median() + MARGIN_SECONDS


def sweep(setup: Setup) -> Iterator[Contest]:
    """Each command runs once. The first row covers all contests; the rest are losses."""
    if not setup.twsearch:
        return
    samples = sorted(setup.samples().glob("*/*.tws"))
    runs = [contest for sample in samples for contest in contests_on(setup, sample)]
    losses = list(filter(is_lost, runs))
    everything = [Entrant(name, [], seconds=[each.entrants[side].median() for each in runs],
                          remarks=[""] * len(runs))
                  for side, name in enumerate(("strata", "twsearch"))]
    title = f"{len(runs):,} contests on {len(samples)} samples, {len(losses)} lost"
    yield Contest(title, everything, is_over=True)
    yield from losses
