"""Turns Python's values into the text and the plain arrays that the compiled module takes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any, Union

import numpy
from numpy.typing import NDArray

State = Union[str, Sequence[Union[int, str]], NDArray[Any]]
Path = Union[str, os.PathLike[str]]
Progress = Callable[[int], object]


def given(**keywords: object) -> dict[str, str]:
    return {name: str(value) for name, value in keywords.items() if value is not None}


def is_array(value: object) -> bool:
    """NumPy's, or another library's, unless it holds text."""
    return hasattr(value, "__array__") and numpy.asarray(value).dtype.kind not in "UO"


def are_integers(values: Iterable[object]) -> bool:
    return all(isinstance(value, Integral) for value in values)


def integers(values: Any, name: str) -> NDArray[Any]:
    """As native integers in C order, copied only if they are not."""
    array = numpy.asarray(values)
    if array.size > 0 and array.dtype.kind not in "iu":
        raise ValueError(f"{name}: expected integers, not {array.dtype.name}")
    return numpy.require(array, array.dtype.newbyteorder("="), ["C", "A"])


def integer_list(values: Any, name: str) -> list[int]:
    numbers: list[int] = integers(values, name).astype(numpy.int64).ravel().tolist()
    return numbers
