"""Every verb and flag on every kind of puzzle gives the right value, or says why it cannot."""

import json
import os
import re
import unittest

from harness import CommandTest, is_mpich, on_ranks
from kinds import KINDS

LAUNCHER = os.environ.get("MPIEXEC")
METHODS = ("hashed", "ranked", "tiled", "ida")


class Trial:
    """One kind's files, and a table for each verb: its arguments, and a test of its output."""

    def __init__(self, test, kind):
        self.test, self.kind = test, kind
        ends = (kind.goal, kind.case) if kind.name == "targets" else (kind.case, kind.goal)
        for name, text in {"case": kind.case, "named": f'a,"{kind.case}"', "answer": kind.answer,
                           "csv": f'n,state\n1,"{kind.case}"', "pair": "\n".join(ends)}.items():
            test.written(name, text + "\n")

    def file(self, name):
        return (self.test.folder / name).read_text()

    def solved(self, cases, *flags):
        return self.test.output("solve", *self.kind.puzzle, "-q", "--no-moves", *flags,
                                cases=cases).split()

    def is_shortest(self, answer):
        faults = self.test.output("check", *self.kind.puzzle, "-q", "case", "-", cases=answer)
        return answer.startswith(f"{self.kind.distance} ") and not faults

    def explore(self):
        kind = self.kind

        def counts(text):
            return json.loads(text)["states"] == kind.states

        for flags in ((), ("--save", "table"), ("--workdir", "work", "--checkpoint-every", 0),
                      ("--from", kind.case if kind.start else kind.goal),
                      *(("--method", method) for method in METHODS[:-1])):
            yield (*kind.start, "--format", "json", *flags), counts
        yield (*kind.start, "--format", "csv", "--max-depth", 1), lambda text: text.count("\n") == 3
        yield ((*kind.start, "--format", "json", "--antipodes", 1),
               lambda text: len(json.loads(text)["antipodes"]) == 1)
        yield (*kind.start, "--plot", "plot"), lambda _: "</svg>" in self.file("plot")
        yield (*kind.start, "--dry-run"), lambda text: "method" in text

    def solve(self):
        kind = self.kind
        answer, moves = kind.answer, kind.path.split()
        for flags in ((), ("--threads", 3), ("--memory", "256M"), ("--time-limit", 100),
                      ("--cache", "cache"), ("--table", "table"), ("--metric", "quarter"),
                      ("--metric", "slide"), ("--max-depth", kind.distance),
                      *(("--method", method) for method in METHODS)):
            yield ("case", *flags), answer
        if kind.name != "two colours":
            yield ("case", "--moves", ",".join(sorted(set(moves)))), answer
        yield ("case", "--max-depth", kind.distance - 1), f">{kind.distance - 1}\n"
        for flags in (("--short",), ("--effort", 0.1), ("--within", kind.distance)):
            yield ("case", *flags), self.is_shortest
        yield ("case", "--within", kind.distance - 1), f">{kind.distance - 1}\n"
        yield ("case", "--no-moves"), f"{kind.distance}\n"
        yield (("case", "--measure", "--format", "jsonl"),
               lambda text: json.loads(text)["bound"] <= json.loads(text)["distance"])
        yield ("case", "--count"), f"{answer[:-1]} ({kind.paths} shortest)\n"
        yield (("case", "--format", "csv"),
               f"case,status,distance,moves\n1,solved,{kind.distance},{kind.path}\n")
        yield (("case", "--format", "jsonl", "--all", 9),
               lambda text: (paths := json.loads(text)["paths"])[0] == moves
               and len(paths) == kind.paths)
        yield (("case", "--format", "jsonl", "--all", 999, "--count", "--slack", 2),
               lambda text: (paths := json.loads(text)["paths"])[0] == moves
               and json.loads(text)["solutions"] == str(len(paths))
               and sum(len(path) == kind.distance for path in paths) == kind.paths)
        yield ("named", "--ids"), "a: " + answer
        yield ("csv", "--columns", "state"), answer
        yield ("pair", "--pairs"), answer
        yield ("case", "--output", "out"), lambda _: self.file("out") == answer
        yield ("case", "--output-dir", "outs"), lambda _: self.file("outs/case.out") == answer
        yield (("case", "--stats", "stats", "--trace", "trace"),
               lambda _: json.loads(self.file("stats")) and json.loads(self.file("trace")))
        if "--goal" not in kind.puzzle:
            yield ("case", "--goal", kind.goal), answer
            lowered = re.sub(r"\d", lambda digit: str(int(digit[0]) - 1), kind.case)
            self.test.written("lowered", lowered)
            yield ("lowered", "--zero-based"), answer
        yield ("case", "--judge", "uva10422" if kind.name != "two colours" else "usaco"), None

    def check(self):
        for cases, *flags in (("case",), ("named", "--ids"), ("csv", "--columns", 2),
                              ("pair", "--pairs"), *(("case", "--method", m) for m in METHODS)):
            yield (cases, "answer", *flags), ""
        self.test.written("bare", self.kind.path)
        row = "case,verdict,length,shortest\n1,{},{},{}\n".format
        distance = self.kind.distance
        yield ("case", "bare", "--format", "csv"), row("shortest", distance, distance)
        yield ("case", "bare", "--format", "csv", "--any-length"), row("reaches", distance, "")

    def shorten(self):
        yield ("case", "answer", "--effort", 0.1), self.is_shortest
        yield ("named", "answer", "--ids", "--no-moves"), f"a: {self.kind.distance}\n"
        yield ("pair", "answer", "--pairs", "--no-moves"), f"{self.kind.distance}\n"

    def show(self):
        kind = self.kind
        yield (kind.case, "--short"), lambda text: text.startswith(f"{kind.distance} move")
        yield ((kind.case, "--svg", "steps"),
               lambda text: f": {kind.path}\n" in text and "</svg>" in self.file("steps"))

    def generate(self):
        yield ("--cases", 3, "--seed", 5), lambda text: all(map(str.isdigit, self.solved(text)))
        yield ("--cases", 3, "--depth", 1), lambda text: self.solved(text) == ["1"] * 3
        yield ("--cases", 3, "--depth", 1, "--pairs"), lambda text: self.solved(text) == ["1"] * 3
        yield ("--cases", 3, "--walk", 1), lambda text: self.solved(text) == ["1"] * 3
        yield ("--cases", 4, "--distinct"), lambda text: len(set(text.splitlines())) == 4
        yield ("--cases", 1, "--unsolvable", 1), lambda text: self.solved(text) == ["unreachable"]

    def profile(self):
        once = ("--sweep", 1, "--runs", 1, "--format", "json")
        yield (*self.kind.start, *once, "--pin"), lambda text: str(self.kind.states) in text
        yield (("case", *once, "--count", "--report", "report"), lambda text: (
            self.test.written("before", text) and "</html>" in self.file("report")))
        yield ("case", *once, "--count", "--baseline", "before", "--tolerance", 1e6), json.loads


class EveryKind(CommandTest):
    VERBS = ("explore", "solve", "check", "shorten", "show", "generate", "profile")

    def run_row(self, kind, verb, args, expected):
        code, output, errors = self.outcome(verb, *kind.puzzle, "--quiet", *args)
        if expected is None or {verb, *args} & set(kind.refused.split()):
            self.assertEqual((code, output), (2, ""))
            self.assertRegex(errors, r"^strata: .*(\bfor\b|does not fit|has a solution).*\n$")
        elif callable(expected):
            self.assertEqual((code, errors if verb != "profile" else ""), (0, ""), errors)
            self.assertTrue(expected(output), output)
        else:
            self.assertEqual((code, output, errors), (0, expected, ""))

    def test_every_verb_and_flag(self):
        used = {"--help", "--quiet"}
        for kind in KINDS:
            self.setUp()
            trial = Trial(self, kind)
            for verb in self.VERBS:
                for args, expected in getattr(trial, verb)():
                    used.update(args)
                    with self.subTest(kind=kind.name, verb=verb, args=args):
                        self.run_row(kind, verb, args, expected)
            if "--save" not in kind.refused:
                self.assertEqual(self.output("table", "verify", "table"), "table: ok\n")
                self.assertIn(f"{kind.states:,}", self.output("table", "info", "table"))
        helps = "".join(self.output(verb, "--help") for verb in self.VERBS)
        self.assertEqual(set(re.findall(r"--[a-z-]+", helps)) - used, set())


@unittest.skipUnless(LAUNCHER and is_mpich(LAUNCHER), "the launcher's flags are MPICH's")
class EveryKindOnRanks(CommandTest):
    def command(self, *args):
        return on_ranks(LAUNCHER, 2, args)

    def test_solve_and_explore(self):
        for kind in KINDS:
            with self.subTest(kind=kind.name):
                self.written("cases", f"{kind.case}\n" * 5)
                self.assertEqual(self.output("solve", *kind.puzzle, "cases", "--count", "-q"),
                                 f"{kind.answer[:-1]} ({kind.paths} shortest)\n" * 5)
                explore = ("explore", *kind.puzzle, *kind.start, "--format", "json", "-q")
                if "tiled" in kind.refused:
                    self.assert_refused(2, "needs the tiled method", *explore)
                else:
                    self.assertEqual(json.loads(self.output(*explore))["states"], kind.states)
