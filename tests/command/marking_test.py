"""`check` as a marker, on answers as a class hands them in."""

import json
import random

from harness import CommandTest

# Their shortest paths are r r, none, d r r, the empty one, d d and r.
CASES = "123456.78\n21345678.\n123.56478\n12345678.\n12.453786\n1234567.8\n"
PATHS = ["r r", "Unreachable", "d r r", "0", "d d", "r"]
RIGHT = ["shortest", "right", "shortest", "shortest", "shortest", "shortest"]


def text_of(lines):
    return "".join(line + "\n" for line in lines)


class Marking(CommandTest):
    def marks(self, answers, *flags, cases=CASES, puzzle="sliding:3x3"):
        """Each case's verdict, and the numbers of the stray lines."""
        _, output, errors = self.outcome("check", puzzle, self.written("cases", cases), "-", "-q",
                                         "--format", "jsonl", *flags, cases=answers)
        return ([json.loads(line)["verdict"] for line in output.splitlines()],
                [int(line.split(":")[1]) for line in errors.splitlines() if "no case" in line
                 and "but no case" not in line])

    def test_verdicts_and_totals(self):
        check = ("check", "sliding:3x3", self.written("cases", CASES), "-")
        answers = "r l r r\nunreachable\nd r\n0\n2\n"
        totals = "6 cases checked, 3 wrong; 2 valid paths, 1 shortest, 2 excess moves\n"
        self.assertEqual(self.outcome(*check, "--format", "csv", cases=answers), (1, text_of([
            "case,verdict,length,shortest", "1,longer,4,2", "2,right,,", "3,wrong,2,3",
            "4,shortest,0,0", "5,right,2,2", "6,missing,,1"]), totals))
        self.assertEqual(self.outcome(*check, cases=answers)[::2], (1, totals))
        self.assertEqual(self.outcome(*check, "--any-length", cases=text_of(["rlrr", *PATHS[1:]])),
                         (0, "", "6 cases checked, 0 wrong; 5 valid paths\n"))

    def test_any_length_needs_no_search_even_for_a_wrong_path(self):
        scramble = "D2 F' U2 B R2 F2 L2 U2 B' D2 R' U' B2 L D' F R2 U' L' B".split()
        undone = " ".join((move + "'").replace("''", "").replace("2'", "2")
                          for move in reversed(scramble))
        cases = text_of(" ".join([*scramble, last]) for last in ("U2", "R2", "F2"))
        self.assertEqual(self.marks(text_of(["3", "U2 " + undone, "R", "F2 " + undone]),
                                    "--any-length", cases=cases, puzzle="cube333"),
                         (["reaches", "wrong", "reaches"], [1]))

    def test_paths_as_people_write_them(self):
        for puzzle, case, spellings, others in (
                ("sliding:3x3", "123.56478", ["DRR", "d,R,r", "3 drr", "['d', 'r', 'r']", '"D R R"',
                                              '["d","r","r"]', "[d, r, r]", "d -> r -> r",
                                              "Case #1: drr", "1. d r r", "1) 3 DRR  # mine"],
                 ["4 drr", "drx", "down right right", "2: drr"]),
                ("pancake:4", "3124", ["F3F2", "f3 f2", "(F3, F2)"], ["F32", "3 2"]),
                ("cube333", "R U", ["U'R'", "U’ R’", "[\"U'\", \"R'\"]"], ["u' r'", "[U', R']"])):
            for answer in spellings + others:
                with self.subTest(answer=answer):
                    self.assertEqual(self.marks(answer, cases=case, puzzle=puzzle)[0],
                                     ["shortest" if answer in spellings else "wrong"])

    def test_moves_that_differ_in_case_or_split_in_two_ways_must_be_exact(self):
        moves = {"a": "(1 2)", "A": "(2 3)", "b": "(3 4)", "bb": "(1 4)"}
        puzzle = self.written("own.toml", 'goal = "1 2 3 4"\n' + "".join(
            f'[[move]]\nname = "{name}"\ncycles = "{cycles}"\n' for name, cycles in moves.items()))
        self.assertEqual(self.marks("a\na\nB\naBB\n", cases="2134\n1324\n1243\n2134\n",
                                    puzzle=puzzle)[0], ["shortest", "wrong", "shortest", "wrong"])

    def test_all_that_solve_writes(self):
        named = text_of(f'"={n} é,{n}" {case}' for n, case in enumerate(CASES.split()))
        for form in ("text", "csv", "jsonl"):
            for own, shared in (((), ()), (("--no-moves",), ()), (("--short",), ()),
                                (("--count",), ("--slack", 8)), ((), ("--max-depth", 2)),
                                ((), ("--ids",))):
                cases = self.written("cases", named if "--ids" in shared else CASES)
                with self.subTest(form=form, flags=own + shared):
                    answers = self.output("solve", "sliding:3x3", cases, "--format", form, "-q",
                                          *own, *shared)
                    self.assertEqual(self.output("check", "sliding:3x3", cases, "-", "-q", *shared,
                                                 cases=answers), "")

    def test_no_field_is_dropped_or_cut(self):
        puzzle = self.written("own.toml",
                              'goal = "1 2"\n[[move]]\nname = "a.0"\ncycles = "(1 2)"\n')
        for answer, verdict in (("distance,moves\n1.0,a.0\n", "shortest"),
                                ('{"distance": null, "moves": ["a.0"]}\n', "shortest"),
                                ('{"distance": 1.5, "moves": ["a.0"]}\n', "wrong"),
                                ('{"distance": 1e30, "moves": ["a.0"]}\n', "wrong")):
            self.assertEqual(self.marks(answer, cases="21\n", puzzle=puzzle)[0], [verdict], answer)

    def test_answers_that_name_their_cases_may_come_in_any_order(self):
        expected = [*RIGHT[:2], "missing", *RIGHT[3:]]
        rows = [(number, path) for number, path in enumerate(PATHS) if number != 2][::-1]
        for head, form, first in (("Name", "Case {}: {}", 1), ("Name", "{}: {}", 0),
                                  ("Name\nCase;Moves;Seconds", "{};{};0,1", 1),
                                  ("{broken", '{{"case": {}, "moves": "{}"}},', 1)):
            answers = text_of([head, *(form.format(number + first, path) for number, path in rows)])
            self.assertEqual(self.marks(answers), (expected, [1]), answers)

    def test_a_stray_line_or_a_gap_costs_nothing_else(self):
        for place in range(len(PATHS) + 1):
            for stray in ("Time: 0.3 s", "17", "u u"):
                answers = text_of([*PATHS[:place], stray, *PATHS[place:]])
                is_surplus = place == len(PATHS) and "Time" not in stray
                self.assertEqual(self.marks(answers), (RIGHT, [] if is_surplus else [place + 1]))
        for place in range(len(PATHS)):
            for instead, verdict in (([], "missing"), (["no idea"], "wrong"), (["u u"], "wrong")):
                answers = text_of([*PATHS[:place], *instead, *PATHS[place + 1:]])
                self.assertEqual(self.marks(answers),
                                 ([*RIGHT[:place], verdict, *RIGHT[place + 1:]], []))

    def test_headings_fences_and_a_blank_line_for_no_moves(self):
        paths = [path.replace("0", "") for path in PATHS]
        for lines in (paths, ["```", *paths, "```"],
                      [f"Case {n}: {path}" for n, path in enumerate(paths, 1)],
                      [f"Case #{n}:\n{path}" for n, path in enumerate(paths, 1)]):
            self.assertEqual(self.marks(text_of(lines)), (RIGHT, []), lines)

    def test_long_files_get_back_in_step(self):
        count = 24000
        cases = self.output("generate", "pancake:7", "--cases", count, "--depth", "1-8")
        for flags in ((), ("--no-moves",)):
            right = self.output("solve", "pancake:7", *flags, cases=cases).splitlines()
            lines, verdicts, strays = [], [], []
            chance = random.Random(1)
            for index, answer in enumerate(right):
                fault = chance.randrange(5) if index % 1500 == 700 else None
                if fault in (0, 1):
                    lines.append(("still searching", "99")[fault])
                    strays.append(len(lines))
                lines += {2: [], 3: ["gave up"], 4: ["77"]}.get(fault, [answer])
                verdicts.append({2: "missing", 3: "wrong", 4: "wrong"}.get(fault))
            found, found_strays = self.marks(text_of(lines), cases=cases, puzzle="pancake:7")
            faults = [(index, verdict) for index, verdict in enumerate(verdicts) if verdict]
            found_faults = [(index, verdict) for index, verdict in enumerate(found)
                            if verdict not in ("shortest", "right")]
            self.assertEqual((len(found), found_strays), (count, strays))
            # Of several equal distances in a row, any may be the one that is missing.
            self.assertEqual([(index // 100, verdict) for index, verdict in found_faults],
                             [(index // 100, verdict) for index, verdict in faults])

    def test_distances_that_are_all_wrong_shift_nothing(self):
        cases = self.output("generate", "pancake:7", "--cases", 60)
        lengths = self.output("solve", "pancake:7", "--no-moves", cases=cases).split()
        self.assertEqual(self.marks(text_of(str(int(length) + 1) for length in lengths),
                                    cases=cases, puzzle="pancake:7"), (["wrong"] * 60, []))

    def test_a_judge_says_what_it_expected(self):
        board = "11111\n01111\n 0011\n00001\n00000\n"
        cases = self.written("cases", "3\n" + board * 3)
        right = "Solvable in 2 move(s)."
        self.assertEqual(
            self.outcome("check", "knights", "--judge", "uva10422", cases, "-", cases=text_of(
                ["Solvable in 2 moves.", right, "Unsolvable in less than 11 move(s)."]))[:2],
            (1, f"case 1: 'Solvable in 2 moves.' is not in the judge's format; expected '{right}'\n"
                f"case 3: it can be solved in 2 moves; expected '{right}'\n"))
        self.assertEqual(
            self.outcome("check", "knights", "--judge", "uva10422", cases, "-",
                         cases=text_of(["Enter the count", right, right, right])),
            (1, "line 1: 'Enter the count' answers no case\n",
             "3 cases checked, 0 wrong, 1 stray line\n"))
        self.written("cases", "123456x78\n21345678x\n")
        self.assertEqual(
            self.outcome("check", "sliding:3x3", "--judge", "eight", cases, "-",
                         cases="rlrr\nUnsolvable\n")[1].replace("; ", "\n").splitlines()[1::2],
            ["expected 'rr' or another path as short", "expected 'unsolvable'"])

    def test_a_judge_takes_numbered_answers_only_in_order(self):
        cases = "2\n1234567X8\n12345678X\n123456X78\n12345678X\n"
        first, second = "Case 1: 1\nr\n", "Case 2: 2\nrr\n"
        for answers, verdict in ((first + second, "shortest"), (second + first, "wrong")):
            self.assertEqual(self.marks(answers, "--judge", "hdu3567", cases=cases),
                             ([verdict] * 2, []))

    def test_a_table_names_the_file_and_the_case(self):
        for folder, name, text in (("in", "a.txt", "=x 213\n"), ("out", "a.out", "F2\n")):
            (self.folder / folder).mkdir()
            self.written(f"{folder}/{name}", text)
        self.assertEqual(self.output("check", "pancake:3", "in", "out", "--ids", "--format", "csv",
                                     "-q"),
                         "file,case,id,verdict,length,shortest\nout/a.out,1,'=x,shortest,1,1\n")
