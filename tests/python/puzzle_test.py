"""Answers, checked against a plain search and against the command."""

import itertools
import json
import pickle
import random
from xml.etree import ElementTree

import numpy
import pytest

import strata

LETTERS = 'goal = "b a a ."\nedges = [[1, 2], [2, 3], [3, 4], [4, 1]]'
BOARD = 'goal = "1 2 - / 3 . 4"\njumps = [[0, 1]]'
TWO_SETS = """Name two
Set A 3 2
Set B 2 1
Solved
A
1 2 3
B
1 2
End
Move M
A
2 3 1
1 0 0
B
2 1
End
"""


def as_text(puzzle, states):
    return [" ".join(puzzle.labels[code] for code in row) for row in states.tolist()]


def plain_paths(moves, goal):
    """The first shortest path of every state that can reach the goal."""
    paths = {tuple(goal): []}
    layer = dict(paths)
    while layer:
        found = {}
        for name, move in moves.items():
            for state, path in layer.items():
                before = tuple(state[move.index(slot)] for slot in range(len(goal)))
                if before not in paths:
                    found.setdefault(before, [name, *path])
        paths |= found
        layer = found
    return paths


@pytest.mark.parametrize("seed", range(12))
def test_random_permutations_agree_with_a_plain_search(seed):
    chance = random.Random(seed)
    slots = chance.randint(3, 6)
    moves = {name: chance.sample(range(slots), slots) for name in "ZAM"[:chance.randint(1, 3)]}
    goal = chance.choices([0, 3, 70], k=slots) if seed % 2 else list(range(slots))
    paths = plain_paths(moves, goal)
    puzzle = strata.permutations(moves, goal if seed % 2 else None)
    threads = 1 + seed % 3

    states = sorted(set(itertools.permutations(goal)))
    expected = [len(paths[state]) if state in paths else -1 for state in states]
    assert puzzle.distances(states, threads=threads).tolist() == expected
    layers = numpy.bincount([len(path) for path in paths.values()]).tolist()
    assert puzzle.explore() == strata.Census("permutations", len(paths), True, layers)
    for state in chance.choices(states, k=20):
        answer = puzzle.solve(state, threads=threads)
        assert (answer.distance, answer.moves) == (
            (len(paths[state]), paths[state]) if state in paths else (None, []))


@pytest.mark.parametrize("name", ["pancake:7", "burnt:4", "lx:6", "sliding:2x3", "msquare",
                                  LETTERS, TWO_SETS], ids=lambda name: name[:9])
def test_every_call_agrees_with_the_command(name, command, definition):
    if "\n" in name:
        name = definition(name, "two.tws" if name == TWO_SETS else "letters.toml")
    puzzle = strata.load(name)
    states = puzzle.generate(200, seed=5)
    cases = command("generate", name, "--cases", 200, "--seed", 5)
    assert states.dtype == numpy.int32
    assert as_text(puzzle, states) == [case.replace("| ", "") for case in cases]

    answers = [json.loads(line)
               for line in command("solve", name, "--format", "jsonl", text="\n".join(cases))]
    assert puzzle.distances(states).tolist() == [answer["distance"] for answer in answers]
    for row, case, answer in zip(states[:10], cases, answers):
        labels = [puzzle.labels[code] for code in row]
        expected = strata.Answer("solved", answer["distance"], answer["moves"])
        assert puzzle.solve(row) == puzzle.solve(case) == puzzle.solve(labels) == expected
    census = json.loads("".join(command("explore", name, "--format", "json")))
    assert puzzle.explore().layers == census["layers"]


def test_codes_are_numbers_where_they_can_be(definition):
    def labels(goal):
        return strata.permutations({"M": [1, 2, 0]}, goal).labels

    assert strata.load("pancake:3").labels == ["", "1", "2", "3"]
    assert strata.load("knights").labels == ["0", "1", "."]
    assert labels([3, ".", 0]) == ["0", "", "", "3", "."]
    assert labels("bab") == labels("b, a, b") == ["b", "a"]
    assert labels(["1", "01", "2"]) == ["1", "2", "01"]
    assert labels([1, 2, 10**12]) == ["1", "2", "1000000000000"]
    assert strata.load(definition(TWO_SETS, "two.tws")).labels == "1 1:1 2 2:1 3 3:1".split()

    board = strata.load(definition(BOARD))
    assert board.distances([[1, 2, 3, 0, 4], [1, 2, 3, 4, 0]]).tolist() == [0, 1]
    assert board.solve([1, 2, 3, 4, 0]) == board.solve("1 2 - 3 4 .")


def test_arrays_of_any_integer_and_layout_are_read():
    puzzle = strata.load("pancake:6")
    states = puzzle.generate(50)
    expected = puzzle.distances(states)
    assert expected.dtype == numpy.int32
    frozen = states.copy()
    frozen.flags.writeable = False
    unaligned = numpy.frombuffer(b"\0" + states.tobytes(), numpy.int32, offset=1).reshape(-1, 6)
    for variant in [*(states.astype(kind) for kind in [*"bBhHiIlLqQ", ">i4"]), states.tolist(),
                    numpy.asfortranarray(states), states.repeat(2, axis=1)[:, ::2], frozen,
                    unaligned]:
        assert puzzle.distances(variant).tolist() == expected.tolist()
    assert puzzle.distances([]).shape == puzzle.distances(puzzle.generate(0)).shape == (0,)


def test_a_long_array_keeps_its_order_and_names_its_first_fault():
    puzzle = strata.load("pancake:5")
    some = puzzle.generate(999)
    states = numpy.tile(some, (200, 1))
    assert (puzzle.distances(states) == numpy.tile(puzzle.distances(some), 200)).all()
    states[[130_000, 131_073], 2] = 6
    with pytest.raises(ValueError, match="row 130000: 6 is not the code .* column 2"):
        puzzle.distances(states)


def test_cases_without_a_distance():
    puzzle = strata.load("sliding:2x2")
    states = [[1, 2, 3, 0], [2, 1, 3, 0], [1, 1, 3, 0], [0, 2, 1, 3]]
    assert puzzle.distances(states).tolist() == [0, -1, -1, 2]
    assert puzzle.distances(states, max_depth=1).tolist() == [0, -2, -2, -2]
    assert puzzle.solve(states[1]) == strata.Answer("unreachable", None, [])
    assert puzzle.solve(states[3], max_depth=1) == strata.Answer("beyond-limit", None, [])
    assert puzzle.solve(states[3]).distance == 2
    assert puzzle.explore(max_depth=1) == strata.Census("sliding:2x2", 3, False, [1, 2])


def test_load_takes_the_flags():
    assert strata.load("cube222", metric="quarter", moves=["U", "R"]).moves == "U U' R R'".split()
    assert strata.load("lrx:5", moves="L,X").moves == ["L", "X"]
    assert strata.load("pancake:3", zero_based=True).goal == "0 1 2"
    for goal in ["0000111", list("0000111"), [0] * 4 + [1] * 3, numpy.arange(7) // 4]:
        assert strata.load("lrx:7", goal=goal).explore().states == 35
    for goals in [["123", "321"], [[1, 2, 3], [3, 2, 1]], numpy.array([[1, 2, 3], [3, 2, 1]])]:
        assert strata.load("pancake:3", goal=goals).distances([[3, 2, 1], [2, 3, 1]]).tolist() == [
            0, 1]
    assert strata.load("pancake:3", goal=[1, "?", "?"]).solve("1 3 2").distance == 0
    assert strata.load("burnt:3", goal=["?:1"] * 3).solve("1 2 3").distance == 1
    assert strata.load("burnt:3", goal="1:? 2:? 3:?").solve("-2 -1 -3").distance == 1
    assert strata.load("burnt:2", goal=numpy.array([3, 0])).goal == "2:1 1"


def test_a_note_about_a_file_is_a_warning(definition):
    with pytest.warns(UserWarning, match="no hole"):
        strata.load(definition('goal = "1 2"\nedges = [[1, 2]]'))


def test_generate_draws_by_depth():
    puzzle = strata.load("pancake:6")
    assert set(puzzle.distances(puzzle.generate(20, depth=4))) == {4}
    assert numpy.bincount(puzzle.distances(puzzle.generate(30, depth=range(2, 5)))).tolist() == [
        0, 0, 10, 10, 10]
    assert len(numpy.unique(puzzle.generate(720, distinct=True), axis=0)) == 720
    assert (puzzle.generate(9, seed=1) != puzzle.generate(9, seed=2)).any()


@pytest.mark.parametrize("call, cause", [
    (lambda p: strata.load("pancakes"), "pancakes"),
    (lambda p: strata.load("missing.toml"), "missing.toml"),
    (lambda p: strata.load("cube222", metric="third"), "metric: expected"),
    (lambda p: strata.load("lrx:4", moves=["Q"]), "Q"),
    (lambda p: strata.load("lrx:4", moves=[]), "moves: expected"),
    (lambda p: strata.load("lrx:4", goal=[1, 2]), "expected 4 labels"),
    (lambda p: strata.permutations({}), "no moves"),
    (lambda p: strata.permutations([[1, 0]]), "expected a dict"),
    (lambda p: strata.permutations({"A": []}), "no slots"),
    (lambda p: strata.permutations({"A": [1, 2]}), "'A' lists slot 2, but slots count from 0"),
    (lambda p: strata.permutations({"A": [1, 1]}), "slot 1 twice"),
    (lambda p: strata.permutations({"A": [1, 0], "B": [0]}), "'B' lists 1 slots"),
    (lambda p: strata.permutations({"A": [0.5, 0]}), "expected integers"),
    (lambda p: strata.permutations({"": [1, 0]}), "empty"),
    (lambda p: strata.permutations({1: [1, 0], "1": [1, 0]}), "two moves"),
    (lambda p: strata.permutations({"A": range(20_000)}), "too many slots"),
    (lambda p: strata.permutations({"A": [1, 0]}, ["a b", "c"]), "separates"),
    (lambda p: strata.permutations({"A": [1, 0]}, [-1, 1]), "negative"),
    (lambda p: p.solve("1 2"), "expected 3 labels"),
    (lambda p: p.solve("1 2 3\n3 2 1"), "one case"),
    (lambda p: p.solve([1, 2]), "expected 3 codes"),
    (lambda p: p.solve([1, 2, 2**70]), "expected integers"),
    (lambda p: p.distances([1, 2, 3]), r"shape \(n, 3\)"),
    (lambda p: p.distances([[1.0, 2, 3]]), "expected integers"),
    (lambda p: p.distances([[1, 2, 0]]), "row 0: 0 is not"),
    (lambda p: p.distances([[1, 2, -1]]), "-1 is not"),
    (lambda p: p.distances([[1, 2, 2**32 + 3]]), "4294967299 is not"),
    (lambda p: p.explore(threads=0), "threads: expected"),
    (lambda p: p.explore(memory="lots"), "memory: expected"),
    (lambda p: p.solve("1 2 3", method="best"), "method: expected"),
    (lambda p: p.solve("1 2 3", max_depth=-1), "max_depth: expected"),
    (lambda p: p.generate(-1), "count: expected"),
    (lambda p: p.generate(1, depth=9), "deepest layer is 3"),
    (lambda p: p.generate(1, depth=range(0, 4, 2)), "depth: expected"),
    (lambda p: p.generate(7, distinct=True), "6"),
])
def test_bad_input_is_a_value_error_that_spoils_nothing(call, cause):
    puzzle = strata.load("pancake:3")
    with pytest.raises(ValueError, match=cause):
        call(puzzle)
    assert puzzle.solve([2, 1, 3]).moves == ["F2"]


def test_a_search_that_does_not_fit_is_a_memory_error():
    puzzle = strata.load("lrx:30")
    far = numpy.arange(30, 0, -1)
    for call in [puzzle.explore, lambda **limits: puzzle.solve(far, **limits),
                 lambda **limits: puzzle.distances([far], **limits)]:
        with pytest.raises(MemoryError):
            call(memory="16M", method="hashed")
    assert puzzle.solve(puzzle.goal, memory="16M", method="hashed").distance == 0


def test_short_paths_have_bounds_and_no_distance():
    rings = strata.load("lrx:16")
    far = rings.generate(1)
    answer = rings.solve(far[0], effort=0.01)
    assert (answer.status, answer.distance) == ("bounded", None)
    assert 0 < answer.at_least < answer.at_most == len(answer.moves)
    assert repr(answer).endswith(f"at_least={answer.at_least}, at_most={answer.at_most})")
    with pytest.raises(TypeError, match="short"):
        rings.distances(far, short=True)

    stacks = strata.load("pancake:4")
    assert stacks.solve("2314", short=True) == strata.Answer("solved", 2, ["F2", "F3"], 2, 2)
    assert stacks.solve("2314", within=1) == strata.Answer("beyond-limit", None, [])
    assert stacks.solve("2134", within=0).status == "beyond-limit"
    assert stacks.solve("2314", short=False) == strata.Answer("solved", 2, ["F2", "F3"])
    for keywords in ({"effort": 0}, {"within": -1}, {"short": True, "max_depth": 3}):
        with pytest.raises(ValueError):
            stacks.solve("2314", **keywords)


def test_deep_cases_take_a_time_limit_and_a_cache(tmp_path):
    stacks = strata.load("pancake:100")
    far = stacks.generate(1)
    answer = stacks.solve(far[0], time_limit=0.01)
    assert (answer.status, answer.distance) == ("timed-out", None) and answer.at_least > 80
    assert repr(answer).endswith(f"at_least={answer.at_least})")
    assert stacks.distances(far, time_limit=0.01).tolist() == [-3]

    tiles = strata.load("sliding:3x3")
    states = tiles.generate(20)
    done = []
    deep = tiles.distances(states, method="ida", cache=tmp_path, progress=done.append)
    assert (deep == tiles.distances(states)).all() and sum(done) == 20
    assert list(tmp_path.iterdir())


def test_a_cache_that_cannot_be_written_is_a_warning(tmp_path):
    (tmp_path / "file").touch()
    tiles = strata.load("sliding:3x3")
    states = tiles.generate(20)
    with pytest.warns(RuntimeWarning, match="a table cannot be kept in .*file") as caught:
        deep = tiles.distances(states, method="ida", cache=tmp_path / "file" / "cache")
    assert caught[0].filename == __file__
    assert (deep == tiles.distances(states)).all()


def test_results_show_themselves_and_can_be_pickled(definition):
    puzzle = strata.load(definition('name = "<a&b>"\n' + LETTERS))
    assert repr(puzzle) == "<strata.Puzzle '<a&b>': 4 slots, 8 moves>"
    census = puzzle.explore()
    assert "<a&b>" in "".join(ElementTree.fromstring(census._repr_svg_()).itertext())
    own = strata.permutations({"X": [1, 0]})
    copy, own_copy, census_copy = pickle.loads(pickle.dumps([puzzle, own, census]))
    assert copy.explore() == census_copy
    assert own_copy.solve([1, 0]).moves == ["X"]


def test_block_puzzles_are_solved_from_text_alone():
    rush = strata.load("rushhour", metric="step")
    assert rush.solve("." * 12 + "AA" + "." * 22).distance == 4
    for call in [lambda: rush.generate(1), lambda: rush.distances([[0] * 36])]:
        with pytest.raises(ValueError, match="not for block puzzles"):
            call()


def test_a_list_of_cases_is_no_case():
    cube, stacks, board = map(strata.load, ["cube222", "pancake:3", "sliding:2x3"])
    for puzzle, cases in [(cube, ["R U", "F R"]), (strata.load("lrx:5"), ["LX", "R"]),
                          (cube, ("R", "U F")),
                          (stacks, ["213", "321"]), (stacks, [[2, 1, 3], [3, 2, 1]]),
                          (stacks, stacks.generate(2)), (stacks, list(stacks.generate(2)))]:
        with pytest.raises(ValueError, match="solve takes only one.*distances"):
            puzzle.solve(cases)
    assert cube.solve(["R", "U"]).moves == ["U'", "R'"]
    for rows in [[[1, 2, 3], [4, 0, 5]], ["123", "4.5"], numpy.array([[1, 2, 3], [4, 0, 5]])]:
        assert board.solve(rows).moves == ["r"]


def test_a_list_that_could_be_labels_or_codes_is_refused():
    burnt, cube = strata.load("burnt:3"), strata.load("cube222")
    row = cube.generate(1)[0]
    for call in [lambda: burnt.solve([1, 2, 3]), lambda: burnt.distances([[1, 2, 3]]),
                 lambda: burnt.distances([[0, 2, 4], (3, 2, 1)]), lambda: cube.solve(row.tolist()),
                 lambda: strata.load("burnt:3", goal=[0, 2, 4])]:
        with pytest.raises(ValueError, match=r"labels or codes.*numpy\.array"):
            call()
    assert burnt.solve([-2, -1, 3]).moves == ["F2"]
    assert burnt.distances([[3, 1, 4]]).tolist() == [1]
    assert burnt.distances(numpy.array([[1, 2, 3]])).tolist() == [-1]


def test_a_pickled_puzzle_does_not_depend_on_the_working_directory(definition, monkeypatch):
    path = definition('goal = "1 2"\n[[move]]\nname = "X"\ncycles = "(1 2)"\n')
    monkeypatch.chdir(path.parent)
    puzzle = strata.load(path.name)
    monkeypatch.chdir("/")
    assert pickle.loads(pickle.dumps(puzzle)).solve("2 1").moves == ["X"]


def test_measures_and_tables(tmp_path):
    for cached in (False, True):
        puzzle = strata.load("sliding:3x3")
        answer = puzzle.solve("8672543.1", method="ida", measure=True, cache=tmp_path)
        assert 21 <= answer.bound <= answer.distance == 31 <= answer.nodes
        assert f"nodes={answer.nodes}, seconds=" in repr(answer)
        assert {table.cached for table in puzzle.tables} == {cached}
        assert len(puzzle.tables) == len(list(tmp_path.iterdir()))
    assert (puzzle.solve("8672543.1").nodes, puzzle.tables) == (None, [])


def test_paths_are_counted_and_listed_with_slack():
    puzzle = strata.load("pancake:4")
    texts = ["3124", "1234", "4321"]
    answers = puzzle.solve_all(texts, count=True, all=100, slack=5)
    assert answers == puzzle.solve_all(puzzle.encode(texts), count=True, all=100, slack=5)
    assert [answer.solutions for answer in answers] == [len(answer.paths) for answer in answers]
    assert {len(path) for path in answers[0].paths} == {2, 4, 5, 6, 7}
    assert puzzle.solve("3124", count=True).solutions == 1
    assert puzzle.solve("3124").solutions is None
    with pytest.raises(ValueError, match="slack"):
        puzzle.solve("3124", slack=1)
