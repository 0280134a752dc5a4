#!/usr/bin/env python3
"""Measures the figures of docs/performance.md, and writes them as tables and a chart."""

import argparse
import sys
import tempfile
from pathlib import Path

from comparison import contests
from comparison.forms import forms
from comparison.report import chart, table
from comparison.serial import serial, serial_long
from comparison.short import short
from comparison.sweep import sweep
from comparison.timing import Contest, Disagreement, Entrant, hold
from comparison.twisty import twisty, twisty_long

GROUPS = {"forms": forms, "short": short, "sweep": sweep, "twisty": twisty, **contests.GROUPS,
          "twisty-long": twisty_long}
# These print a table of their own, and run only when they are named.
SHARES = {"serial": serial, "serial-long": serial_long}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with strata and strata_plain")
    parser.add_argument("--twsearch", type=Path, help="twsearch's binary, within its checkout")
    parser.add_argument("--twophase", type=Path, help="rob-twophase's binary")
    parser.add_argument("--vcube", type=Path, help="vc-optimal; its table is kept beside it")
    parser.add_argument("--public", type=Path, metavar="DIR",
                        help="published cases, as NAME.txt and NAME.lengths")
    parser.add_argument("--before", type=Path, metavar="STRATA",
                        help="an older strata, to time in place of every other rival")
    parser.add_argument("--only", nargs="+", choices=[*GROUPS, *SHARES], metavar="GROUP",
                        default=list(GROUPS)[:list(GROUPS).index("huge")],
                        help=f"of {', '.join([*GROUPS, *SHARES])}; by default those before huge")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--runs", type=int, default=21, help="fewer are made of slow commands")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    parser.add_argument("--scratch", type=Path, help="where to put inputs and work folders")
    return parser.parse_args()


def beside(older: Path | None, contest: Contest) -> Contest:
    if not older or contest.is_over:
        return contest
    ours = contest.entrants[0]
    return Contest(contest.name, [ours, Entrant("before", [older, *ours.command[1:]], ours.answer)])


def main() -> int:
    arguments = parse_arguments()
    results: list[Contest] = []
    with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
        setup = contests.Setup(arguments.build, arguments.twsearch, arguments.threads,
                               Path(scratch), arguments.public, arguments.twophase,
                               arguments.vcube)
        for name in arguments.only:
            if name in SHARES:
                print(f"## {name}\n\n{SHARES[name](setup)}", flush=True)
                continue
            try:
                group = [hold(beside(arguments.before, each), arguments.runs, setup.scratch)
                         for each in GROUPS[name](setup)]
            except Disagreement as error:
                print(error, file=sys.stderr)
                return 1
            print(f"## {name}\n\n{table(group)}", flush=True)
            results += group
    if arguments.chart:
        arguments.chart.write_text(chart(results, arguments.threads))
    return 0


if __name__ == "__main__":
    sys.exit(main())
