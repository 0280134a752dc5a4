"""Seeded puzzles of many shapes, with up to a few million states, as TOML."""

import random


def permutations(choose: random.Random) -> str:
    goal = choose.choice(["123456789", "123456789a", "123456789", "1234567788", "123455566667",
                          "12345666667777"])
    moves = []
    for _ in range(choose.randint(2, 5)):
        cycle = choose.sample(range(1, len(goal) + 1), choose.randint(2, len(goal)))
        moves += [cycle] * choose.choice([1, 1, 1, 2, 8])
    lines = [f'goal = "{" ".join(goal)}"', f"inverses = {choose.choice(['true', 'false'])}"]
    for number, cycle in enumerate(moves):
        lines += ["[[move]]", f'name = "M{number}"', f'cycles = "({" ".join(map(str, cycle))})"']
    return "\n".join(lines) + "\n"


def slides(choose: random.Random) -> str:
    goal = choose.choice(["12345678.", "123456789.", "1234567..", "12345678..", "1234566667.",
                          "aaaaaaaabbbbbbbb.", "aaaaaaaaabbbbbbbbb.", "aaaaaaabbbbbbb.."])
    slots = range(1, len(goal) + 1)
    edges = {tuple(sorted((slot, slot % len(goal) + 1))) for slot in slots}
    edges |= {tuple(sorted(choose.sample(slots, 2))) for _ in range(choose.randint(1, len(goal)))}
    return f'goal = "{" ".join(goal)}"\nedges = {[list(edge) for edge in sorted(edges)]}\n'


def random_puzzle(seed: int) -> str:
    return (slides if seed % 3 == 2 else permutations)(random.Random(seed))
