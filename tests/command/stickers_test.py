"""Stickers are searched as pieces, and stay stickers to the user and in older files."""

import json

from harness import ROOT, CommandTest

DATA = ROOT / "tests" / "data" / "stickers"
PUZZLE = DATA / "puzzle.toml"
CUBE = ROOT / "examples" / "puzzles" / "cube-stickers.toml"


class StickersTest(CommandTest):
    def test_pieces_with_partial_twists_have_only_their_own_arrangements(self):
        self.written("half.json", """{
            "orbits": [{"orbitName": "P", "numPieces": 2, "numOrientations": 4}],
            "defaultPattern": {
                "P": {"pieces": [0, 1], "orientation": [0, 0], "orientationMod": [2, 2]}},
            "moves": {"A": {"P": {"permutation": [1, 0], "orientationDelta": [0, 0]}},
                      "B": {"P": {"permutation": [0, 1], "orientationDelta": [1, 0]}}}}""")
        self.assert_refused(2, "has a solution", "generate", "half.json", "--cases", 1,
                            "--unsolvable", 1)

    def test_seeds_and_antipodes_keep_the_bytes_of_the_first_release(self):
        generate = ("generate", PUZZLE, "--cases", 2, "--seed", 1)
        self.assertEqual(self.output(*generate), "x 4 2 x x 5 x 1 x 3\n4 x 1 x x 2 5 x 3 x\n")
        self.assertEqual(self.output(*generate, "--depth", 6),
                         "x 5 x 1 x 4 2 x 3 x\n3 x x 5 x 4 2 x 1 x\n")
        census = json.loads(self.output("explore", PUZZLE, "--antipodes", 2, "--format", "json"))
        self.assertEqual(census["antipodes"], ["5 x x 2 x 3 4 x x 1", "5 x x 2 4 x 3 x 1 x"])

    def test_tables_open_whether_they_number_stickers_or_pieces(self):
        cases = "x 5 x 1 x 4 2 x 3 x\n5 x x 2 x 3 4 x x 1\n1 2 x x 3 x 4 x 5 x\n"
        for table in ("lanes-1", "ranks-1", "pieces-1-lanes-1"):
            solve = ("solve", PUZZLE, "--no-moves", "--table", DATA / f"{table}.table")
            self.assertEqual(self.output(*solve, cases=cases), "6\n11\nunreachable\n")

    def test_pairs_of_cubes_share_the_search_of_the_goal(self):
        states = self.output("generate", CUBE, "--cases", 41, "--seed", 1).splitlines()
        cases = "".join(f"{a} -> {b}\n" for a, b in zip(states, states[1:]))
        shared = self.output("solve", CUBE, "--method", "tiled", "--stats", "s.json", cases=cases)
        self.assertEqual(shared, self.output("solve", CUBE, "--method", "hashed", cases=cases))
        self.assertLess(len(self.json_in("s.json")["layers"]), 40)

    def test_a_cube_that_cannot_be_solved_is_known_without_a_search(self):
        twisted = "UUUR FRRR FUFF DDDD LLLL BBBB"
        torn = "UUUR URRR FFFF DDDD LLLL BBBB"
        cases = "".join(state.replace(" ", "/") + "\n" for state in (twisted, torn))
        _, output, _ = self.outcome("solve", CUBE, "--method", "hashed", "--memory", "18M",
                                    cases=cases)
        self.assertEqual(output, "unreachable\nunreachable\n")
