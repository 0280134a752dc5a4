import gzip
import json
from xml.etree import ElementTree

from harness import ROOT, CommandTest

BOARD = "oooxoooooBooAAoBooooooooooCCCooooooo"
ROWS = "".join(BOARD[first:first + 6] + "\n" for first in range(0, 36, 6))
ANSWER = "3 c2-a2 d5-d3 a4-e4\n"
JAMMED = "o" * 12 + "AAoBBo" + "o" * 18
CLASSIC = "HAAI/HAAI/JBBK/JNOK/P..Q"
CORNER = ROOT / "examples" / "puzzles" / "corner.toml"


class Blocks(CommandTest):
    def test_every_form_of_a_board_has_the_same_answer(self):
        for text in (BOARD, ROWS, ROWS.replace("o", "."), f"03 {BOARD} 120", f"3,{BOARD},120",
                     " ".join(ROWS), f"moves,board,size\n3,{BOARD},120", f"Our boards\n1\n{ROWS}",
                     f"Card 1:\n{ROWS}", f'[3, "{BOARD}", 120]'):
            with self.subTest(text=text):
                self.assertEqual(self.output("solve", "rushhour", "--quiet", cases=text), ANSWER)

    def test_a_board_in_digits_is_no_count_and_no_title(self):
        digits = "112200003000443000003000000000000000"
        rows = [digits[first:first + 6] for first in range(0, 36, 6)]
        lines = "\n".join(rows) + "\n"
        forms = (digits + "\n", lines, "/".join(rows) + "\n", " ".join(rows) + "\n",
                 " ".join(digits) + "\n", ",".join(digits) + "\n", f"02 {digits} 77\n",
                 "".join(" ".join(row) + "\n" for row in rows))
        for text in (*(2 * form for form in forms), f"2\n{lines}{lines}", f"{lines}\n{lines}"):
            with self.subTest(text=text):
                self.assertEqual(self.output("solve", "rushhour", cases=text),
                                 "2 c5-c3 a4-e4\n" * 2)
        self.assertEqual(self.outcome("solve", "rushhour", cases=f"{digits[1:]}\n{digits}\n")[:2],
                         (2, "invalid\n2 c5-c3 a4-e4\n"))
        self.assertEqual(self.output("solve", "klotski", "--no-moves",
                                     cases="2113\n2113\n4556\n4786\n900A\n"), "81\n")

    def test_the_picture_marks_the_red_car_whatever_its_letter(self):
        def picture(board):
            self.output("show", "rushhour", board, "--svg", "steps.svg")
            shapes = ElementTree.parse(self.folder / "steps.svg").iter()
            return [shape.get("fill") for shape in shapes]

        self.assertEqual(picture(BOARD.replace("A", "X").replace("C", "A")), picture(BOARD))

    def test_a_bad_board_is_named_by_its_line_and_the_rest_are_answered(self):
        bent = ROWS.replace("AAoBo", "AAoBB")
        code, output, errors = self.outcome("solve", "rushhour", cases=ROWS + bent + JAMMED)
        self.assertEqual((code, output), (2, ANSWER + "invalid\nunreachable\n"))
        self.assertIn("<stdin>:7: car 'B' is bent", errors)

    def test_a_long_file_keeps_its_order_and_its_ids(self):
        lines = "".join(f"n{i} {JAMMED if i % 7 else BOARD}\n" for i in range(8000))
        (self.folder / "cases.gz").write_bytes(gzip.compress(lines.encode()))
        output = self.output("solve", "rushhour", "cases.gz", "--ids", "--no-moves", "--threads", 3)
        self.assertEqual(output, "".join(f"n{i}: {'unreachable' if i % 7 else 3}\n"
                                         for i in range(8000)))

    def test_limits_counts_and_lists_of_paths(self):
        self.assertEqual(self.output("solve", "rushhour", "--max-depth", 2, cases=BOARD), ">2\n")
        answer = json.loads(self.output("solve", "klotski", "--format", "jsonl", "--count",
                                        "--all", 5, "--metric", "step",
                                        cases="..../..../AA../AA../...."))
        self.assertEqual((answer["solutions"], answer["paths"]),
                         ("2", [["a3-b3", "b3-b2"], ["a3-a2", "a2-b2"]]))

    def test_a_case_that_takes_too_long_or_too_much_is_undecided(self):
        self.written("wide.toml", 'blocks = "free"\ngoal = "' + "????????/" * 7 + '???????A"')
        board = "ABCDEFGH/IJKLMNOP/" + "......../" * 6
        for flags, status in ((("--time-limit", 0.01), "timed-out"),
                              (("--memory", "20M"), "out-of-memory")):
            code, output, _ = self.outcome("solve", "wide.toml", *flags, cases=board)
            self.assertEqual((code, output), (3, status + "\n"))

    def test_a_goal_names_its_blocks(self):
        goal = ("--goal", "????/????/????/????/???N")
        self.assertEqual(self.output("solve", "klotski", *goal, cases="..../..../..../..../..NO"),
                         "2 d1-a5 c1-d1\n")
        self.assert_refused(2, "--goal: expected 20", "solve", "klotski", "--goal", "AA")

    def test_check_accepts_any_shortest_path_and_nothing_else(self):
        self.written("cases.txt", (BOARD + "\n") * 5)
        answers = ("3 c2-a2 d5-d3 a4-e4\n3 d5-d3 c2-a2 a4-e4\n2 c2-a2 d5-d3\n"
                   "4 c2-b2 b2-a2 d5-d3 a4-e4\nunreachable\n")
        code, output, _ = self.outcome("check", "rushhour", "cases.txt", "-", cases=answers)
        self.assertEqual(code, 1)
        self.assertRegex(output, r"\Acase 2: .*illegal.*\ncase 3: .*elsewhere.*\n"
                                 r"case 4: too long.*\ncase 5: .*in 3 moves\n\Z")

    def test_explore_counts_round_a_board_with_no_goal(self):
        census = json.loads(self.output("explore", CORNER, "--from", "AA.-/..../..../....",
                                        "--metric", "step", "--antipodes", 1, "--format", "json"))
        self.assertEqual(census["layers"], [1, 2, 2, 3, 2, 1])
        self.assertEqual(census["antipodes"], [". . . - . . . . . . . . . . A A"])

    def test_show_moves_whole_blocks(self):
        shown = self.output("show", "rushhour", BOARD, "--svg", "steps.svg")
        self.assertIn("[C][C][C]", shown)
        picture = ElementTree.parse(self.folder / "steps.svg").getroot()
        self.assertRegex(" ".join(picture.itertext()), r"(?s)c2-a2.*d5-d3.*a4-e4")

    def test_what_has_no_meaning_for_blocks_is_refused(self):
        explore = ("explore", "klotski", "--from", CLASSIC)
        for mention, *args in (
                ("--from", "explore", "klotski"),
                ("generate", "generate", "klotski", "--cases", 1),
                ("--save", *explore, "--save", "table"),
                ("--workdir", *explore, "--workdir", "work"),
                ("--table", "solve", "klotski", "--table", CORNER),
                ("--moves", "solve", "klotski", "--moves", "a1-a2"),
                ("--zero-based", "solve", "klotski", "--zero-based"),
                ("step, slide or path", "solve", "klotski", "--metric", "half"),
                ("block puzzles", "solve", "cube222", "--metric", "step"),
                ("tiled", *explore, "--method", "tiled"),
                ("ranked", "solve", "klotski", "--method", "ranked"),
                ("ida", "solve", "klotski", "--method", "ida")):
            self.assert_refused(2, mention, *args)

    def test_a_faulty_definition_names_its_line(self):
        for mention, text in (
                ("1: blocks must be", 'blocks = "loose"\ngoal = "A?"'),
                ("3: metric must be", 'blocks = "free"\ngoal = "A?"\nmetric = "half"'),
                ("2: block 'A' is in two places", 'blocks = "free"\ngoal = "A?A"'),
                ("3: unknown key 'jumps'", 'blocks = "free"\ngoal = "A?"\njumps = "king"'),
                ("2: this board has 129 squares", f'blocks = "free"\ngoal = "A{"?" * 128}"')):
            self.assert_refused(2, "bad.toml:" + mention, "solve", self.written("bad.toml", text))
