"""Refuses the plain lists that could mean two things."""

from __future__ import annotations

import re
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy
from numpy.typing import NDArray

from . import _strata


def refuse_several_cases(core: _strata.Puzzle, items: Sequence[Any]) -> None:
    """A list is one case: its labels, its rows or its moves. So no item may be a whole case."""
    parts = {*core.labels(), *core.moves()}
    for item in items:
        text = item if isinstance(item, str) else " ".join(map(str, numpy.ravel(item)))
        if text not in parts and core.reads_as_case(text) and not _is_one_move(core, text):
            raise ValueError(
                f"case: {text!r} is a whole case, and solve takes only one. Call "
                "puzzle.solve_all(cases), or puzzle.distances(array)")


def refuse_codes_for_labels(core: _strata.Puzzle, items: Sequence[Any], name: str) -> None:
    """For a list that is read as labels, but could be a row of codes that says something else."""
    if core.numbers_are_codes() or not all(isinstance(item, Integral) for item in items):
        return
    labels = core.labels()
    if _is_row_of_codes(core, items) and any(labels[item] != str(item) for item in items):
        raise _either(name, "numpy.array(row) for codes, or ' '.join(map(str, row)) for labels")


def refuse_labels_for_codes(core: _strata.Puzzle, rows: NDArray[Any]) -> None:
    """For lists that are read as codes, of which one could be labels that say something else."""
    if core.numbers_are_codes():
        return
    labels = core.labels()
    numbers = [int(label) for label in labels if re.fullmatch("[0-9]{1,18}", label)]
    numbers += [0] if "." in labels else []
    own_codes = [code for code, label in enumerate(labels) if label == str(code)]
    are_labels = numpy.isin(rows, numbers).all(axis=1)
    doubtful = rows[are_labels & ~numpy.isin(rows, own_codes).all(axis=1)]
    if any(_is_row_of_codes(core, row) for row in doubtful.tolist()):
        raise _either("states", "numpy.array(rows) for codes, which puzzle.labels lists, or call "
                      "puzzle.solve(' '.join(map(str, row))) for labels")


def _is_row_of_codes(core: _strata.Puzzle, items: Sequence[Any]) -> bool:
    try:
        core.text_of([int(item) for item in items])
    except (TypeError, ValueError):  # the first is for a number beyond 64 bits
        return False
    return True


def _either(name: str, advice: str) -> ValueError:
    return ValueError(f"{name}: a plain list of integers could be labels or codes, which differ in "
                      f"this puzzle. Give {advice}")


def _is_one_move(core: _strata.Puzzle, text: str) -> bool:
    """Such as `Rw`, which a scramble may use though no search does."""
    if len(text) >= core.slots() or not re.fullmatch(r"\w+['’′]?", text):
        return False
    return not any(core.reads_as_case(text[:cut]) and core.reads_as_case(text[cut:])
                   for cut in range(1, len(text)))
