"""The array calls, checked against each other and against the command."""

import numpy
import pytest

import strata

PUZZLES = [("pancake:6", {}), ("burnt:4", {}), ("lx:6", {}), ("sliding:2x3", {}),
           ("reversals:6", {}), ("sliding:2x3", {"goal": "1 2 ? ? ? ?"})]


@pytest.mark.parametrize("name, keywords", PUZZLES)
def test_the_calls_agree_with_each_other(name, keywords):
    puzzle = strata.load(name, **keywords)
    states = puzzle.generate(60, seed=2)
    distances, paths = puzzle.distances(states), puzzle.paths(states)
    assert paths.dtype == numpy.int32 and paths.shape == (60, distances.max())
    assert ((paths >= 0).sum(axis=1) == distances).all()
    ends = states
    for moves in paths.T:
        ends = puzzle.apply(ends, moves)
    assert not puzzle.distances(ends).any()

    neighbours = puzzle.neighbours(states)
    assert neighbours.shape == (60, len(puzzle.moves), states.shape[1])
    assert (neighbours[:, 1] == puzzle.apply(states, 1)).all()
    legal = neighbours[:, :, 0] >= 0
    assert (neighbours[~legal] == -1).all()
    closer = numpy.zeros_like(legal)
    closer[legal] = puzzle.distances(neighbours[legal]) < distances[legal.nonzero()[0]]
    optimal = puzzle.optimal_moves(states)
    assert optimal.dtype == bool and (optimal == closer).all()

    bounds = puzzle.lower_bounds(states, tables="4K")
    assert (bounds <= distances).all() and ((bounds > 0) == (distances > 0)).all()
    texts = puzzle.decode(states)
    assert (puzzle.encode(texts) == states).all()
    answers = puzzle.solve_all(states)
    assert answers == puzzle.solve_all(iter(texts))
    assert [answer.moves for answer in answers] == [
        [puzzle.moves[move] for move in path if move >= 0] for path in paths]


def test_a_long_array_keeps_its_order():
    puzzle = strata.load("pancake:5")
    some = puzzle.generate(333)
    states = numpy.tile(some, (120, 1))
    for call in [puzzle.paths, puzzle.optimal_moves, puzzle.lower_bounds]:
        done = []
        found = call(states, threads=1, progress=done.append)
        assert (found == numpy.concatenate([call(some)] * 120)).all() and sum(done) == len(states)
    assert (puzzle.encode(puzzle.decode(states[:3000])) == states[:3000]).all()


def test_paths_are_as_wide_as_the_longest_wherever_it_lies():
    puzzle = strata.load("pancake:4")
    for near in ["1234", "2134"]:
        for last in [True, False]:
            states = puzzle.encode([near] * 5000 + ["2314"])
            paths = puzzle.paths(states if last else states[::-1], threads=1)
            assert (paths if last else paths[::-1]).tolist() == [
                [0 if near == "2134" else -1, -1]] * 5000 + [[0, 1]]


def test_deep_cases_have_paths_and_optimal_moves():
    cube = strata.load("cube333")
    states = cube.encode(["U D F2 R' L B", "R U"])
    assert [[cube.moves[move] for move in path if move >= 0] for path in cube.paths(states)] == [
        ["B'", "R", "L'", "F2", "U'", "D'"], ["U'", "R'"]]
    assert cube.optimal_moves(cube.encode(["F B' R2 U D"])).nonzero()[1].tolist() == [2, 5]

    genes = strata.load("reversals:16")
    states = genes.generate(3)
    distances = genes.distances(states)
    after = genes.distances(genes.neighbours(states[:1])[0])
    assert (genes.optimal_moves(states)[0] == (after < distances[0])).all()
    assert (distances - genes.lower_bounds(states)).max() <= 1


def test_rows_without_a_path():
    tiles = strata.load("sliding:2x2")
    states = tiles.encode(["1 2 3 .", "2 1 3 .", "1 2 . 3", ". 2 1 3"])
    assert (tiles.paths(states, max_depth=1) >= 0).tolist() == [[False], [False], [True], [False]]
    assert tiles.optimal_moves(states).sum(axis=1).tolist() == [0, 0, 1, 1]
    assert tiles.lower_bounds(states).tolist() == [0, -1, 1, 2]
    assert tiles.lower_bounds([[1, 1, 3, 0]]).tolist() == [-1]
    assert tiles.paths(states[:2]).shape == (2, 0)

    stacks = strata.load("pancake:100")
    far = stacks.generate(1)
    assert stacks.paths(far, time_limit=0.01).tolist() == [[-3]]


def test_empty_arrays_keep_their_shapes():
    puzzle = strata.load("pancake:4")
    none = puzzle.encode([])
    assert none.shape == puzzle.apply(none, 0).shape == puzzle.apply(none, []).shape == (0, 4)
    assert puzzle.neighbours(none).shape == (0, 3, 4)
    assert puzzle.optimal_moves(none).shape == (0, 3)
    assert (puzzle.paths(none).shape, puzzle.lower_bounds(none).shape) == ((0, 0), (0,))
    assert puzzle.decode(none) == puzzle.solve_all(none) == puzzle.solve_all([]) == []


def test_solve_all_takes_what_solve_takes():
    board = strata.load("sliding:2x3")
    cases = ["1234.5", "12345. -> 123.45", [1, 2, 3, 4, 0, 5], "21345."]
    assert board.solve_all(cases, max_depth=1) == [board.solve(c, max_depth=1) for c in cases]
    assert board.solve_all(numpy.array([[[1, 2, 3], [4, 0, 5]]]))[0].moves == ["r"]
    rush = strata.load("rushhour")
    assert [each.distance for each in rush.solve_all(["." * 12 + "AA" + "." * 22] * 2)] == [1, 1]
    assert strata.load("pancake:4").solve_all([[2, 3, 1, 4]], short=True)[0].at_most == 2


def test_walks_are_those_of_the_command(command):
    cube = strata.load("cube333")
    assert cube.decode(cube.generate(20, walk=range(5, 31), seed=3)) == command(
        "generate", "cube333", "--cases", 20, "--walk", "5-30", "--seed", 3)


@pytest.mark.parametrize("call, cause", [
    (lambda p: p.encode("2 1 3"), "list of states"),
    (lambda p: p.encode(["2 1 3", "1 2 9"]), "item 1: .*'9'"),
    (lambda p: p.encode(["2 1 3", "213 -> 321"]), "item 1: .*not a pair"),
    (lambda p: p.solve_all("2 1 3"), "list of states"),
    (lambda p: p.solve_all([2, 1, 3]), "list of states"),
    (lambda p: p.solve_all(numpy.array([2, 1, 3])), r"shape \(n, 3\)"),
    (lambda p: p.solve_all(["213"] * 300 + ["1 2"]), "item 300: expected 3 labels"),
    (lambda p: p.decode([[1, 2, 3], [1, 2, 4]]), "row 1: 4 is not"),
    (lambda p: p.apply([[1, 2, 3]], 2), "2 is no move"),
    (lambda p: p.apply([[1, 2, 3]], -2), "-2 is no move"),
    (lambda p: p.apply([[1, 2, 3]], numpy.uint64(2**64 - 1)), "is no move"),
    (lambda p: p.apply([[1, 2, 3]], "F2"), "moves: expected integers"),
    (lambda p: p.apply([[1, 2, 3]] * 2, [0]), "one for each of 2 rows"),
    (lambda p: p.lower_bounds([[1, 2, 3]], tables="many"), "tables: expected"),
    (lambda p: p.generate(1, walk=-1), "walk: expected"),
    (lambda p: p.generate(1, walk=2, depth=2), "not both"),
])
def test_bad_input_is_a_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(strata.load("pancake:3"))


def test_block_puzzles_have_no_arrays():
    rush = strata.load("rushhour")
    board = numpy.zeros((1, 36), int)
    for call in [rush.decode, rush.neighbours, rush.paths, rush.optimal_moves, rush.lower_bounds,
                 rush.solve_all, lambda rows: rush.apply(rows, 0), lambda _: rush.encode([])]:
        with pytest.raises(ValueError, match="not for block puzzles"):
            call(board)
