"""--measure, and the tables and limits that statistics and profiles report."""
import csv
import io
import json
import signal

from harness import PATIENCE, CommandTest

EIGHT = ("sliding:3x3", "--method", "ida", "--threads", 1)
FARTHEST = "8672543.1\n"
MEASURES = ("bound", "nodes", "seconds")


class Measure(CommandTest):
    def answers(self, *args, **options):
        text = self.outcome("solve", *args, "--format", "jsonl", **options)[1]
        return [json.loads(line) for line in text.splitlines()]

    def test_the_cases_nodes_are_those_of_the_limits(self):
        cases = FARTHEST + "64785.321\n1234567.8\n"
        found = self.answers(*EIGHT, "--measure", "--stats", "stats.json", cases=cases)
        self.assertEqual([each["distance"] for each in found], [31, 31, 1])
        self.assertEqual((found[2]["bound"], found[2]["nodes"]), (1, 1))
        self.assertIn(found[0]["bound"], range(21, 32, 2))  # Manhattan distance gives 21
        limits = self.json_in("stats.json")["limits"]
        self.assertEqual(sum(each["nodes"] for each in found), sum(row["nodes"] for row in limits))
        self.assertEqual([limits[0]["limit"], limits[-1]["limit"]], [1, 31])
        plain = [{key: each[key] for key in each if key not in MEASURES} for each in found]
        self.assertEqual(plain, self.answers(*EIGHT, cases=cases))

    def test_each_kind_of_search_counts_its_nodes(self):
        stack = " ".join(str(7 * i % 41) for i in range(1, 41))
        for args, case, status in (
                (("pancake:10", "--method", "hashed"), "3 1 5 2 7 4 9 6 10 8", "solved"),
                (("pancake:40", "--effort", 0.01), stack, None),
                (("sliding:5x5", "--time-limit", 0.1, "--method", "ida"),
                 " ".join(map(str, range(24, 0, -1))) + " .", "timed-out")):
            with self.subTest(args=args):
                [answer] = self.answers(*args, "--measure", cases=case)
                self.assertEqual(answer["status"], status or answer["status"])
                self.assertGreater(min(answer["nodes"], answer["seconds"]), 0)

    def test_a_case_that_is_looked_up_costs_nothing_of_its_own(self):
        [answer] = self.answers("pancake:5", "--method", "ranked", "--measure", cases="21345")
        self.assertEqual([answer[name] for name in ("distance", *MEASURES)], [1, 0, 0, 0])

    def test_every_row_of_csv_has_every_column(self):
        for flags, last in (((), ""), (("--count",), ""), (("--short",), ",at_least,at_most")):
            text = self.outcome("solve", "sliding:3x3", "--format", "csv", "--measure", *flags,
                                cases="1234567.8\n21345678.\n1 2\n")[1]
            self.assertTrue(text.split("\n")[0].endswith(",bound,nodes,seconds" + last))
            self.assertEqual(len({line.count(",") for line in text.splitlines()}), 1)
            rows = list(csv.DictReader(io.StringIO(text)))
            self.assertEqual([(row["status"], "." in row["seconds"]) for row in rows],
                             [("solved", True), ("unreachable", True), ("invalid", False)])
            self.assertEqual(rows[0].get("at_most", "1"), "1")
        self.assert_refused(2, "csv or jsonl", "solve", "msquare", "--measure")

    def test_stats_list_tables_and_their_layers(self):
        for puzzle, case, pieces in (("sliding:3x3", FARTHEST, r"^\d( \d)+$"),
                                     ("cube222", "R U2 F' R2 U F", "twists|pieces")):
            runs = []
            for _ in range(2):
                self.output("solve", puzzle, *EIGHT[1:], "--cache", puzzle, "--stats", "stats.json",
                            cases=case)
                runs.append(self.json_in("stats.json"))
            built = runs[0]["tables"]
            sizes = [path.stat().st_size for path in (self.folder / puzzle).iterdir()]
            self.assertEqual(sorted(table["bytes"] + 40 for table in built), sorted(sizes))
            for table in built:
                self.assertEqual((table["cached"], table["complete"]), (False, True))
                self.assertRegex(table["pieces"], pieces)
                states = sum(layer["states"] for layer in runs[0]["layers"]
                             if layer["table"] == table["id"])
                self.assertTrue(0 < states <= table["entries"] <= 8 * table["bytes"])
            self.assertEqual({table["cached"] for table in runs[1]["tables"]}, {True})
            self.assertEqual({layer["table"] for layer in runs[1]["layers"]} - {None}, set())
            self.assertFalse(runs[1]["interrupted"])

    def test_a_signal_leaves_the_stats_and_the_trace(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("solve", *EIGHT, "--stats", "stats.json", "--trace", "trace.json")
            process.stdin.write(FARTHEST)
            process.stdin.flush()
            self.assertEqual(process.stdout.readline()[:3], "31 ")
            process.send_signal(number)
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)
            stats = self.json_in("stats.json")
            self.assertEqual((stats["interrupted"], stats["limits"][-1]["limit"]), (True, 31))
            events = self.json_in("trace.json")["traceEvents"]
            self.assertIn("deepen", {each["name"] for each in events})
            self.assertEqual(self.files(), ["stats.json", "trace.json"])
            (self.folder / "stats.json").unlink()

    def test_a_profile_shows_tables_as_tables(self):
        text = self.output("profile", *EIGHT[:3], self.written("cases", FARTHEST), "--sweep", 1,
                           "--runs", 1, "--report", "report", "--memory", "64M")
        self.assertRegex(text, r"build tables .* making the pattern tables")
        self.assertRegex(text, r"IDA\* expanded [\d,]+ nodes")
        self.assertNotIn("pull", text)
        page = (self.folder / "report").read_text()
        charts = ("Time by table", "by IDA* limit", "by layer")
        self.assertEqual([title in page for title in charts], [True, True, False])
