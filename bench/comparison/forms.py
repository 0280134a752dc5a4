"""The same million cases as people write them, beside their clean form."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from comparison.contests import Setup, uva_file
from comparison.timing import Contest, Entrant

CASES = 1_000_000
# From a case's number and lines to its text.
Form = Callable[[int, list[str]], str]


def rewritten(clean: Path, name: str, form: Form, rows: int = 1) -> Path:
    lines = clean.read_text().splitlines()
    header, lines = lines[:len(lines) % rows], lines[len(lines) % rows:]
    path = clean.with_name(f"{clean.stem}-{name}.txt")
    path.write_text("".join(line + "\n" for line in header) + "".join(
        form(1 + first // rows, lines[first:first + rows]) for first in range(0, len(lines), rows)))
    return path


def each_line(change: Callable[[str], str]) -> Form:
    return lambda _, lines: "".join(change(line) + "\n" for line in lines)


def unchecked(entrant: Entrant) -> Entrant:
    """Its output differs from the clean form's."""
    entrant.answer = None
    return entrant


def targets(setup: Setup) -> Contest:
    clean = setup.generate("msquare", CASES)
    answers = setup.scratch / "answers.txt"
    subprocess.run([setup.build / "strata", "solve", "msquare", clean, "-o", answers], check=True)

    def solving(name: str, change: Callable[[str], str], *flags: object) -> Entrant:
        cases = rewritten(clean, name, each_line(change))
        return setup.strata(name, "solve", "msquare", cases, *flags)

    named = rewritten(clean, "ids", lambda number, lines: f"{number} {lines[0]}\n")
    return Contest("1,000,000 Magic Squares targets", [
        setup.strata("clean", "solve", "msquare", clean),
        solving("comments", lambda line: f"{line}  # ends in {line[-1] * int(line[-1])}"),
        solving("brackets", lambda line: f"[{line.replace(' ', ', ')}]"),
        solving("A -> B", lambda line: f"1 2 3 4 5 6 7 8 -> {line}"),
        unchecked(solving("hdu pairs", lambda line: f"{line.replace(' ', '')}\n12345678",
                          "--judge", "hdu1430")),
        unchecked(solving("wrong pieces", lambda line: line.replace("8", "7"))),
        unchecked(setup.strata("--ids", "solve", "msquare", named, "--ids")),
        unchecked(setup.strata("--count", "solve", "msquare", clean, "--count")),
        unchecked(setup.strata("check", "check", "msquare", clean, answers))])


def boards(setup: Setup) -> Contest:
    clean = uva_file(setup, CASES)
    judge = ("--judge", "uva10422")
    answers = setup.scratch / "verdicts.txt"
    subprocess.run([setup.build / "strata", "solve", "knights", clean, *judge, "-o", answers],
                   check=True)

    def solving(name: str, form: Form) -> Entrant:
        return setup.strata(name, "solve", "knights", rewritten(clean, name, form, 5), *judge)

    plain = each_line(str)
    return Contest("1,000,000 UVa boards", [
        setup.strata("clean", "solve", "knights", clean, *judge),
        solving("comments", each_line(lambda row: row + " # a row")),
        solving("CSV", each_line(lambda row: ",".join(row).replace(" ", ""))),
        solving("headings", lambda number, rows: f"Case {number}:\n" + plain(number, rows)),
        unchecked(solving("wrong pieces", lambda n, rows: plain(n, rows).replace("0", "1", 1))),
        unchecked(setup.strata("check", "check", "knights", clean, answers, *judge))])


def eights(setup: Setup) -> Contest:
    """Another goal gives the same puzzle labels of two digits."""
    clean = setup.generate("sliding:3x3", CASES)
    grids = rewritten(clean, "grids", each_line(
        lambda line: f"{line[:5]}\n{line[6:11]}\n{line[12:]}\n".replace(".", "0")))
    widen = {ord(digit): "1" + digit for digit in "12345678"}
    wide = rewritten(clean, "wide", each_line(lambda line: line.translate(widen)))
    return Contest("1,000,000 8-puzzles", [
        setup.strata("clean", "solve", "sliding:3x3", clean),
        setup.strata("grids", "solve", "sliding:3x3", grids),
        setup.strata("two digits", "solve", "sliding:3x3", wide,
                     "--goal", "1 2 3 4 5 6 7 8 .".translate(widen))])


def forms(setup: Setup) -> Iterator[Contest]:
    for contest in (targets, boards, eights):
        yield contest(setup)
