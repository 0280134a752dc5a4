import csv
import json
import os
import re

from harness import CommandTest


class Profile(CommandTest):
    def rows(self, text):
        """The threads and the runs."""
        return re.findall(r"^ *(\*?\d+) +(\d+) ", text, re.MULTILINE)

    def test_a_sweep_marks_what_is_oversubscribed(self):
        many = os.cpu_count() + 1
        text = self.output("profile", "pancake:8", "--sweep", f"{many},1,1", "--runs", 2)
        self.assertEqual(self.rows(text), [("1", "2"), (f"*{many}", "2")])
        self.assertIn("40,320 states", text)

    def test_threads_end_the_default_sweep(self):
        text = self.output("profile", "lx:5", "--threads", 3, "--runs", 1)
        self.assertEqual([threads.lstrip("*") for threads, _ in self.rows(text)], ["1", "2", "3"])

    def test_the_report_stands_alone(self):
        self.output("profile", "pancake:8", "--sweep", "1,2", "--memory", "64M",
                    "--report", "report.html")
        page = (self.folder / "report.html").read_text()
        self.assertEqual(page.count("<svg"), 3)
        self.assertNotRegex(page, r"<script|src=|href=")

    def test_a_batch_reports_a_bad_case_once(self):
        self.written("cases", "26845731\n" * 999 + "1 2\n")
        code, text, errors = self.outcome("profile", "msquare", "cases", "--judge", "usaco")
        self.assertEqual((code, errors.count("cases:1000:")), (2, 1))
        self.assertIn("1,000 cases", text)

    def result(self, *args):
        return json.loads(self.output("profile", *args, "--format", "json", "--quiet"))

    def test_json_and_csv_have_every_run(self):
        profile = ("pancake:8", "--sweep", "1,2", "--runs", 3, "--pin")
        for row, threads in zip(self.result(*profile)["sweep"], (1, 2)):
            self.assertEqual(row["threads"], threads)
            self.assertEqual(row["median_seconds"], sorted(row["seconds"])[1])
            self.assertEqual(len(row["cpus"]), min(threads, len(os.sched_getaffinity(0))))
            self.assertAlmostEqual(sum(thread["busy_seconds"] for thread in row["by_thread"]),
                                   sum(stage["seconds"] for stage in row["stages"].values()))
            for thread in row["by_thread"]:
                self.assertAlmostEqual(sum(thread.values()), row["median_seconds"])
        rows = csv.DictReader(self.output("profile", *profile, "--format", "csv", "-q").split())
        self.assertEqual([row["threads"] + row["run"] for row in rows], "11 12 13 21 22 23".split())

    def test_work_and_span_bound_the_speed_up(self):
        self.written("cases", "26845731\n" * 100_000)
        for run in (("pancake:9",), ("msquare", "cases")):
            found = self.result(*run, "--sweep", "1,2", "--runs", 1)
            work, span = found["work_seconds"], found["span_seconds"]
            self.assertTrue(0 < span < work and 0 < found["serial_seconds"] < work)
            stages = found["span_by_stage"]
            self.assertAlmostEqual(sum(stages.values()), span)
            self.assertEqual(found["span_stage"], max(stages, key=stages.get))
            bounds = {each["threads"]: each["at_most"] for each in found["speed_up_bounds"]}
            self.assertEqual(list(bounds), [1, 2, 8, 32, 128])
            for threads, bound in bounds.items():
                self.assertLessEqual(bound, min(threads, work / span) + 1e-6)

    def test_it_takes_the_flags_of_the_run(self):
        self.assertEqual(self.result("pancake:8", "--max-depth", 1, "--runs", 1)["states"], 8)
        self.assertEqual(self.result("lrx:7", "--from", "1111222", "--runs", 1)["states"], 35)
        self.written("cases", "26845731\n")
        for flags in (("--no-moves", "--max-depth", 3), ("--count", "--all", 2)):
            self.assertEqual(self.result("msquare", "cases", "cases", *flags)["cases"], 2)
        self.assert_refused(2, "requires FILE", "profile", "msquare", "--count")

    def test_only_a_slowdown_past_the_tolerance_fails(self):
        profile = ("profile", "pancake:7", "--sweep", 1, "--baseline", "before.json")
        before = self.result("pancake:7", "--sweep", 1)
        for seconds, flags, code in ((1e6, (), 0), (1e-8, (), 1), (1e-8, ("--tolerance", 1e12), 0)):
            before["sweep"][0]["median_seconds"] = seconds
            self.written("before.json", json.dumps(before))
            actual_code, text, _ = self.outcome(*profile, *flags)
            self.assertEqual(actual_code, code)
            self.assertRegex(text, f"% +exceeded +{'exceeded' if code else 'within'}\n")
        self.assert_refused(2, "thread counts", *profile[:3], 2, *profile[4:])
        self.assert_refused(2, "same file", *profile, "--report", "before.json")
        for text in ("", "[]", '{"sweep": [{"threads": 1}]}'):
            self.written("before.json", text)
            self.assert_refused(2, "before.json is not a result", *profile)

    def test_a_stream_cannot_be_read_again(self):
        self.assert_refused(2, "regular file", "profile", "msquare", "-")
