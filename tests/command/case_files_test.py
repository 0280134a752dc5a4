"""What a whole file decides: its columns, its pairs, its compression and its lost rows."""

import gzip
import itertools
import json
import random

from harness import CommandTest

STACKS = ("solve", "pancake:4", "--quiet")
EIGHT = ("solve", "sliding:3x3", "--quiet")


class Columns(CommandTest):
    def test_every_dialect_gives_the_same_cases(self):
        rows = [["time", "stack", "note", "No."], ["4.01", "3 1 2 4", '"a, b; ""c"""', "7"],
                ["9", '"2,1,3,4"', '"two\nlines # 1"', "8"], ["", "1 2 3 4", "#1", '"9"']]
        for delimiter, end, above in itertools.product(
                ",;\t", ("\n", "\r\n"), ("", "\ufeffMy stacks, in order\n\n", "# mine\n")):
            text = above + "".join(delimiter.join(row) + "\n" for row in rows) + delimiter * 3
            (self.folder / "in.csv").write_bytes(text.replace("\n", end).encode())
            for columns in ("No.,stack", "4,2", "4, stack"):
                with self.subTest(text=text, columns=columns):
                    self.assertEqual(self.output(*STACKS, "in.csv", "--ids", "--columns", columns),
                                     "7: 2 F3 F2\n8: 1 F2\n9: 0\n")

    def test_ranges_and_order(self):
        self.assertEqual(self.output(*STACKS, "--columns", "2,1,3-4", cases="1,2,3,4,9.5\n"),
                         "1 F2\n")
        self.assertEqual(self.output(*STACKS, "--columns", "2", cases="0,5;2,1,3,4\n"), "1 F2\n")
        self.assertEqual(self.output(*STACKS, "--columns", "a", cases="# a,b\n2134,5\n"), "1 F2\n")

    def test_a_faulty_row_costs_only_itself(self):
        for row, cause in (("b", "no column 2"), ("b,1,2,3,4", "needs quotes"), ("b,", "empty"),
                           ('b,"1 2 3 4', "quotes"), ('b,"1 2" 3 4', "quotes"), ("b,#N/A", "")):
            code, output, errors = self.outcome(*STACKS, "--columns", "stack",
                                                cases=f'id,stack\n{row}\nc,"2 1 3 4"\n')
            self.assertEqual((code, output), (2, "invalid\n1 F2\n"), row)
            self.assertRegex(errors, f"^<stdin>:2: .*{cause}")
        self.assertEqual(self.outcome(*STACKS, "--columns", "2", cases="1,none\n2,2134\n")[:2],
                         (2, "invalid\n1 F2\n"))

    def test_bad_columns_are_refused(self):
        for mention, *flags in (("'moves': the header has 'id', 'a', 'a'", "moves"),
                                ("several columns", "a"), ("from 1", "0"), ("--columns", "3-2"),
                                ("--ids", "id", "--ids")):
            self.assert_refused(2, mention, *STACKS, "--columns", *flags, cases="id,a,a\n1,2,3\n")

    def test_a_long_file_with_line_ends_in_fields(self):
        stacks = self.output("generate", "pancake:4", "--cases", 30000)
        self.written("in.csv", "note,stack\n" + "".join(
            f'"x\n,4 3 2 1\n",{stack}\n' for stack in stacks.splitlines()))
        answers = self.output(*STACKS, "in.csv", "--columns", "stack", "--threads", 3)
        self.assertTrue(answers == self.output(*STACKS, cases=stacks))
        self.output("check", "pancake:4", "in.csv", "-", "--columns", 2, "-q", cases=answers)


class Pairs(CommandTest):
    def test_every_shape_of_pair(self):
        start, target = "1 2 3\n4 5 6\n0 7 8\n", "1 2 3\n4 5 6\n7 0 8\n"
        for text in ("123456.78\n1234567.8\n", "123456.78\n\n1234567.8\n\n", "l l\nl\n",
                     "123456.78 -> 1234567.8\n", "123456.78\n???????.?\n", start + target,
                     f"Start:\n{start}\nGoal:\n{target}", f"3\n{start}3\n{target}",
                     "123456.78\n" + target, start + "1234567.8\n"):
            with self.subTest(text=text):
                self.assertEqual(self.output(*EIGHT, "--pairs", cases=text * 3), "1 r\n" * 3)
                self.output("check", "sliding:3x3", self.written("in", text), "-", "--pairs", "-q",
                            cases="1 r\n")
        for text in ("a 123456.78\n1234567.8\n", "a 123456.78\nb 1234567.8\n",
                     f"a\n{start}\n{target}", f"a\n{start}b\n{target}"):
            self.assertEqual(self.output(*EIGHT, "--pairs", "--ids", cases=text * 2),
                             "a: 1 r\n" * 2, text)

    def test_pairs_in_columns(self):
        for columns, text in (("to,from", "from,to\n2134,1243\n"), ("2", "a,1243\nb,2134\n"),
                              ("1-8", "1,2,4,3,2,1,3,4\n")):
            self.assertEqual(self.output(*STACKS, "--pairs", "--columns", columns, cases=text),
                             self.output(*STACKS, cases="1243 -> 2134\n"))

    def test_a_fault_costs_only_its_pair(self):
        board = "1 2 3\n4 5 6\n7 8 0\n\n"
        for text, answers in (
                ("12345678.\n12345678.\n\n123456.78\n\n1234567.8\n12345678.\n",
                 "0\ninvalid\n1 r\n"),
                (board + board.replace("5", "q") + board * 3, "invalid\n0\ninvalid\n")):
            self.assertEqual(self.outcome(*EIGHT, "--pairs", cases=text)[:2], (2, answers))

    def test_long_files_of_pairs(self):
        pairs = self.output("generate", "sliding:2x3", "--pairs", "--cases", 30000)
        solve = ("solve", "sliding:2x3", "--no-moves", "--threads", 3, "-q")
        lines = pairs.replace(" -> ", "\n")
        boards = "".join(f"{line[:5]}\n{line[6:]}\n" for line in lines.splitlines())
        for text in (lines, "30000\n" + boards):
            self.assertTrue(self.output(*solve, "--pairs", self.written("in", text))
                            == self.output(*solve, cases=pairs))


class WholeFiles(CommandTest):
    def test_what_follows_a_gzip_member(self):
        member = gzip.compress(b"2 1 3 4\n" * 40000)
        for rest, members, cause in ((b"", 1, ""), (b"\0" * 300000, 1, ""), (member, 2, ""),
                                     (b"\0\0" + member, 2, ""), (b"1 2 3 4\n", 1, "not gzip"),
                                     (b"\0" * 300000 + b"x", 1, "not gzip")):
            (self.folder / "in.gz").write_bytes(member + rest)
            code, output, errors = self.outcome(*STACKS, "in.gz")
            self.assertEqual((code, output.count("1 F2\n")), (2 if cause else 0, members * 40000))
            self.assertIn(cause, errors)
        for damaged in (member[:-1], member + member[:1], member[:-8] + b"\0" * 8):
            (self.folder / "in.gz").write_bytes(damaged)
            self.assertEqual(self.outcome(*STACKS, "in.gz")[0], 2)
        self.assertEqual(self.output(*STACKS, self.written("plain.gz", "2 1 3 4\n")), "1 F2\n")
        (self.folder / "answers.gz").write_bytes(gzip.compress(b"0\n") + b"0\n")
        self.assert_refused(2, "not gzip", "check", "pancake:4", "-", "answers.gz", cases="1234\n")

    def test_a_file_with_no_case_gets_a_note(self):
        for text in ("", "\n# nothing\n"):
            self.assertEqual(self.outcome("solve", "pancake:4", cases=text),
                             (0, "", "strata: note: there is no case in the input\n"))

    def test_a_name_cannot_steer_a_terminal(self):
        (self.folder / "in").write_bytes(b'"a\x1b[1m\x7f\xc2\x9b\xff",2134\n')
        named = (*STACKS, "in", "--ids", "--format")
        escaped = r"a\x1b[1m\x7f\x9b\xff"
        text = self.output(*named, "text")
        self.assertEqual(text, f"{escaped}: 1 F2\n")
        self.assertIn(f"1,{escaped},solved", self.output(*named, "csv"))
        line = self.output(*named, "jsonl")
        self.assertTrue(line.isascii() and line.strip().isprintable())
        self.assertEqual(json.loads(line)["id"], "a\x1b[1m\x7f\x9b\\xff")
        self.output("check", "pancake:4", "in", "-", "--ids", "-q", cases=text)


class LostRows(CommandTest):
    SOLVE = ("solve", "sliding:3x3", "--no-moves", "--threads", 3, "-q")

    def boards(self, count, first="123"):
        draw = random.Random(count)
        rest = sorted(set("12345678.") - set(first))
        return [first + "".join(draw.sample(rest, 6)) for _ in range(count)]

    def rows(self, boards):
        return [" ".join(board[at:at + 3]) + "\n" for board in boards for at in (0, 3, 6)]

    def answers(self, boards, rows, name="rows"):
        """Those to the rows, each of which must be its board's or `invalid`."""
        text = "".join(rows).encode()
        (self.folder / name).write_bytes(gzip.compress(text, 1) if name.endswith(".gz") else text)
        found = self.outcome(*self.SOLVE, name)[1].split()
        right = self.output(*self.SOLVE, cases="\n".join(boards)).split()
        self.assertEqual(len(found), len(right))
        self.assertEqual([at for at, answer in enumerate(found)
                          if answer not in (right[at], "invalid")][:5], [])
        return found

    def test_no_board_in_doubt_gets_a_number(self):
        before, after = self.boards(50, "456") + self.boards(1, "78."), self.boards(60, "8.4")
        for count, row, end in itertools.product((100, 3000, 40000), (30, 31, 32), ([], after)):
            boards = before + self.boards(count) + end
            rows = self.rows(boards)
            at = 3 * len(before) + row
            for damaged in (rows[:at] + rows[at + 1:], rows[:at] + [rows[at]] + rows[at:]):
                with self.subTest(count=count, row=row, rows=len(damaged)):
                    found = self.answers(boards, damaged)
                    self.assertNotIn("invalid", found[:50] + (found[-50:] if end else []))

    def test_double_spacing_renumbers_no_board(self):
        boards = [board[::-1] for board in self.boards(4000, "78.")] + self.boards(50)
        rows = [row + "\n" for row in self.rows(boards)]
        for lost in range(1770, 1790):
            self.assertNotIn("invalid", self.answers(boards, rows[:lost] + rows[lost + 1:])[-45:])

    def test_the_doubt_may_outrun_any_buffer(self):
        boards = self.boards(1000) * 500
        rows = self.rows(boards)
        found = self.answers(boards, rows[:30] + rows[31:], "rows.gz")
        self.assertEqual(found.count("invalid"), len(boards) - 10)

    def test_like_boards_are_answered_if_nothing_is_lost_among_them(self):
        boards = self.boards(40000)
        rows = self.rows(boards)
        self.assertNotIn("invalid", self.answers(boards, rows))
        copies = boards[:1] * 40000
        self.assertNotIn("invalid", self.answers(copies, self.rows(copies)))
        self.assertEqual(set(self.answers(copies, self.rows(copies)[1:])), {"invalid"})
        for gap in ("\n", "Next:\n"):
            found = self.answers(boards, rows[:60000] + [gap] + rows[60000:60030] + rows[60031:])
            self.assertEqual((found.index("invalid"), found.count("invalid")), (20010, 19990))
