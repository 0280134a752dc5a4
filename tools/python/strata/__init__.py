"""Provably shortest puzzle solutions, and exact distances for arrays of states.

>>> import strata
>>> strata.load("pancake:9").solve("2 3 1 4 5 6 7 8 9").moves
['F2', 'F3']

Bad input raises ValueError, and a search that does not fit raises MemoryError.
"""

from . import _strata
from ._loading import load, permutations
from ._puzzle import Puzzle
from ._results import Answer, Census, Table

__all__ = ["Answer", "Census", "Puzzle", "Table", "load", "permutations"]
__version__ = _strata.version

# So that help() and pickles use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
