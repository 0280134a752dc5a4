"""Cases that IDA* does not finish: limits, early answers and progress."""

import json
import os
import pty
import signal

from harness import EASY, HARD, PATIENCE, CommandTest

SOLVE = ("solve", "pancake:250")
BRIEFLY = ("--time-limit", 0.2, "--method", "ida")


class DeepCases(CommandTest):
    def test_a_case_that_times_out_says_what_is_proved(self):
        code, text, errors = self.outcome(*SOLVE, *BRIEFLY, "--format", "jsonl", "--count",
                                          cases=EASY + EASY[2:] + HARD + EASY)
        easy, invalid, hard, last = map(json.loads, text.splitlines())
        self.assertEqual((code, easy["moves"], invalid["status"], last["solutions"]),
                         (3, ["F2"], "invalid", "1"))
        self.assertEqual(hard, {"case": 3, "status": "timed-out", "at_least": hard["at_least"]})
        self.assertIn(hard["at_least"], range(240, 253))
        self.assertEqual(errors.count(f"case 3 is undecided, and its distance is at least "
                                      f"{hard['at_least']}\n"), 1)
        self.assertIn("1 case could not be decided within --time-limit 0.2", errors)

    def test_show_and_check_time_out_too(self):
        code, text, _ = self.outcome("show", "pancake:250", HARD, *BRIEFLY)
        self.assertEqual((code, text), (3, "timed-out\n"))
        code, text, _ = self.outcome("check", "pancake:250", self.written("cases", HARD + EASY),
                                     "-", *BRIEFLY, cases="250\ntimed-out\n")
        self.assertEqual(code, 3)
        self.assertRegex(text, "case 1: cannot be verified within the time limit, but takes at "
                               "least 2.. moves\ncase 2: timed-out decides nothing\n")

    def test_answers_come_before_a_long_search_ends_and_a_terminal_shows_its_depth(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.written("cases", EASY * 3 + HARD + EASY)
        process = self.start(*SOLVE, "cases", "--time-limit", 0, "--method", "ida",
                             stderr=theirs, env=os.environ | {"TERM": "xterm"})
        os.close(theirs)
        self.assertEqual([process.stdout.readline() for _ in range(3)], ["1 F2\n"] * 3)
        shown = ""
        while "depth" not in shown:
            shown += os.read(ours, 4096).decode()
        self.assertRegex(shown, r"depth 2\d\d, \d of 5 cases")
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(PATIENCE), process.stdout.read()), (-signal.SIGINT, ""))

    def test_the_cache_keeps_tables(self):
        solve = ("solve", "sliding:3x3", "--method", "ida", "--no-moves", "--cache", "kept")
        self.assertEqual(self.output(*solve, cases="8672543.1\n"), "31\n")
        tables = {path: path.stat().st_mtime_ns for path in (self.folder / "kept").iterdir()}
        self.assertEqual(self.output(*solve, cases="8672543.1\n"), "31\n")
        self.assertTrue(tables)
        self.assertEqual({path: path.stat().st_mtime_ns for path in tables}, tables)
