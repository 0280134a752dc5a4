"""Includes point one way: a folder includes only itself and those before it."""
import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
ENGINE = "include core methods explore tables search plan".split()
PUZZLES = """text model notation group encoding bounds short sampling rules solve builtin
             definitions cases include api""".split()
ORDER = [["engine", name] for name in ENGINE] + [["puzzles", name] for name in PUZZLES]
INCLUDE = re.compile(r'^#include "((?:engine|puzzles|tools)/.*)"', re.M)


def includes():
    return [(path.relative_to(ROOT).as_posix(), header)
            for top in ("engine", "puzzles") for path in (ROOT / top).rglob("*.[ch]pp")
            for header in INCLUDE.findall(path.read_text("utf-8"))]


def rank(path):
    return len(ORDER) if path.startswith("tools/") else ORDER.index(path.split("/")[:2])


class LayersTest(unittest.TestCase):
    def test_includes_point_up(self):
        found = includes()
        self.assertGreater(len(found), len(ORDER))
        self.assertEqual([each for each in found if rank(each[1]) > rank(each[0])], [])

    def test_only_loaders_know_of_blocks(self):
        loaders = ("puzzles/rules/blocks/", "puzzles/builtin/", "puzzles/definitions/")
        users = [path for path, header in includes() if header.startswith(loaders[0])]
        self.assertEqual([path for path in users if not path.startswith(loaders)], [])


if __name__ == "__main__":
    unittest.main()
