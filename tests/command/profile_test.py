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

    def test_a_stream_cannot_be_read_again(self):
        self.assert_refused(2, "regular file", "profile", "msquare", "-")
