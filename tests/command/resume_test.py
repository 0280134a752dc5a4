"""Set $STRATA_KILLS for a longer run of kills."""

import filecmp
import os
import random
import resource
import shutil
import signal
import subprocess
import time

from harness import ROOT, CommandTest

# Many short layers, so that most of a run is spent in checkpoints.
SEARCH = ("explore", "lrx:10", "--antipodes", 3, "--format", "json")
CHECKPOINTED = (*SEARCH, "--workdir", "work", "--checkpoint-every", 0)
PROCESS = 11 << 20  # what the process keeps of a small budget
BUDGETS = (PROCESS + 200_000, PROCESS + 750_000, "1G")  # under one plane, under two, and ample
KILLS = int(os.environ.get("STRATA_KILLS", 20))


class Resume(CommandTest):
    def work_files(self):
        return sorted(path.name for path in (self.folder / "work").iterdir())

    def outcome_within(self, seconds, number, *args):
        process = self.start(*args)
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.send_signal(number)
        output, errors = process.communicate()
        return process.returncode, output, errors

    def test_runs_killed_at_seeded_moments_give_the_same_result(self):
        self.kill_repeatedly(KILLS)

    def test_they_save_the_same_table(self):
        self.kill_repeatedly(KILLS // 2, "--save", "table")

    def kill_repeatedly(self, times, *flags):
        def result(output):
            table = self.folder / "table"
            saved = table.read_bytes() if flags else None
            table.unlink(missing_ok=True)
            return output, saved

        expected = result(self.output(*SEARCH, *flags))
        search = (*CHECKPOINTED, *flags)
        start = time.monotonic()
        self.assertEqual(result(self.output(*search)), expected)
        longest = (time.monotonic() - start) / 4
        choose = random.Random(1)
        kills = finishes = 0
        while kills < times:
            number = choose.choice([signal.SIGKILL] * 4 + [signal.SIGINT])
            code, output, errors = self.outcome_within(
                choose.uniform(0, longest), number, *search,
                "--threads", choose.randint(1, 4), "--memory", choose.choice(BUDGETS))
            self.assertEqual(errors, "")
            if code == 0:
                self.assertEqual((result(output), self.work_files()), (expected, []))
                finishes += 1
            else:
                self.assertEqual(code, -number)
                kills += number == signal.SIGKILL
        self.assertEqual(result(self.output(*search)), expected)
        print(f"{kills} kills survived, over {finishes + 1} searches")

    def test_a_failed_write_loses_only_the_layer_under_way(self):
        expected = self.output(*SEARCH)
        for budget in BUDGETS:
            self.output(*SEARCH, "--workdir", "work", "--max-depth", 12, "--quiet")
            for size in (3, 5000, 300_000):
                self.assert_refused(
                    3, "cannot write work/strata.", *CHECKPOINTED, "--memory", budget,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
            self.assertEqual(
                self.output(*SEARCH, "--workdir", "work", "--stats", "stats.json"), expected)
            self.assertGreater(self.json_in("stats.json")["layers"][0]["depth"], 12)

    def test_a_released_checkpoint_that_lacks_the_goal_is_resumed_anywhere(self):
        fixture = ROOT / "tests/data/work-folder-1-no-seed"
        search = ("explore", fixture / "puzzle.toml", "--format", "csv")
        for budgets in ([PROCESS + 1750], ["1G"], ["1G", PROCESS + 1750]):  # disk, memory, both
            shutil.copytree(fixture, self.folder / "work", dirs_exist_ok=True)
            for budget in budgets[:-1]:
                self.output(*search, "--workdir", "work", "--memory", budget, "--max-depth", 2)
            self.assertEqual(self.output(*search, "--workdir", "work", "--memory", budgets[-1],
                                         "--stats", "stats.json"),
                             self.output(*search, "--method", "hashed"))
            self.assertEqual(self.json_in("stats.json")["layers"][0]["depth"], 1 + len(budgets))

    def test_a_released_checkpoint_of_another_start_is_resumed(self):
        for name, puzzle, start in (("unused-label", "pancake:7", "6 6 3 1 2 4 5"),
                                    ("wildcards", "pancake:7", "? 5 3 1 2 ? 4")):
            shutil.copytree(ROOT / "tests/data/released-from" / name, self.folder / name)
            search = ("explore", puzzle, "--format", "csv")
            self.assert_refused(2, name, *search, "--workdir", name)
            search += ("--from", start)
            self.assertEqual(self.output(*search, "--workdir", name, "--stats", "stats.json"),
                             self.output(*search, "--method", "hashed"))
            self.assertEqual(self.json_in("stats.json")["layers"][0]["depth"], 4)

    def test_a_result_that_cannot_be_written_loses_no_layer(self):
        expected = self.output(*SEARCH, "--save", "plain")
        search = (*SEARCH, "--workdir", "work", "--save", "table")
        self.assertEqual(self.outcome(*search, "--plot", "/dev/full")[0], 3)
        self.assertEqual(self.output(*search, "--stats", "stats.json"), expected)
        self.assertLessEqual(len(self.json_in("stats.json")["layers"]), 1)
        self.assertTrue(filecmp.cmp(self.folder / "plain", self.folder / "table", shallow=False))
        self.assertEqual(self.work_files(), [])

    def test_a_large_model_and_its_group_stay_within_the_budget(self):
        self.output("explore", "transpositions:255", "--memory", "64M", "--dry-run",
                    "--stats", "stats.json")
        self.assertLess(self.json_in("stats.json")["peak_resident_bytes"], 64 << 20)

    def test_a_search_stays_within_less_memory_than_one_plane(self):
        search = ("explore", "pancake:12", "--max-depth", 7, "--method", "tiled")
        self.assertEqual(
            self.output(*search, "--memory", "48M", "--workdir", "work", "--stats", "stats.json"),
            self.output(*search))
        stats = self.json_in("stats.json")
        self.assertLess(stats["peak_resident_bytes"], 48 << 20)
        self.assertGreater(stats["layers"][-1]["bytes_read"], 0)

    def test_the_least_memory_that_a_refusal_names_is_enough(self):
        search = ("explore", "pancake:11", "--workdir", "work")
        code, _, errors = self.outcome(*search, "--memory", PROCESS + 4000)
        self.assertEqual(code, 3)
        mebibytes = float(errors.split("even on disk the search needs ")[1].split(" MiB")[0])
        self.output(*search, "--memory", f"{mebibytes + 0.1:.1f}M")

    def test_a_work_folder_is_advised_only_where_it_would_work(self):
        advised = ("explore", "pancake:10", "--memory", PROCESS + 300_000)
        self.assert_refused(3, "--workdir", *advised)
        self.output(*advised, "--workdir", "work")
        for search in ((*advised, "--method", "ranked"),
                       ("explore", "pancake:10", "--memory", PROCESS + 10_000),
                       ("explore", "pancake:30"),
                       ("generate", "pancake:13", "--memory", "64M", "--cases", 1, "--depth", 12)):
            code, _, errors = self.outcome(*search)
            self.assertEqual(code, 3)
            self.assertNotIn("work", errors)

    def test_what_cannot_use_a_work_folder_is_refused_before_it_starts(self):
        for search in (("pancake:4",), ("pancake:8", "--method", "hashed")):
            self.assert_refused(2, "needs the tiled", "explore", *search, "--workdir", "work")
        self.assertEqual(self.files(), [])

    def test_another_goal_or_other_moves_make_another_search(self):
        search = ("explore", "lx:7", "--workdir", "work")
        self.output(*search, "--max-depth", 3)
        self.assert_refused(2, "work/strata.manifest", *search, "--from", "2 1 3 4 5 6 7")
        self.assert_refused(2, "work/strata.manifest", *search, "--moves", "L")

    def test_a_table_holds_the_layers_that_the_checkpoint_had_passed(self):
        search = ("explore", "lx:8", "--method", "tiled")
        self.output(*search, "--save", "plain")
        self.output(*search, "--workdir", "work", "--max-depth", 9)
        self.assert_refused(2, "reached depth 9", *search, "--workdir", "work", "--max-depth", 8,
                            "--save", "resumed")
        self.output(*search, "--workdir", "work", "--save", "resumed")
        self.assertTrue(filecmp.cmp(self.folder / "plain", self.folder / "resumed", shallow=False))
