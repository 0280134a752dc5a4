"""Short paths: their forms, their flags, `shorten`, and how `check` takes them."""

import json

from harness import CommandTest

QUICK = ("--effort", 0.01)
PUZZLE = "lrx:16"
DEEP = "9 4 14 1 12 7 16 2 11 5 15 8 3 13 6 10\n"
NEAR = "16 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n"


class ShortPaths(CommandTest):
    def bounded(self, text):
        """The lower bound and the moves of a text answer."""
        bounds, *moves = text.split()
        least, most = map(int, bounds.split(".."))
        self.assertEqual(most, len(moves))
        self.assertIn(least, range(1, most))
        return least, moves

    def test_no_format_shows_an_unproved_path_as_a_shortest(self):
        def solved(*flags):
            return self.output("solve", PUZZLE, *QUICK, *flags, cases=DEEP + NEAR)

        deep, near = solved().splitlines()
        least, moves = self.bounded(deep)
        most, path = len(moves), " ".join(moves)
        self.assertEqual(near, "1 L")
        self.assertEqual(solved("--no-moves"), f"{least}..{most}\n1\n")
        header = "case,status,distance,moves,at_least,at_most\n"
        self.assertEqual(solved("--format", "csv"),
                         f"{header}1,bounded,,{path},{least},{most}\n2,solved,1,L,1,1\n")
        self.assertEqual(solved("--format", "csv", "--no-moves"),
                         f"{header}1,bounded,,,{least},{most}\n2,solved,1,,1,1\n")
        self.assertEqual(list(map(json.loads, solved("--format", "jsonl").splitlines())), [
            {"case": 1, "status": "bounded", "at_least": least, "at_most": most, "moves": moves},
            {"case": 2, "status": "solved", "distance": 1, "moves": ["L"]}])

        heading = f"{most} moves (the shortest has at least {least})"
        shown = self.output("show", PUZZLE, DEEP.strip(), *QUICK, "--svg", "steps.svg")
        self.assertEqual(shown.splitlines()[0], f"{heading}: {path}")
        self.assertIn(heading, (self.folder / "steps.svg").read_text())
        self.written("cases", DEEP)
        self.assertEqual(self.output("check", PUZZLE, "cases", "-", "-q", cases=deep), "")

    def test_rows_without_a_path_have_every_column(self):
        code, output, errors = self.outcome("solve", PUZZLE, *QUICK, "--within", 60,
                                            "--format", "csv", cases=DEEP + "1 2\n")
        self.assertEqual(code, 3)
        self.assertRegex(output, r"at_most\n1,too-hard,,,\d+,\n2,invalid,,,,\n$")
        self.assertIn("more --effort", errors)
        self.assertNotIn("--short", errors)

    def test_within_is_proved_or_met(self):
        self.assertEqual(self.output("solve", "pancake:4", "--within", 1, cases="2314\n2134\n"),
                         ">1\n1 F2\n")
        self.assertEqual(self.output("show", "pancake:4", "2314", "--within", 1), ">1\n")
        self.bounded(self.output("solve", PUZZLE, *QUICK, "--within", 500, cases=DEEP))

    def test_an_undecided_case_names_the_flag(self):
        code, output, errors = self.outcome("solve", PUZZLE, "--time-limit", 0.01, cases=DEEP)
        self.assertEqual((code, output), (3, "timed-out\n"))
        self.assertIn("--short", errors)

    def test_flags_that_are_ruled_out(self):
        for short in (("--short",), ("--effort", 2), ("--within", 9)):
            for other in (("--count",), ("--max-depth", 3), ("--judge", "usaco"),
                          ("--all", 2, "--format", "jsonl")):
                self.assert_refused(2, other[0], "solve", "msquare", *short, *other)
        for effort in ("0", "-1", "nan", "1e9"):
            self.assert_refused(2, "effort", "solve", "msquare", f"--effort={effort}")

    def test_check_takes_bounds(self):
        self.written("cases", "2314\n")
        for answer, cause in {"1..4 F2 F4 F4 F3": None, "2..2 F2 F3": None, "1..3": None,
                              "1..3 F2 F3": "it says 3 moves, but lists 2",
                              "1..1 F2": "the moves end elsewhere",
                              "3..2 F2 F3": "above its length", "3..5": "outside the bounds",
                              "1.. F2 F3": "'1..', is unknown",
                              "4 F2 F4 F4 F3": "the shortest path has 2"}.items():
            with self.subTest(answer=answer):
                code, output, _ = self.outcome("check", "pancake:4", "cases", "-", cases=answer)
                self.assertEqual(code, 1 if cause else 0)
                self.assertIn(cause or "", output)

    def test_check_finds_a_path_that_is_one_move_too_long(self):
        self.written("cases", "1234\n3214\n2134\n")
        code, output, _ = self.outcome("check", "transpositions:4", "cases", "-",
                                       cases="0\n1 T1_3\n1 T1_2\n")
        self.assertEqual((code, output), (0, ""))
        self.written("cases", "R2\nR\n")
        code, output, _ = self.outcome("check", "cube222", "cases", "-", cases="2 R R\n1 R'\n")
        self.assertEqual((code, output),
                         (1, "case 1: too long: 2 moves, but the shortest path has 1\n"))

    def test_shorten_keeps_a_better_path_than_its_own(self):
        puzzle = "lrx:24"
        self.written("cases", self.output("generate", puzzle, "--cases", 1))
        _, good = self.bounded(self.output("solve", puzzle, "cases", "--effort", 0.1))
        least, poor = self.bounded(self.output("solve", puzzle, "cases", "--effort", 1e-4))
        self.assertLess(len(good), len(poor))
        answer = self.output("shorten", puzzle, "cases", "-", "--effort", 1e-4,
                             cases=" ".join(["L", "X", "X", "R", *good]))
        self.assertEqual(self.bounded(answer)[0], least)
        self.assertLessEqual(len(self.bounded(answer)[1]), len(good))
        self.assertEqual(self.output("check", puzzle, "cases", "-", "-q", cases=answer), "")

    def test_shorten_reads_every_form_of_answer(self):
        self.written("cases", "2314\n" * 4 + "1234\n")
        given = "F2 F4 F4 F3\r\n4 F2 F4 F4 F3\n\n1..4 F2,F4,F4,F3  # mine\ntoo-hard\n0"
        self.assertEqual(self.output("shorten", "pancake:4", "cases", "-", cases=given),
                         "2 F2 F3\n" * 4 + "0\n")

    def test_shorten_names_each_faulty_answer(self):
        self.written("cases", "2314\n2314\n12\n2314\n2314\n2314\n")
        code, output, errors = self.outcome("shorten", "pancake:4", "cases", "-",
                                            cases="F2\nF2 F9\ninvalid\nF2 F3\n2\n")
        self.assertEqual((code, output), (2, "invalid\n" * 3 + "2 F2 F3\n" + "invalid\n" * 2))
        for cause in ("case 1: the moves end elsewhere", "case 2: move 2, 'F9', is unknown",
                      "cases:3: ", "case 5: the answer lists no moves",
                      "case 6: the answer is missing"):
            self.assertIn(cause, errors)
        self.written("cases", "2134\n")
        code, _, errors = self.outcome("shorten", "pancake:4", "cases", "-", cases="F2\nF2\n")
        self.assertEqual((code, errors), (2, "case 2: there is an answer but no case\n"))
        self.assert_refused(2, "both be standard input", "shorten", "pancake:4", "-", "-")
