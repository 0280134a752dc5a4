import os
import re

from harness import ROOT, CommandTest

VERBS = ("solve", "explore", "generate", "check", "shorten", "show", "profile", "table", "list")


class Usage(CommandTest):
    def test_every_verb_has_help_with_an_example(self):
        for verb in VERBS:
            self.assertIn(f"\n  {verb} ", self.output("--help"))
            self.assertIn(f"strata {verb}", self.output(verb, "--help").partition("Example")[2])

    def test_the_manual_and_the_man_page_have_every_flag(self):
        flags = {flag for verb in VERBS
                 for flag in re.findall(r"--[a-z-]+", self.output(verb, "--help"))}
        for page in ("docs/command.md", "docs/man/strata.1.in"):
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual(flags - set(re.findall(r"--[a-z-]+", text)), set(), page)

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^strata \d+\.\d+\.\d+\n$")

    def test_every_listed_puzzle_loads(self):
        listed = re.findall(r"^([a-z]\S+)", self.output("list").partition("FILE")[0], re.MULTILINE)
        self.assertIn("pancake:N", listed)
        boards = {"rushhour": "o" * 12 + "AA" + "o" * 22, "klotski": ".AA./.AA./..../..../...."}
        for usage in listed:
            start = ["--from", boards[usage]] if usage in boards else []
            self.output("explore", usage.replace("RxC", "2x2").replace("N", "5"), "--max-depth", 1,
                        *start)

    def test_bad_usage_names_the_cause(self):
        for mention, line in {
            "give a verb": "",
            "unknown verb 'slove'": "slove",
            "before '--threads'": "--threads 2 explore lx:5",
            "PUZZLE is required": "explore",
            "unknown puzzle": "explore nights",
            "absent.toml": "explore absent.toml",
            "unknown flag '--thread'": "explore lx:5 --thread 2",
            "unexpected argument 'more'": "explore lx:5 more",
            "--threads": "explore lx:5 --threads 0",
            "'-1'": "explore lx:5 --max-depth -1",
            "'0x10'": "explore lx:5 --max-depth 0x10",
            "512M": "explore lx:5 --memory lots",
            "text, csv or json": "explore lx:5 --format jsonl",
            "tiled or ida": "explore lx:5 --method quick",
            "--from": "explore lx:5 --from 123",
            "--workdir": "explore lx:5 --checkpoint-every 5",
            "--max-depth": "solve knights --judge uva10422 --max-depth 3",
            "jsonl": "solve msquare --all 2",
            "--cases": "generate msquare",
            "info or verify": "table open x",
        }.items():
            self.assert_refused(2, mention, *line.split())

    def test_an_unknown_vector_target_is_refused(self):
        environment = os.environ | {"STRATA_SIMD": "mmx"}
        self.assert_refused(2, "STRATA_SIMD", "explore", "lx:5", env=environment)

    def test_the_last_of_a_repeated_flag_counts(self):
        self.assertEqual(
            self.output(*"explore lx:5 --format json --format csv --max-depth 1".split()),
            "depth,states\n0,1\n1,2\n")

    def test_quiet_drops_notes_but_not_errors(self):
        self.written("turn.tws", "Set A 2 1\nSolved\nA\n1 2\nEnd\n"
                     "Move x\nA\n2 1\nEnd\nMove U\nA\n2 1\nEnd\n")
        self.assertIn("rotation", self.outcome("explore", "turn.tws")[2])
        self.output("explore", "turn.tws", "--quiet")
        self.assert_refused(2, "nights", "explore", "nights", "--quiet")
