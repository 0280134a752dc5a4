import json

from harness import ROOT, CommandTest

ROW = ("sliding:3x3", "--goal", "123/???/???")
EDGE_ORIENTATION = ("cube333", "--goal", "? " * 8 + "| " + "?:0 " * 12)


class GoalsTest(CommandTest):
    def test_every_verb_takes_a_partial_goal(self):
        self.output("generate", *ROW, "--cases", 40, "--depth", 7, "-o", "cases")
        cases = (self.folder / "cases").read_text()
        self.assertEqual(cases, self.output("generate", *ROW, "--cases", 40, "--depth", 7,
                                            "--method", "tiled", "--threads", 3))
        self.output("explore", *ROW, "--save", "table")
        self.assertEqual(self.output("solve", *ROW, "cases", "--no-moves", "--table", "table"),
                         "7\n" * 40)
        self.output("solve", *ROW, "cases", "-o", "answers")
        self.assertEqual(self.outcome("check", *ROW, "cases", "answers")[0], 0)
        self.assertEqual(self.outcome("check", "sliding:3x3", "cases", "answers")[0], 1)
        self.assertIn("7 moves", self.output("show", *ROW, cases.splitlines()[0]))
        self.assert_refused(2, "--goal '1 2 3 ? ?", "solve", "sliding:3x3", "--table", "table")

    def test_two_large_goals_do_not_fill_the_memory(self):
        cube = self.output("generate", "cube333", "--cases", 1, "--depth", 0).split()
        cube = [label for label in cube if label != "|"]
        corners, edges = " ".join(cube[:8]), " ".join(cube[8:])
        goals = ("--goal", corners + " |" + " ?" * 12, "--goal", "? " * 8 + "| " + edges)
        solve = ("solve", "cube333", *goals, "--memory", "2G")
        scramble = "R U F' D2 L B' U2 R' F D\n"
        self.assertEqual(self.output(*solve, "--stats", "stats.json", cases=scramble),
                         self.output(*solve, "--method", "ida", cases=scramble))
        self.assertLess(self.json_in("stats.json")["peak_resident_bytes"], 300 << 20)

    def test_every_verb_and_method_orients_the_edges_of_a_cube(self):
        scrambles, answers = "F\nR U\nF U B\n", "1 F\n0\n3 B U' F\n"
        for method in ("auto", "hashed", "ranked", "tiled", "ida"):
            with self.subTest(method=method):
                self.assertEqual(self.output("solve", *EDGE_ORIENTATION, "--method", method,
                                             cases=scrambles), answers)
        self.output("generate", *EDGE_ORIENTATION, "--cases", 5, "--depth", 7, "-o", "cases")
        self.assertEqual(self.output("solve", *EDGE_ORIENTATION, "cases", "--no-moves"), "7\n" * 5)
        self.written("scrambles", scrambles)
        for given, code in ((answers, 0), (answers.replace("1 F", "1 R"), 1)):
            outcome = self.outcome("check", *EDGE_ORIENTATION, "scrambles", "-", cases=given)
            self.assertEqual(outcome[0], code)
        one_flipped = "1 2 3 4 5 6 7 8 | 1:1 2 3 4 5 6 7 8 9 10 11 12\n"
        self.assertEqual(self.output("solve", *EDGE_ORIENTATION, cases=one_flipped),
                         "unreachable\n")

    def test_a_table_belongs_to_the_twists_that_its_goal_asks_for(self):
        self.output("explore", "burnt:4", "--goal", "1 ?:0 ?:0 ?:0", "--save", "table")
        solve = ("solve", "burnt:4", "--table", "table", "--goal")
        self.assertEqual(self.output(*solve, "1 +? +? +?", cases="-3 -1 2 4\n"), "1 F2\n")
        for goal in ("1 ? ? ?", "1:? ?:0 ?:0 ?:0", "1 ?:1 ?:1 ?:1", "1 ?:0 ?:0 ?"):
            self.assert_refused(2, "--goal '1 ?:0 ?:0 ?:0'", *solve, goal, cases="1 2 3 4\n")

    def test_a_released_table_of_goals_with_wildcards_still_opens(self):
        goals = ("burnt:4", "--goal", "1 ? ? ?", "--goal", "? 2:1 ? ?")
        cases = self.output("generate", *goals, "--cases", 200)
        table = ROOT / "tests/data/released-goals.table"
        self.assertEqual(self.output("solve", *goals, "--table", table, cases=cases),
                         self.output("solve", *goals, cases=cases))

    def test_an_end_may_ask_for_twists_or_for_pieces_alone(self):
        self.written("cases", "1 2 3 -> ?:1 ?:1 ?:1\n2 1 3 -> 1:? 2:? 3:?\n-2 1 3 -> ?:0 ?:0 3\n")
        answers = "1 F3\n1 F2\n1 F1\n"
        self.assertEqual(self.output("solve", "burnt:3", "cases"), answers)
        self.assertEqual(self.outcome("check", "burnt:3", "cases", "-", cases=answers)[0], 0)
        code, output, _ = self.outcome("check", "burnt:3", "cases", "-", cases="1 F2\n1 F1\n1 F2\n")
        self.assertEqual((code, output.count("end elsewhere")), (1, 3))
        self.assertEqual(self.outcome("solve", "burnt:3", cases="1:? 2 3\n")[:2], (2, "invalid\n"))

    def test_a_table_is_not_taken_for_a_goal_with_other_pieces_under_its_wildcards(self):
        self.written("ring.toml", 'goal = "1 2 2 3 3 3"\n[[move]]\nname = "L"\n'
                                  'cycles = "(1 2 3 4 5 6)"\n')
        self.output("explore", "ring.toml", "--goal", "2?????", "--save", "table")
        self.assert_refused(2, "table", "solve", "ring.toml", "--goal", "3?????", "--table",
                            "table", cases="312233\n")

    def test_generate_draws_both_parities_and_every_piece_under_the_wildcards(self):
        cases = self.output("generate", "sliding:2x2", "--goal", "1???", "--cases", 500)
        self.assertEqual(len(set(cases.splitlines())), 24)
        distinct = ("generate", "sliding:2x2", "--goal", "1???", "--distinct", "--cases")
        self.assertEqual(set(self.output(*distinct, 24).splitlines()), set(cases.splitlines()))
        self.assert_refused(2, "only 24", *distinct, 25)

    def test_a_wildcard_end_is_checked_and_is_no_start(self):
        self.written("cases", "35142 -> ???45\n35142 -> ???45\n")
        self.written("answers", "4 F2 F5 F2 F4\n4 F2 F5 F2 F3\n")
        code, output, _ = self.outcome("check", "pancake:5", "cases", "answers")
        self.assertEqual((code, output[:31]), (1, "case 2: the moves end elsewhere"))
        self.assertEqual(self.outcome("solve", "pancake:5", cases="???45\n")[:2], (2, "invalid\n"))

    def test_from_and_goal_share_their_tables(self):
        found = self.output("explore", "lrx:7", "--from", "1234567", "--from", "0000111",
                            "--save", "table", "--format", "json")
        self.assertEqual(json.loads(found)["states"], 35)
        self.assertEqual(self.output("solve", "lrx:7", "--goal", "0000111", "--table", "table",
                                     cases="1110000\n"), "3 L L L\n")

    def test_a_goal_may_be_spelled_as_a_case_is(self):
        def goal(puzzle, text):
            return self.output("generate", puzzle, "--goal", text, "--cases", 1, "--depth", 0)

        self.assertEqual(goal("sliding:2x2", "[0, 1, 2, 3]"), ". 1 2 3\n")
        self.assertEqual(goal("sliding:2x2", "[[a, a], [b, 0]]"), "a a b .\n")
        self.assertEqual(goal("burnt:3", "-a +a b"), "a:1 a b\n")
        self.assertEqual(goal("lrx:4", "(0 0 1 1)"), "0 0 1 1\n")

    def test_a_scramble_starts_from_the_puzzles_own_goal_under_the_wildcards(self):
        self.assertEqual(self.output("solve", "pancake:5", "--goal", "???45", cases="F3\nF4\n"),
                         "0\n1 F4\n")

    def test_zero_based_labels_are_read_and_printed(self):
        self.assertEqual(self.output("generate", "pancake:3", "--zero-based", "--cases", 1,
                                     "--depth", 0), "0 1 2\n")
        self.assert_refused(2, "--zero-based", "explore", ROOT / "examples/puzzles/siding.toml",
                            "--zero-based")

    def test_ksolve_keywords_in_a_scramble_file(self):
        floppy = ROOT / "examples/puzzles/floppy.tws"
        entry = "Scramble with a long name\nEnd\n"
        code, output, errors = self.outcome("solve", floppy, cases="Slack 2\n" + entry)
        self.assertEqual((code, output), (0, "0\n"))
        self.assertIn("1: warning: ksolve's Slack is ignored", errors)
        code, _, errors = self.outcome("solve", floppy, cases="QTM\n" + entry)
        self.assertEqual(code, 2)
        self.assertIn("--metric quarter", errors)
