"""Folders of cases and of answers, and the totals of a run."""

import os
import pty
import re

from harness import CommandTest

SOLVE = ("solve", "pancake:4")


class Folders(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in/deeper").mkdir(parents=True)
        for name, text in {"b.txt": "2314\n1234", "a.v2.txt": "2134\n", "empty": "",
                           ".hidden": "oops\n", "deeper/c.txt": "oops\n"}.items():
            self.written(f"in/{name}", text)

    def answers(self):
        return {path.name: path.read_text() for path in (self.folder / "out").iterdir()}

    def test_a_folder_is_its_files_in_name_order(self):
        self.assertEqual(self.output(*SOLVE, "in", "-", cases="4321"), "1 F2\n2 F2 F3\n0\n1 F4\n")
        (self.folder / "none").mkdir()
        self.assert_refused(2, "no files", *SOLVE, "none")
        (self.folder / "in/lost").symlink_to("nowhere")
        self.assert_refused(2, "in/lost", *SOLVE, "in")

    def test_each_input_gets_what_it_would_get_alone(self):
        self.written("in/long", "4321\n" * 200_000)
        for form in ("text", "csv", "jsonl"):
            self.assertEqual(self.output(*SOLVE, "in", "--output-dir", "out", "--format", form), "")
            alone = {f"{name.removesuffix('.txt')}.out":
                     self.output(*SOLVE, f"in/{name}", "--format", form, "-q")
                     for name in ("a.v2.txt", "b.txt", "empty", "long")}
            self.assertTrue(self.answers() == alone, form)

    def test_names_that_collide_are_refused_before_anything_is_written(self):
        self.written("b.txt.gz", "")
        self.written("old.out", "2134\n")
        self.assert_refused(2, "in/b.txt and to b.txt.gz", *SOLVE, "in", "b.txt.gz",
                            "--output-dir", "out")
        self.assert_refused(2, "same file", *SOLVE, "old.out", "--output-dir", ".")
        self.assert_refused(2, "same file", *SOLVE, "in", "--stats", "in/b.txt")
        self.assert_refused(2, "standard input", *SOLVE, "--output-dir", "out")
        self.assert_refused(2, "excludes", *SOLVE, "in", "--output-dir", "out", "-o", "all")
        self.assert_refused(3, "old.out", *SOLVE, "in", "--output-dir", "old.out")
        self.assertEqual(self.files(), ["b.txt.gz", "in", "old.out"])

    def test_check_takes_what_solve_wrote_and_ends_with_totals(self):
        self.output(*SOLVE, "in", "-o", "all")
        self.output(*SOLVE, "in", "--output-dir", "out")
        for answers in ("all", "out"):
            self.assertEqual(self.outcome("check", "pancake:4", "in", answers),
                             (0, "", "3 cases checked, 0 wrong; 3 valid paths, 3 shortest, "
                                     "0 excess moves\n"))
        self.written("out/b.out", "2\nunreachable\n")
        self.assertEqual(self.outcome("check", "pancake:4", "in", "out"),
                         (1, "out/b.out: case 2: it can be solved in 0 moves\n",
                          "3 cases checked, 1 wrong; 1 valid path, 1 shortest, 0 excess moves\n"))

    def totals(self, *args):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.outcome(*args, "-o", "all", stderr=theirs, env=os.environ | {"TERM": "dumb"})
        os.write(theirs, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(ours, 4096)
        return re.sub(" in .*:", ":", shown.decode().splitlines()[-2])

    def test_solve_ends_with_totals_on_a_terminal(self):
        for copies in (1, 100_000):  # the second is long enough for the cache of answers
            self.written("cases", "123.\n213.\n.123\n1.32\n" * copies + "12q.\n")
            solve, total = ("solve", "sliding:2x2", "cases"), 4 * copies + 1
            self.assertEqual(
                self.totals(*solve),
                f"{total:,} cases: {2 * copies:,} solved, {2 * copies:,} unreachable, 1 invalid")
            self.assertEqual(
                self.totals(*solve, "--max-depth", 0),
                f"{total:,} cases: {copies:,} solved, {3 * copies:,} beyond the limit, 1 invalid")
