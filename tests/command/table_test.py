"""Saved tables. The files in tests/tables are version 1, and must always be read.

To add one for a new layout, list it in FIXTURES and run, in this folder:
    STRATA=../../build/dev/strata python3 -c 'import table_test; table_test.save_fixtures()'
"""

import fcntl
import os
import resource
import subprocess

from harness import ROOT, STRATA, CommandTest

TABLES = ROOT / "tests/tables"
BOARD = TABLES / "board.toml"
# By file: its layout, and how to save it.
FIXTURES = {
    "sorted-1": ("sorted-1", "lx:5", "hashed"),
    "ranks-1": ("ranks-1", "burnt:4", "ranked"),
    "colour-ranks-1": ("colour-ranks-1", BOARD, "ranked"),
    "lanes-1-pancakes": ("lanes-1", "pancake:7", "tiled"),
    "even-lanes-1": ("even-lanes-1", "sliding:2x4", "tiled"),
    "masks-1": ("masks-1", BOARD, "tiled"),
    "masks-1-two-holes": ("masks-1", TABLES / "two-holes.toml", "tiled"),
    "twists-1": ("twists-1", TABLES / "dials.tws", "tiled"),
}
# These puzzles are now saved in another layout.
READ_ONLY = {"lanes-1": ("lanes-1", "sliding:2x4", "tiled")}


def save_fixtures():
    for name, (_, puzzle, method) in FIXTURES.items():
        table = TABLES / f"{name}.table"
        if not table.exists():
            subprocess.run([STRATA, "explore", puzzle, "--method", method, "--save", table],
                           check=True)


class Tables(CommandTest):
    def saved(self, puzzle, *args):
        self.output("explore", puzzle, "--save", "saved", *args)
        return self.folder / "saved"

    def test_version_1_is_read(self):
        for name, (layout, puzzle, _) in (FIXTURES | READ_ONLY).items():
            with self.subTest(name):
                table = TABLES / f"{name}.table"
                self.assertRegex(self.output("table", "info", table), f"layout +{layout}\n")
                self.output("table", "verify", table)
                cases = self.output("generate", puzzle, "--cases", 200, "--seed", 1)
                self.assertEqual(self.output("solve", puzzle, "--table", table, cases=cases),
                                 self.output("solve", puzzle, "--method", "hashed", cases=cases))

    def test_the_bytes_are_the_same_on_every_machine(self):
        for name, (_, puzzle, method) in FIXTURES.items():
            with self.subTest(name):
                self.assertEqual(self.saved(puzzle, "--method", method).read_bytes(),
                                 (TABLES / f"{name}.table").read_bytes())
        self.assertEqual(self.files(), ["saved"])

    def test_a_table_of_another_puzzle_goal_or_moves_is_refused(self):
        for other in (["lrx:5"], ["pancake:5", "--from", "21345"], ["pancake:5", "--moves", "F2"]):
            self.saved(*other)
            self.assert_refused(2, "saved: the table is for another puzzle",
                                "solve", "pancake:5", "--table", "saved", cases="12345\n")

    def test_standard_output_is_no_place_for_a_table(self):
        self.assert_refused(2, "--save: a table must be a regular file",
                            "explore", "pancake:5", "--save", "-")

    def test_damage_is_named(self):
        table = self.saved("pancake:6")
        whole = table.read_bytes()
        flipped = whole[:600] + bytes([whole[600] ^ 1]) + whole[601:]
        for cause, damaged in (("truncated", whole[:-1]), ("truncated", b""), ("damaged", flipped),
                               ("damaged", whole + b"\n"), ("not a strata table", b"1 2 3\n")):
            table.write_bytes(damaged)
            self.assert_refused(1, cause, "table", "verify", "saved")
            self.assert_refused(2, cause, "solve", "pancake:6", "--table", "saved", cases="213456")
        self.assert_refused(2, "absent", "table", "verify", "absent")
        self.assert_refused(2, "directory", "table", "info", ".")

    def test_the_cache_files_of_the_release_are_described_and_verified(self):
        patterns = sorted((ROOT / "tests/data/released-cache").glob("*/*.pattern"))
        self.assertGreater(len(patterns), 4)
        for pattern in patterns:
            self.assertRegex(self.output("table", "info", pattern),
                             f"pattern table.*\nkey +{pattern.stem}\nversion +1\n")
            self.assertEqual(self.output("table", "verify", pattern), f"{pattern}: ok\n")
        whole = patterns[0].read_bytes()
        for cause, damaged in (("truncated", whole[:-8]), ("truncated", whole[:20]),
                               ("damaged", whole[:-1] + bytes([whole[-1] ^ 1]))):
            (self.folder / "kept").write_bytes(damaged)
            self.assert_refused(1, cause, "table", "verify", "kept")
        (self.folder / "kept").write_bytes(whole[:8] + b"\3" + whole[9:])
        self.assert_refused(2, "in format 3", "table", "info", "kept")

    def test_a_failed_write_keeps_the_old_table(self):
        old = self.saved("pancake:5").read_bytes()
        self.assert_refused(
            3, "cannot write saved", "explore", "pancake:9", "--save", "saved",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
        self.assertEqual((self.files(), (self.folder / "saved").read_bytes()), (["saved"], old))

    def test_what_is_not_ours_is_left_alone(self):
        os.mkfifo(self.folder / "pipe")
        self.assert_refused(3, "pipe", "explore", "lx:5", "--save", "pipe")
        notes = self.written("saved.partial", "my notes")
        self.assert_refused(2, "in the way", "explore", "lx:5", "--save", "saved")
        self.assertEqual(notes.read_text(), "my notes")
        with notes.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.assert_refused(2, "another run", "explore", "lx:5", "--save", "saved")
        self.assertEqual(self.files(), ["pipe", "saved.partial"])

    def test_a_link_is_followed_and_a_dry_run_writes_nothing(self):
        self.saved("lx:5", "--dry-run")
        self.assertEqual(self.files(), [])
        (self.folder / "saved").symlink_to("target")
        self.assertTrue(self.saved("lx:5").is_symlink())
        self.output("table", "verify", "target")

    def test_a_search_on_disk_saves_the_same_table(self):
        in_memory = self.saved("pancake:11").read_bytes()
        on_disk = self.saved("pancake:11", "--memory", "17M", "--workdir", "work").read_bytes()
        self.assertTrue(in_memory == on_disk)
