"""--time-limit, --memory, and a cache that cannot be written."""

import json
import resource
import signal

from harness import HARD, CommandTest

MANY_TWISTS = "Set A 3 127\nSolved\nA\n1 2 3\nEnd\nMove U\nA\n2 3 1\n1 0 0\nEnd\n"


def ring(slots, turning):
    """A swap, and a turn of the first slots."""
    moves = {"A": [2, 1, *range(3, slots + 1)],
             "B": [*range(2, turning + 1), 1, *range(turning + 1, slots + 1)]}
    goal = " ".join(map(str, range(1, slots + 1)))
    return f'goal = "{goal}"\ninverses = true\n' + "".join(
        f'[[move]]\nname = "{name}"\ntakes = {takes}\n' for name, takes in moves.items())


def dials(count, twists):
    """Each move turns one dial, so all the moves commute."""
    places = " ".join(map(str, range(1, count + 1)))
    return f"Set D {count} {twists}\nSolved\nD\n{places}\nEnd\n" + "".join(
        f"Move D{dial}x\nD\n{places}\n{'0 ' * dial}1{' 0' * (count - dial - 1)}\nEnd\n"
        for dial in range(count))


class Limits(CommandTest):
    def test_the_time_limit_covers_tables(self):
        # Any of these would outlast the harness's patience if its tables were built.
        for puzzle in ("sliding:16x16", "sliding:7x7", "cube333", "topspin:24"):
            case = self.output("generate", puzzle, "--cases", 1)
            code, text, _ = self.outcome("solve", puzzle, "--time-limit", 0.1, cases=case)
            self.assertEqual((puzzle, code, text), (puzzle, 3, "timed-out\n"))

    def test_a_solved_state_is_solved_however_short_the_time(self):
        goal = self.output("generate", "pancake:13", "--cases", 1, "--depth", 0)
        for flags in (("--method", "tiled"), ("--short",)):
            solve = ("solve", "pancake:13", "--time-limit", 0.001, *flags)
            self.assertEqual(self.output(*solve, cases=goal), "0\n")

    def test_the_time_limit_covers_listing_paths(self):
        reversed_stack = " ".join(map(str, range(8, 0, -1))) + "\n"
        code, text, _ = self.outcome("solve", "coxeter:8", "--all", 10**9, "--format", "jsonl",
                                     "--time-limit", 0.05, cases=reversed_stack)
        self.assertEqual((code, json.loads(text)["status"]), (3, "timed-out"))

    def test_countless_symmetries_cost_little(self):
        for name, text, case, answer in (("twists.tws", MANY_TWISTS, "U", "1 U'"),
                                         ("still.toml", ring(3000, 20), "A B", "2 B' A")):
            solve = ("solve", self.written(name, text), "--method", "ida")
            self.assertEqual(self.output(*solve, cases=case + "\n"), answer + "\n")

    def test_moves_that_commute_cost_little(self):
        for count, twists in ((3, 100), (10, 4), (14, 3), (20, 2), (60, 2)):
            solve = ("solve", self.written("dials.tws", dials(count, twists)), "--method", "ida")
            self.assertEqual(self.output(*solve, "--no-moves", cases="D0x D2x\n"), "2\n")

    def test_a_hopeless_case_is_too_hard_and_fills_no_memory(self):
        for puzzle, least in (("sliding:7x7", 150), ("lrx:30", 20)):
            case = self.output("generate", puzzle, "--cases", 1)
            code, text, errors = self.outcome("solve", puzzle, "--format", "jsonl",
                                              "--stats", "stats.json", cases=case)
            answer = json.loads(text)
            self.assertEqual((code, answer["status"]), (3, "too-hard"))
            self.assertGreater(answer["at_least"], least)
            self.assertIn("--short", errors)
            self.assertLess(self.json_in("stats.json")["peak_resident_bytes"], 1 << 30)

    def test_a_short_scramble_is_not_hopeless_though_its_quick_path_is_long(self):
        scramble = " ".join("RXRXRXRXRRRRXLXLLXRXRXRXRRRRRRR" + "XL" * 13 + "LLL")
        self.assertEqual(self.output("solve", "lrx:40", "--no-moves", cases=scramble), "58\n")

    def test_resident_memory_keeps_within_the_budget(self):
        wide = self.written("wide.toml", ring(16384, 16384))
        for puzzle, case, mebibytes in (("pancake:250", HARD, 32), (wide, "A B B " * 300, 64)):
            for threads in (2, 64):
                self.outcome("solve", puzzle, "--memory", f"{mebibytes}M", "--threads", threads,
                             "--time-limit", 0.5, "--stats", "stats.json", cases=case)
                peak = self.json_in("stats.json")["peak_resident_bytes"]
                self.assertLessEqual(peak, mebibytes << 20, (puzzle, threads))

    def test_a_census_of_wide_states_keeps_within_the_budget(self):
        self.outcome("explore", self.written("wide.toml", ring(16384, 16384)), "--memory", "64M",
                     "--max-depth", 7, "--stats", "stats.json")
        self.assertLessEqual(self.json_in("stats.json")["peak_resident_bytes"], 64 << 20)

    def test_labels_of_any_length_are_told_apart(self):
        # The parser keeps labels of eight bytes or more apart, so that its table stays small.
        puzzle = self.written("long.toml", 'goal = "bcdefgh abcdefgh xabcdefgh yabcdefgh"\n'
                              '[[move]]\nname = "A"\ntakes = [2, 3, 4, 1]\n')
        cases = "yabcdefgh bcdefgh abcdefgh xabcdefgh\nzabcdefgh bcdefgh abcdefgh xabcdefgh\n"
        self.assertEqual(self.outcome("solve", puzzle, cases=cases)[1], "1 A\ninvalid\n")

    def test_a_budget_too_small_for_the_process_is_refused(self):
        self.assert_refused(3, "strata needs", "solve", "msquare", "--memory", "4M")

    def test_a_full_cache_disk_loses_no_answer(self):
        def allow_only_tiny_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        code, text, errors = self.outcome(
            "solve", "sliding:3x3", "--method", "ida", "--no-moves", "--cache", "kept",
            cases="8672543.1\n", preexec_fn=allow_only_tiny_files)
        self.assertEqual((code, text), (0, "31\n"))
        self.assertIn("warning: a table cannot be kept in kept", errors)
        self.assertEqual(list((self.folder / "kept").iterdir()), [])
