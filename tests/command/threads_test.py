"""The bytes are the same on any number of threads."""

from harness import CommandTest
from kinds import BOARD

THREADS = (1, 2, 64, 256)


class Threads(CommandTest):
    def assert_same(self, *args):
        with self.subTest(args=args):
            first, *others = (self.output(*args, "--threads", each, "-q") for each in THREADS)
            self.assertTrue(first)
            self.assertEqual(others, [first] * len(others))

    def cases(self, puzzle, count):
        return self.written("cases", self.output("generate", puzzle, "--cases", count, "--seed", 1))

    def test_counts_and_deepest_states(self):
        for method in ("hashed", "ranked", "tiled"):
            self.assert_same("explore", "pancake:8", "--method", method, "--antipodes", 5,
                             "--format", "csv")

    def test_generated_cases(self):
        self.assert_same("generate", "pancake:9", "--cases", 40_000, "--seed", 1)

    def test_a_batch_of_several_chunks(self):
        self.assert_same("solve", "pancake:8", self.cases("pancake:8", 50_000))

    def test_searches_from_each_case(self):
        cases = self.cases("sliding:3x3", 3)
        for flags in (("--method", "hashed"), ("--method", "ida"), ("--count", "--all", 3)):
            self.assert_same("solve", "sliding:3x3", cases, *flags, "--format", "jsonl")
        self.assert_same("solve", "rushhour", self.written("boards", f"{BOARD}\n" * 3))

    def test_pattern_tables_built_side_by_side(self):
        self.assert_same("solve", "sliding:3x4", self.cases("sliding:3x4", 60), "--method", "ida")

    def test_short_paths(self):
        self.assert_same("solve", "pancake:60", self.cases("pancake:60", 2), "--effort", 0.01)
