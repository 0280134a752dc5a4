"""Runs the binary that $STRATA names, in an empty folder for each test."""

import json
import os
import random
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

STRATA = Path(os.environ["STRATA"]).resolve()
STRATA_MPI = STRATA.with_name("strata-mpi")
ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120

# Stacks of 250 pancakes: one flip from the goal, and out of any search's reach.
EASY = " ".join(map(str, [2, 1, *range(3, 251)])) + "\n"
HARD = " ".join(map(str, random.Random(1).sample(range(1, 251), 250))) + "\n"

# A shell starts a background job with Ctrl-C ignored, and the command would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def is_mpich(launcher):
    return "HYDRA" in subprocess.run([launcher, "--version"], capture_output=True, text=True).stdout


def on_ranks(launcher, ranks, args, launcher_flags=()):
    """The command that runs strata-mpi under MPICH, on loopback only."""
    return ["env", "UCX_TLS=self,sm", launcher, "-launcher", "fork", "-hosts", "127.0.0.1",
            "-iface", "lo", *launcher_flags, "-n", str(ranks), STRATA_MPI, *map(str, args)]


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, *args):
        return [STRATA, *map(str, args)]

    def start(self, *args, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            self.command(*args), cwd=self.folder, encoding="utf-8", **(pipes | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        watchdog = threading.Timer(PATIENCE, process.kill)  # for tests that read without a timeout
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return process

    def outcome(self, *args, cases="", **options):
        """The exit code, standard output and standard error."""
        process = self.start(*args, **options)
        output, errors = process.communicate(cases, timeout=PATIENCE)
        return process.returncode, output, errors

    def output(self, *args, **options):
        code, output, errors = self.outcome(*args, **options)
        self.assertEqual((code, errors), (0, ""))
        return output

    def assert_refused(self, code, mention, *args, **options):
        with self.subTest(args=args):
            actual_code, output, errors = self.outcome(*args, **options)
            self.assertEqual((actual_code, output or ""), (code, ""), errors)
            self.assertIn(mention, errors)

    def written(self, name, text):
        path = self.folder / name
        path.write_text(text)
        return path

    def json_in(self, name):
        return json.loads((self.folder / name).read_text())

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
