"""Seeded puzzles of many shapes, with up to some tens of millions of states."""

import random
from pathlib import Path


def permutations(choose: random.Random) -> str:
    goal = choose.choice(["123456789a", "123456789ab", "12345678899", "1234555666677",
                          "123456666677777", "1111222233334444"])
    moves = []
    for _ in range(choose.randint(2, 5)):
        cycle = choose.sample(range(1, len(goal) + 1), choose.randint(2, len(goal)))
        moves += [cycle] * choose.choice([1, 1, 1, 2, 30])
    lines = [f'goal = "{" ".join(goal)}"', f"inverses = {choose.choice(['true', 'false'])}"]
    for number, cycle in enumerate(moves):
        lines += ["[[move]]", f'name = "M{number}"', f'cycles = "({" ".join(map(str, cycle))})"']
    return "\n".join(lines) + "\n"


def slides(choose: random.Random) -> str:
    goal = choose.choice(["123456789a.", "123456789..", "12345666677.", "aaaaaaaaaabbbbbbbbbbb.",
                          "aaaaaabbbbbbbbbbbbbbbbbb.", "aaaaaaaabbbbbbbbb..", "aaaaabbbbbcccc."])
    slots = range(1, len(goal) + 1)
    edges = {tuple(sorted((slot, slot % len(goal) + 1))) for slot in slots}
    edges |= {tuple(sorted(choose.sample(slots, 2))) for _ in range(choose.randint(1, len(goal)))}
    return f'goal = "{" ".join(goal)}"\nedges = {[list(edge) for edge in sorted(edges)]}\n'


def twisting(slots: int, twists: int, moves: list[list[int]]) -> str:
    """Each move turns the slots that it lists."""
    places = " ".join(map(str, range(1, slots + 1)))
    lines = [f"Set S {slots} {twists}", "Solved", "S", places, "End"]
    for number, turned in enumerate(moves):
        turns = " ".join("1" if slot in turned else "0" for slot in range(slots))
        lines += [f"Move M{number}x", "S", places, turns, "End"]
    return "\n".join(lines) + "\n"


def twists(choose: random.Random) -> str:
    slots, twists = choose.choice([(22, 2), (14, 3), (10, 4), (8, 7)])
    moves = range(choose.randint(slots - 4, slots + 2))
    return twisting(slots, twists,
                    [choose.sample(range(slots), choose.randint(1, 5)) for _ in moves])


def lights_out(side: int) -> str:
    cells = [divmod(cell, side) for cell in range(side * side)]
    return twisting(side * side, 2, [
        [slot for slot, (y, x) in enumerate(cells) if abs(y - row) + abs(x - column) <= 1]
        for row, column in cells])


def write_random_puzzle(seed: int, folder: Path) -> Path:
    shape = (permutations, slides, permutations, slides, permutations, twists)[seed % 6]
    path = folder / f"{shape.__name__}{seed}.{'tws' if shape is twists else 'toml'}"
    path.write_text(shape(random.Random(seed)))
    return path
