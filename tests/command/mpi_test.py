"""Runs strata-mpi under MPICH, on loopback only."""

import contextlib
import filecmp
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import EASY, HARD, PATIENCE, STRATA_MPI, CommandTest, is_mpich, on_ranks

LAUNCHER = os.environ["MPIEXEC"]

RESUMABLE = ("explore", "lrx:11", "--format", "csv", "--workdir", "work")
TWELVE = "2 1 3 4 5 6 7 8 9 10 11 12\n"
PANCAKE_10 = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232]


def descendants(pid):
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, listing.read_text().split()):
            yield child
            yield from descendants(child)


def ranks_of(job):
    return [pid for pid in descendants(job.pid)
            if Path(f"/proc/{pid}/comm").read_text() == "strata-mpi\n"]


@unittest.skipUnless(is_mpich(LAUNCHER), "the launcher's flags are MPICH's")
class Ranks(CommandTest):
    launcher_flags = ()

    def command(self, *args):
        """A number before the verb is a number of ranks."""
        if not isinstance(args[0], int):
            return super().command(*args)
        return on_ranks(LAUNCHER, args[0], args[1:], self.launcher_flags)

    def test_any_number_of_ranks_gives_the_published_counts(self):
        table = "".join(f"{depth},{states}\n" for depth, states in enumerate(PANCAKE_10))
        for ranks in (1, 2, 3):
            self.assertEqual(self.output(ranks, "explore", "pancake:10", "--format", "csv"),
                             "depth,states\n" + table)

    def test_it_prints_the_same_bytes_as_strata(self):
        for search in (("knights",), ("lx:9", "--antipodes", 4, "--format", "json"), ("msquare",),
                       ("pancake:15", "--max-depth", 3, "--format", "json")):
            self.assertEqual(self.output(3, "explore", *search),
                             self.output("explore", *search))

    def test_it_solves_with_the_same_bytes_and_exit_code_as_strata(self):
        def cases(*args):
            return self.output("generate", *args, "--seed", 3).splitlines()

        stacks = cases("pancake:8", "--cases", 60)
        self.written("mixed", "\n".join(
            stacks[:20] + ["1 2 3 4 5 6 7", "1 1 3 4 5 6 7 8", "87654321 -> ??34????"]
            + [f"{a} -> {b}" if i % 3 else a for i, (a, b) in enumerate(zip(stacks, stacks[40:]))]))
        self.written("tall", "\n".join(cases("pancake:22", "--cases", 30)))
        self.written("boards", "\n".join(cases("knights", "--cases", 20000, "--depth", 9)))
        self.written("blocks", "HAAI/HAAI/JBBK/JNOK/P..Q\n..../.11./.11./..../.2..\n" * 2)
        self.written("flips", "1 2 3 4\n-2 1 4 3 -> ?:1 ?:0 3:? ?\n3 -1 2 -4\n")
        for run in (("klotski", "blocks"), ("burnt:4", "flips", "--goal", "?:1 ?:1 ? 4:?"),
                    ("pancake:8", "mixed", "--count", "--all", 2, "--format", "jsonl"),
                    ("pancake:8", "mixed", "mixed", "--no-moves", "--max-depth", 6),
                    ("pancake:22", "tall"), ("knights", "boards", "--format", "csv")):
            alone = self.outcome("solve", *run)
            for ranks in (2, 3):
                self.assertTrue(self.outcome(ranks, "solve", *run) == alone, (ranks, run))
        self.assertEqual(self.output(2, "solve", "pancake:3", cases="231\n"), "2 F2 F3\n")

    def test_a_large_standard_input_is_refused(self):
        self.assertTrue(self.output(2, "solve", "pancake:3", cases="231\n" * 16000)
                        == "2 F2 F3\n" * 16000)
        # A launcher may end the job before a rank can speak, so this runs without one.
        alone = subprocess.run([STRATA_MPI, "solve", "pancake:3"], input="231\n" * 17000, text=True,
                               capture_output=True, env=os.environ | {"UCX_TLS": "self,sm"},
                               timeout=PATIENCE)
        self.assertEqual((alone.returncode, alone.stdout), (2, ""))
        self.assertIn("name the file", alone.stderr)

    def test_answers_come_before_a_long_search_ends(self):
        self.written("cases", EASY * 3 + HARD)
        job = self.start(2, "solve", "pancake:250", "cases", "--time-limit", 60)
        self.assertEqual([job.stdout.readline() for _ in range(3)], ["1 F2\n"] * 3)
        job.send_signal(signal.SIGINT)
        self.assertEqual(job.wait(PATIENCE), 130)

    def test_it_saves_the_same_table_as_strata(self):
        for search in (("lx:9",), ("pancake:15", "--max-depth", 3), ("lrx:9", "--workdir", "work")):
            self.output("explore", *search, "--save", "one")
            self.output(3, "explore", *search, "--save", "three")
            self.assertTrue(filecmp.cmp(self.folder / "one", self.folder / "three", shallow=False))

    def test_rank_0_writes_the_files_and_counts_what_all_sent(self):
        self.output(2, "explore", "pancake:10", "--stats", "stats.json", "--plot", "plot.svg")
        self.assertEqual(self.files(), ["plot.svg", "stats.json"])
        self.assertGreater(self.json_in("stats.json")["layers"][8]["bytes_sent"], 0)

    def test_a_failure_on_any_rank_gives_one_message_and_its_exit_code(self):
        for code, mention, *args in (
                (2, "unknown flag", "explore", "knights", "--nonsense"),
                (2, "only explores", "list"),
                (2, "absent", "solve", "pancake:4", "absent"),
                (2, "absent", "solve", "pancake:4", "--table", "absent"),
                (3, "memory", "solve", "pancake:12", self.written("stacks", TWELVE * 9),
                 "--method", "ranked", "--memory", "40M"),
                (2, "needs the tiled method", "explore", "pancake:4"),
                (3, "each of the 3 ranks needs", "explore", "pancake:12", "--memory", "40M"),
                (3, "absent", "explore", "pancake:10", "--plot", "absent/plot.svg")):
            actual_code, output, errors = self.outcome(3, *args)
            self.assertEqual((actual_code, output, errors.count("\n")), (code, "", 1), errors)
            self.assertIn(mention, errors)

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "binding leaves no core idle")
    def test_a_binding_that_leaves_cores_idle_is_pointed_out(self):
        self.launcher_flags = ("-bind-to", f"user:{min(os.sched_getaffinity(0))}")
        code, _, errors = self.outcome(1, "explore", "pancake:7")
        self.assertEqual((code, errors.count("--bind-to none")), (0, 1))
        self.output(1, "explore", "pancake:7", "--threads", 1)

    def test_sigterm_ends_the_ranks_and_leaves_no_unfinished_table(self):
        job = self.start(2, "explore", "lrx:12", "--save", "table")
        while not any(path.stat().st_size for path in self.folder.glob("table.partial")):
            self.assertIsNone(job.poll())
            time.sleep(0.002)
        for rank in ranks_of(job):  # as Open MPI's launcher and Slurm do
            with contextlib.suppress(ProcessLookupError):
                os.kill(rank, signal.SIGTERM)
        job.communicate(timeout=PATIENCE)
        self.assertNotEqual(job.returncode, 0)
        self.assertEqual(self.files(), [])

    def job_under_way(self, ranks=3):
        job = self.start(ranks, *RESUMABLE, "--checkpoint-every", 0)
        while not (self.folder / "work/strata.manifest").exists():
            self.assertIsNone(job.poll())
            time.sleep(0.002)
        return job

    def test_ctrl_c_ends_the_job_with_130(self):
        for ranks in (2, 3) * 3:  # a launcher loses exit codes only now and then
            job = self.job_under_way(ranks)
            job.send_signal(signal.SIGINT)
            _, errors = job.communicate(timeout=PATIENCE)
            self.assertEqual((job.returncode, errors), (130, ""))
            shutil.rmtree(self.folder / "work")

    def test_a_lost_rank_ends_the_job_and_other_ranks_resume_it(self):
        job = self.job_under_way()
        os.kill(ranks_of(job)[-1], signal.SIGKILL)
        output, _ = job.communicate(timeout=PATIENCE)
        self.assertNotEqual(job.returncode, 0)
        self.assertNotIn("depth,states", output)

        self.assertEqual(self.output(2, *RESUMABLE, "--stats", "stats.json"),
                         self.output("explore", "lrx:11", "--format", "csv"))
        self.assertGreater(self.json_in("stats.json")["layers"][0]["depth"], 0)
