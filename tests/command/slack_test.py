"""`--slack`, where a definition or a deep case takes the whole command."""

import json

from harness import CommandTest


def block_moves(board, width):
    """Each step of one square by a block, with its name and the board after it, in move order."""
    def name(square):
        return f"{'abc'[square % width]}{len(board) // width - square // width}"

    for block in sorted(set(board) - {"."}, key=board.index):
        squares = [at for at, letter in enumerate(board) if letter == block]
        for step in (-width, -1, 1, width):
            if all(0 <= at + step < len(board) and board[at + step] in (block, ".")
                   and (abs(step) == width or (at + step) // width == at // width)
                   for at in squares):
                after = "".join(block if at - step in squares else letter.replace(block, ".")
                                for at, letter in enumerate(board))
                yield f"{name(squares[0])}-{name(squares[0] + step)}", after


def plain_paths(moves, is_goal, states, length):
    """Those of just this length that go on from the last of the states."""
    for back in range(1, min(4, len(states))):
        near = {states[-1 - back]}
        for _ in range(back - 1):
            near |= {after for state in near for _, after in moves(state)}
        if states[-1] in near:
            return []
    if is_goal(states[-1]) or length == 0:
        return [[]] if is_goal(states[-1]) and length == 0 else []
    return [[name, *rest] for name, after in moves(states[-1])
            for rest in plain_paths(moves, is_goal, [*states, after], length - 1)]


def flips(stack):
    return [(f"F{k}", stack[:k][::-1] + stack[k:]) for k in range(2, len(stack) + 1)]


class Slack(CommandTest):
    def listed(self, case, slack, *args):
        answer = json.loads(self.output("solve", *args, "--slack", slack, "--all", 100000,
                                        "--count", "--format", "jsonl", cases=case))
        self.assertEqual(answer["solutions"], str(len(answer["paths"])))
        self.assertEqual(answer["moves"], answer["paths"][0])
        return answer["paths"]

    def assert_plain(self, paths, slack, moves, is_goal, start):
        self.assertGreater(len(paths[-1]), len(paths[0]))
        self.assertEqual(paths, [path for length in range(len(paths[0]) + slack + 1)
                                 for path in plain_paths(moves, is_goal, [start], length)])

    def test_blocks(self):
        puzzle = self.written("own.toml", 'blocks = "free"\ngoal = "???/???/?AA"\n')
        self.assert_plain(self.listed("AA./.B./...\n", 2, puzzle, "--metric", "step"), 2,
                          lambda board: block_moves(board, 3),
                          lambda board: board.endswith("AA"), "AA..B....")

    def test_an_end_with_wildcards(self):
        self.assert_plain(self.listed("31524 -> 5 ? ? ? 1\n", 3, "pancake:5"), 3, flips,
                          lambda stack: stack[0] + stack[-1] == "51", "31524")

    def test_a_cube_has_the_next_best_solutions_of_sune(self):
        sune = "R U R' U R U2 R'\n"
        paths = self.listed(sune, 2, "cube333")
        self.assertEqual(paths, self.listed(sune, 2, "cube333", "--method", "ida"))
        self.assertEqual(paths[0], "R U2 R' U' R U' R'".split())
        answers = "".join(f"{len(path)} {' '.join(path)}\n" for path in paths)
        faults = self.outcome("check", "cube333", self.written("cases", sune * len(paths)), "-",
                              cases=answers)[1].splitlines()
        self.assertEqual(len(faults), len(paths) - 1)
        self.assertTrue(all("too long" in fault for fault in faults), faults)

    def test_a_full_list_ends_the_search_and_time_ends_a_count(self):
        solve = ("solve", "pancake:40", "--slack", 30, "--format", "jsonl")
        case = " ".join(map(str, [3, 1, 2, *range(4, 41)]))
        self.assertEqual(json.loads(self.output(*solve, "--all", 1, cases=case))["paths"],
                         [["F3", "F2"]])
        self.assertEqual(self.outcome(*solve, "--count", "--time-limit", 0.05, cases=case)[:2],
                         (3, '{"case":1,"status":"timed-out","at_least":2}\n'))

    def test_it_needs_paths_to_widen(self):
        self.assert_refused(2, "--slack needs --all or --count", "solve", "pancake:4", "--slack", 1)
