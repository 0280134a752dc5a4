"""solve, check and generate on pipes, odd files and failing outputs."""

import gzip
import os
import random
import select
import signal

from harness import PATIENCE, CommandTest

TEN = "11111\n01001\n1111 \n00001\n00000\n"
SOLVED = "Solvable in 10 move(s).\n"
UVA = ("solve", "knights", "--judge", "uva10422")


class SolveTest(CommandTest):
    def exchange(self, process, case):
        """The line that comes back while the input is still open."""
        process.stdin.write(case)
        process.stdin.flush()
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0])
        return process.stdout.readline()

    def test_answers_appear_as_cases_arrive(self):
        squares = self.start("solve", "msquare")
        self.assertEqual(self.exchange(squares, "87654321\n"), "1 A\n")
        self.assertEqual(self.exchange(squares, "1 2\r"), "invalid\n")
        self.assertEqual(self.exchange(squares, "\n12345678\n3\n"), "0\n")
        self.assertIn("<stdin>:4: ", squares.communicate("")[1])
        for count in ("", "3\n", "10000\n"):
            boards = self.start(*UVA)
            self.assertEqual(self.exchange(boards, count + TEN), SOLVED)
            self.assertEqual(self.exchange(boards, TEN.replace("01001", "01q01")), "invalid\n")
            self.assertEqual(self.exchange(boards, TEN), SOLVED)

    def test_cases_are_numbered_across_files(self):
        first = self.written("first", "87654321")
        output = self.output("solve", "msquare", first, "-", first, "--format", "csv",
                             cases="12345678\n")
        self.assertEqual(output.splitlines()[1:], ["1,solved,1,A", "2,solved,0,", "3,solved,1,A"])

    def test_utf16_of_many_blocks(self):
        for encoding in ("utf-16-le", "utf-16-be"):
            text = f"\ufeff20000\n{TEN * 20000}".encode(encoding)
            (self.folder / "wide").write_bytes(text)
            self.assertEqual(self.output(*UVA, "wide"), SOLVED * 20000)
            (self.folder / "wide").write_bytes(text[:101])
            self.assert_refused(2, "wide has a UTF-16 character that is cut", *UVA, "wide")
            (self.folder / "wide").write_bytes(text[2:])
            self.assert_refused(2, "UTF-16 with no byte order mark", *UVA, "wide")

    def test_gzip(self):
        for encoding in ("utf-8", "utf-16"):
            packed = gzip.compress((TEN * 20000).encode(encoding))
            (self.folder / "a.gz").write_bytes(packed * (2 if encoding == "utf-8" else 1))
            self.assertEqual(self.output(*UVA, "a.gz"),
                             SOLVED * (40000 if encoding == "utf-8" else 20000))
        (self.folder / "cut.gz").write_bytes(gzip.compress(TEN.encode())[:-12])
        self.assert_refused(2, "cut.gz: unexpected end of file", *UVA, "cut.gz")

    def test_check_reads_names(self):
        cases = self.written("cases", "a 87654321\nb 12345678\n")
        check = ("check", "msquare", cases, "-", "--ids")
        self.assertEqual(self.outcome(*check, cases="a: 1 A\n0\n")[:2], (0, ""))
        self.assertEqual(self.outcome(*check, cases="a: 1 A\nc: 0\n")[:2],
                         (1, "case 2: expected the answer to 'b', found 'c: 0'\n"))

    def test_a_goal_that_nothing_reaches_is_questioned(self):
        for count, is_noted in ((9, False), (10, True)):
            errors = self.outcome("solve", "sliding:2x2", cases="213.\n" * count)[2]
            self.assertEqual("The goal is 1 2 3 .;" in errors, is_noted)

    def test_a_long_pipe_gives_what_its_file_gives(self):
        cases = self.output("generate", "knights", "--cases", 50000, "--depth", 8).replace(" ", "")
        solve = ("solve", "knights", "--max-depth", 8)
        answers = self.output(*solve, self.written("cases", cases))
        self.assertEqual(self.output(*solve, cases=cases), answers)
        self.assertEqual(self.output("check", "knights", "cases", "-", "-q", cases=answers), "")

    def test_what_is_not_cases_is_refused(self):
        (self.folder / "binary").write_bytes(random.Random(1).randbytes(100000))
        self.assert_refused(2, "binary is a binary file", *UVA, "binary")
        self.assert_refused(2, "binary file", *UVA, "/dev/zero")
        self.assert_refused(2, "long:2: this line", *UVA,
                            self.written("long", "\n" + "1" * 20_000_000))
        self.assert_refused(2, "long:2: this line",
                            "solve", "msquare", "long", "--format", "jsonl", "--all", 1000)
        self.assert_refused(2, "absent", *UVA, self.written("good", TEN), "absent")
        self.assert_refused(2, "is for the puzzle knights",
                            "solve", "msquare", "--judge", "uva10422")
        self.assert_refused(2, "choose from uva10422", "solve", "knights", "--judge", "uva")

    def test_a_small_budget_changes_no_answer(self):
        cases = self.written("many", self.output("generate", "lx:6", "--cases", 3000))
        flags = ("solve", "lx:6", cases, "--format", "jsonl", "--all", 3)
        self.assertEqual(self.output(*flags, "--memory", "18M", "--threads", 6),
                         self.output(*flags))

    def test_warnings_are_not_errors(self):
        self.assertEqual(self.outcome("solve", "msquare", "--quiet", cases="11345678\n"),
                         (0, "unreachable\n", ""))
        code, _, errors = self.outcome("solve", "msquare", cases="11345678\n")
        self.assertEqual(code, 0)
        self.assertIn("<stdin>:1: warning", errors)

    def test_only_a_whole_run_replaces_the_output(self):
        old = self.written("out", "old")
        self.assert_refused(2, "binary", *UVA, self.written("good", TEN), "/dev/zero", "-o", old)
        process = self.start(*UVA, "-o", old)
        process.stdin.write(TEN * 10000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(self.outcome(*UVA, "-o", old, cases="2\n" + TEN)[0], 2)
        self.assertEqual(old.read_text(), SOLVED)

    def test_a_closed_pipe_ends_the_run(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        endless = ("generate", "msquare", "--cases", 10**12)
        for args in (endless, (*UVA, self.written("many", TEN * 50000))):
            self.assertEqual(self.outcome(*args, stdout=writer), (0, None, ""))

    def test_check_loses_no_finding_to_a_later_failure(self):
        cases = self.written("cases", "87654321\n" * 3)
        answers = self.written("answers", "1 A\n1 B\n" + "A" * (9 << 20))
        code, output, errors = self.outcome("check", "msquare", cases, answers)
        self.assertEqual((code, output[:31]), (2, "case 2: the moves end elsewhere"))
        self.assertEqual(output.count("\n"), 1)
        self.assertIn("answers:3", errors)

    def test_check_exits_by_what_it_finds(self):
        cases = self.written("cases", "87654321\n")
        self.assertEqual(self.outcome("check", "msquare", cases, "-", cases="1 \x1b\n")[:2],
                         (1, "case 1: move 1, '\\x1b', is unknown\n"))
        answers = self.written("a", "invalid\n")
        self.assertEqual(self.outcome("check", "msquare", "-", answers, cases="1 2\n")[:2], (2, ""))
        self.assert_refused(2, "both", "check", "msquare", "-", "-")
