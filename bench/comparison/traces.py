"""Finds how much of a traced run could not be spread over more threads."""

import json
from collections import defaultdict
from pathlib import Path

# The kernel's copies, which are left out of both the serial time and the total.
COPYING = {"read", "write"}
# Only one thread at a time can do this, whatever the others are doing.
IN_ORDER = "stitch"


def serial_share(trace: Path) -> float:
    """Serial time over all working time. A moment is serial unless two threads are in tasks."""
    edges: list[tuple[float, float, int, str]] = []
    for event in json.loads(trace.read_text())["traceEvents"]:
        if event["ph"] != "X":
            continue
        begin, length = event["ts"], event["dur"]
        if event.get("cat") == "run":
            end = length
        elif length > 0:
            edges += [(begin, 1 / length, event["tid"], event["name"]),
                      (round(begin + length, 3), -1, event["tid"], "")]

    stacks: defaultdict[int, list[str]] = defaultdict(list)
    serial = total = now = 0.0
    for moment, _, thread, name in [*sorted(edges), (end, 0, 0, "the end")]:
        doing = [stack[-1] for stack in stacks.values() if stack]
        working = sum(task not in COPYING for task in doing) if doing else 1
        total += working * (moment - now)
        if IN_ORDER in doing or (working == 1 and len(doing) <= 1):
            serial += moment - now
        now = moment
        if name:
            stacks[thread].append(name)
        else:
            stacks[thread].pop()
    return serial / total
