"""What is measured, and against what."""

import json
import random
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from comparison import twsearch
from comparison.random_puzzles import lights_out, write_random_puzzle
from comparison.timing import Contest, Entrant
from comparison.traces import serial_share

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CSV = ("--format", "csv")


@dataclass
class Setup:
    build: Path
    twsearch: Path | None
    threads: int
    scratch: Path
    # Published cases, as NAME.txt with their lengths in NAME.lengths.
    public: Path | None = None
    twophase: Path | None = None
    vcube: Path | None = None

    def strata(self, name: str, *words: object, threads: int | None = None) -> Entrant:
        return Entrant(name, [self.build / "strata", *words, "--threads", threads or self.threads])

    def both_ways(self, *words: object) -> list[Entrant]:
        return [self.strata("strata", *words), self.strata("strata, 1 thread", *words, threads=1)]

    def generate(self, puzzle: str, count: int, *flags: object) -> Path:
        words = ["generate", puzzle, "--cases", count, "--seed", 1, *flags]
        path = self.scratch / ("_".join(Path(str(word)).name for word in words) + ".txt")
        if not path.exists():
            subprocess.run([str(word) for word in (self.build / "strata", *words, "-o", path)],
                           check=True)
        return path

    def rival(self, answer: Callable[[Path], object], *words: object) -> list[Entrant]:
        command = [self.twsearch, "--nowrite", "-t", self.threads, *words]
        return [Entrant("twsearch", command, answer)] if self.twsearch else []

    def samples(self) -> Path:
        """The definitions in twsearch's checkout."""
        assert self.twsearch
        return self.twsearch.resolve().parents[2] / "samples"

    def published(self, name: str, words: list[object],
                  lines: tuple[int, ...] = ()) -> Iterator[Contest]:
        """`solve` with these words, on a public file or some of its lines."""
        if not self.public:
            return
        cases, lengths = self.scratch / f"{name}.txt", self.scratch / f"{name}.lengths"
        for path in cases, lengths:
            rows = (self.public / path.name).read_text().splitlines(keepends=True)
            path.write_text("".join([rows[line - 1] for line in lines] or rows))
        ours = reading(first_numbers, [self.strata("strata", "solve", *words, cases)])
        yield Contest(name, ours, Entrant("published", ["cat", lengths], first_numbers))


def reading(answer: Callable[[Path], object], entrants: list[Entrant]) -> list[Entrant]:
    for entrant in entrants:
        entrant.answer = answer
    return entrants


def csv_layers(output: Path) -> object:
    return [int(row.split(",")[1]) for row in output.read_text().split()[1:]]


def first_numbers(output: Path) -> object:
    with output.open() as lines:
        return [int(word) if (word := line.split()[0]).isdigit() else word for line in lines]


def census(setup: Setup) -> Iterator[Contest]:
    def contest(name: str, puzzle: object, *rival_words: object) -> Contest:
        ours = reading(csv_layers, setup.both_ways("explore", puzzle, *CSV))
        return Contest(f"explore {name}", ours + setup.rival(twsearch.layers, "-g", *rival_words))

    for puzzle in ("pancake:11", "lrx:11", "topspin:11", "burnt:8", "cube222"):
        metric = ["-q"] if puzzle in ("lrx:11", "topspin:11") else []
        yield contest(puzzle, puzzle, *metric, twsearch.write_definition(puzzle, setup.scratch))
    for name in ("2x2x2.tws", "skewb.tws") if setup.twsearch else ():
        sample = setup.samples() / "main" / name
        yield contest(name, sample, sample)


def solving(setup: Setup) -> Iterator[Contest]:
    for puzzle, count in (("cube222", 10_000), ("pancake:11", 1000), ("pancake:11", 100_000)):
        cases = setup.generate(puzzle, count)
        rival = setup.rival(twsearch.distances, twsearch.write_definition(puzzle, setup.scratch),
                            twsearch.write_scrambles(cases))
        ours = reading(first_numbers, setup.both_ways("solve", puzzle, cases))
        yield Contest(f"solve {count:,} {puzzle}", ours + rival)

    shallow = setup.scratch / "shallow.txt"
    shallow.write_text("10 11 4 5 6 9 8 7 1 2 3 13 12\n")
    yield Contest("solve 1 shallow pancake:13",
                  [setup.strata("strata", "solve", "pancake:13", shallow)])
    exact = ("solve", "knights", "--no-moves", setup.generate("knights", 1_000_000))
    yield Contest("1,000,000 knights distances", setup.both_ways(*exact),
                  setup.strata("the ranked method", *exact, "--method", "ranked"))
    few = setup.generate("knights", 1000)
    yield Contest("1,000 knights to depth 10", [
        setup.strata("strata", "solve", "knights", "--no-moves", "--max-depth", 10, few),
        Entrant("plain search", [setup.build / "strata_plain", "knights", 10, few])])


def python(setup: Setup) -> Iterator[Contest]:
    """The package's time is that of `load` and one call, without starting Python."""
    def package(call: str, puzzle: str, *cases: Path) -> Entrant:
        command = ["env", f"PYTHONPATH={setup.build / 'python'}", sys.executable,
                   Path(__file__).parents[1] / "from_python.py", call, puzzle, setup.threads,
                   *cases]
        return Entrant(f"Python's {call}", command,
                       lambda output: [int(word) for word in output.read_text().split()[1:]],
                       clock=lambda output: float(output.read_text().split(maxsplit=1)[0]))

    if not (setup.build / "python").exists():
        return
    cases = setup.generate("pancake:10", 1_000_000)
    solve = setup.strata("strata", "solve", "pancake:10", "--no-moves", cases)
    yield Contest("1,000,000 pancake:10 distances",
                  [*reading(first_numbers, [solve]), package("distances", "pancake:10", cases)])
    yield Contest("1,000,000 pancake:10 paths",
                  [package(call, "pancake:10", cases) for call in ("distances", "paths")])
    explore = setup.strata("strata", "explore", "pancake:11", *CSV)
    yield Contest("explore pancake:11",
                  [*reading(csv_layers, [explore]), package("explore", "pancake:11")])


def write_mixed_boards(sources: list[Path], count: int, path: Path) -> None:
    boards = []
    for source in sources:
        rows = source.read_text().splitlines(keepends=True)[1:]
        boards += ["".join(rows[first:first + 5]) for first in range(0, len(rows), 5)]
    path.write_text(f"{count}\n" + "".join(random.Random(1).choices(boards, k=count)))


def uva_file(setup: Setup, count: int) -> Path:
    """Half of the boards are uniformly random, and half lie 1 to 20 moves deep."""
    judge = ("--judge", "uva10422")
    sources = [setup.generate("knights", 500_000, *judge)]
    sources += [setup.generate("knights", 25_000, *judge, "--depth", d) for d in range(1, 21)]
    path = setup.scratch / f"uva{count}.txt"
    if not path.exists():
        write_mixed_boards(sources, count, path)
    return path


def files(setup: Setup) -> Iterator[Contest]:
    def contest(name: str, puzzle: str, judge: str, cases: Path) -> Contest:
        solve = ("solve", puzzle, "--judge", judge, cases)
        referee = setup.strata("scalar code", *solve, "--method", "ranked", threads=1)
        referee.command = ["env", "STRATA_SIMD=scalar", *referee.command]
        copy = Entrant("dd bs=1M", ["dd", "bs=1M", f"if={cases}"], None)
        return Contest(name, [setup.strata("strata", *solve), copy], referee)

    yield contest("2 UVa boards", "knights", "uva10422", uva_file(setup, 2))
    for count in (1_000_000, 10_000_000):
        yield contest(f"{count:,} UVa boards", "knights", "uva10422", uva_file(setup, count))
        yield contest(f"{count:,} USACO targets", "msquare", "usaco",
                      setup.generate("msquare", count, "--judge", "usaco"))


def methods(setup: Setup) -> Iterator[Contest]:
    for puzzle in ("pancake:10", "knights"):
        explore = ("explore", puzzle, *CSV, "--method")
        yield Contest(f"explore {puzzle}", [
            *(setup.strata(method, *explore, method) for method in ("tiled", "ranked", "hashed")),
            setup.strata("ranked, 1 thread", *explore, "ranked", threads=1),
            Entrant("plain search", [setup.build / "strata_plain", puzzle])])
    lights = setup.scratch / "lights-out.tws"
    lights.write_text(lights_out(5))
    yield Contest("explore Lights Out", [
        setup.strata(method, "explore", lights, *CSV, "--method", method)
        for method in ("tiled", "ranked")])
    definitions = {"knights": EXAMPLES / "puzzles" / "knights.toml"}
    for puzzle in ("pancake:11", "burnt:8"):
        definitions[puzzle] = twsearch.write_definition(puzzle, setup.scratch)
    for puzzle, path in definitions.items():
        yield Contest(f"explore {puzzle}", [setup.strata("built in", "explore", puzzle, *CSV),
                                            setup.strata(path.name, "explore", path, *CSV)])
    stickers = EXAMPLES / "puzzles" / "cube-stickers.toml"
    yield Contest("explore cube222 in quarter turns", [
        setup.strata("built in", "explore", "cube222", "--metric", "quarter", *CSV),
        setup.strata(stickers.name, "explore", stickers, *CSV)])


def planning(setup: Setup) -> Iterator[Contest]:
    """`auto` beside each method that fits, on random puzzles, budgets and depth limits."""
    def finishes(entrant: Entrant) -> bool:
        words = ["timeout", "1", *map(str, entrant.command)]
        return subprocess.run(words, capture_output=True).returncode == 0

    def contest(name: str, methods: tuple[str, ...], *words: object) -> Iterator[Contest]:
        auto, *named = (setup.strata(each, *words, "--method", each) for each in ("auto", *methods))
        if fitting := list(filter(finishes, named)):
            yield Contest(name, [auto, *fitting])

    dense = ("tiled", "ranked", "hashed")
    for seed in range(30):
        path = write_random_puzzle(seed, setup.scratch)
        choose = random.Random(-seed - 1)
        memory = ("--memory", choose.choice(["8M", "24M", "48M", "1G"]))
        limit = ("--max-depth", choose.choice(["8", "14", "1000"]))
        yield from contest(" ".join(("explore", path.name, *memory, *limit)), dense,
                           "explore", path, *CSV, *memory, *limit)
        count = choose.choice([3, 100, 10_000])
        yield from contest(" ".join((f"solve {count:,}", path.name, *memory)), (*dense, "ida"),
                           "solve", path, setup.generate(str(path), count), *memory)


def budgets(setup: Setup) -> Iterator[Contest]:
    """The first budget has room for the quickest plan, and the others have not."""
    for puzzle, count, sizes in (("knights", 1000, ("130M", "110M", "70M")),
                                 ("sliding:3x4", 10_000, ("170M", "140M", "90M")),
                                 ("lrx:12", 300, ("300M", "250M", "150M"))):
        solve = ("solve", puzzle, setup.generate(puzzle, count), "--memory")
        yield Contest(f"{count:,} {puzzle}", [setup.strata(size, *solve, size) for size in sizes])


def growth(setup: Setup) -> Iterator[Contest]:
    for puzzle in ("pancake:11", "pancake:12", "pancake:13", "lrx:12", "topspin:12", "sliding:3x4"):
        yield Contest(f"explore {puzzle}", setup.both_ways("explore", puzzle, *CSV))


def tracing(setup: Setup) -> Iterator[Contest]:
    trace = setup.scratch / "trace.json"
    batch = ("solve", "knights", "--judge", "uva10422", uva_file(setup, 10_000_000))
    for name, words in (("explore pancake:13", ("explore", "pancake:13", *CSV)),
                        ("10,000,000 UVa boards", batch)):
        traced = setup.strata("--trace", *words, "--trace", trace)
        traced.remark = lambda: f"serial share {serial_share(trace):.2%}"
        yield Contest(name, [setup.strata("strata", *words), traced])

    def bottleneck() -> str:
        lines = (setup.scratch / "output").read_text().splitlines()
        return next((line for line in lines if "bottleneck" in line), "")

    profile = [setup.build / "strata", "profile", "pancake:13", "--sweep", setup.threads,
               "--report", setup.scratch / "report.html"]
    yield Contest("profile pancake:13", [Entrant("strata", profile, None, bottleneck)])


def on_disk(setup: Setup, puzzle: str, *flags: object) -> Entrant:
    stats = setup.scratch / "stats.json"

    def busiest_layer() -> str:
        layers = json.loads(stats.read_text())["layers"]
        most = max(each.get("bytes_read", 0) + each.get("bytes_written", 0) for each in layers)
        return f"at most {most / 1e9:.2f} GB moved in a layer"

    entrant = setup.strata(" ".join(map(str, ("--workdir", *flags))), "explore", puzzle, *CSV,
                           "--workdir", setup.scratch / "work", "--stats", stats, *flags)
    entrant.remark = busiest_layer
    return entrant


def large(setup: Setup) -> Iterator[Contest]:
    def on_ranks(puzzle: str, ranks: int) -> list[Entrant]:
        launcher = shutil.which("mpirun.mpich")
        command = ["env", "UCX_TLS=self,sm", launcher, "-launcher", "fork", "-hosts", "127.0.0.1",
                   "-iface", "lo", "-n", ranks, setup.build / "strata-mpi", "explore", puzzle,
                   *CSV, "--threads", 1]
        ready = launcher and (setup.build / "strata-mpi").exists()
        return [Entrant(f"{ranks} ranks of 1 thread", command)] if ready else []

    def in_memory(puzzle: str) -> Entrant:
        return setup.strata("strata", "explore", puzzle, *CSV)

    yield Contest("explore pancake:12", [in_memory("pancake:12"), *on_ranks("pancake:12", 2)])
    yield Contest("explore pancake:13", [in_memory("pancake:13"), *on_ranks("pancake:13", 2),
                                         *on_ranks("pancake:13", 4),
                                         on_disk(setup, "pancake:13", "--memory", "512M")])


def hole_first(side: int) -> list[object]:
    return [f"sliding:{side}x{side}", "--goal", " ".join(map(str, range(side * side)))]


def deep(setup: Setup) -> Iterator[Contest]:
    yield from setup.published("korf100", hole_first(4))
    yield from setup.published("pancake40", ["pancake:40"])
    yield from setup.published("cube333-depth15", ["cube333", "--memory", "4G"])


def deeper(setup: Setup) -> Iterator[Contest]:
    yield from setup.published("korf-felner50", [*hole_first(5), "--memory", "4G"],
                               (25, 32, 38, 40, 44))
    yield from setup.published("cube333-depth16", ["cube333", "--memory", "4G"])


def goals(setup: Setup) -> Iterator[Contest]:
    row = ("--goal", "1 2 3 4" + " ?" * 12)
    eights, fifteens = (setup.generate(f"sliding:{size}", 100_000) for size in ("3x3", "4x4"))
    rows = setup.strata("first rows of the 15-puzzle", "solve", "sliding:4x4", *row, fifteens)
    rows.answer = None
    yield Contest("100,000 cases",
                  [setup.strata("8-puzzles", "solve", "sliding:3x3", eights), rows])


def pairs(setup: Setup) -> Iterator[Contest]:
    boards = setup.generate("knights", 1001).read_text().splitlines()

    def solving(name: str, starts: list[str], ends: list[str]) -> Entrant:
        path = setup.scratch / f"{name}.txt"
        path.write_text("".join(f"{start} -> {end}\n" for start, end in zip(starts, ends)))
        return Entrant(name, setup.strata(name, "solve", "knights", path).command, None)

    one, others = boards[:1] * 1000, boards[1:]
    yield Contest("1,000 knights pairs",
                  [solving("one target", others, one), solving("one start", one, others)])
    yield Contest("knights", [setup.strata("explore", "explore", "knights", *CSV),
                              solving("100 random pairs", boards[:100], boards[100:])])


def blocks(setup: Setup) -> Iterator[Contest]:
    yield from setup.published("rushhour", ["rushhour"])
    for contest in setup.published("klotski", ["klotski"]):
        plain = [setup.build / "strata_plain", "klotski", setup.scratch / "klotski.txt"]
        contest.entrants.append(Entrant("plain search", plain, first_numbers))
        yield contest


def huge(setup: Setup) -> Iterator[Contest]:
    yield Contest("explore pancake:14", [on_disk(setup, "pancake:14")])


GROUPS: dict[str, Callable[[Setup], Iterator[Contest]]] = {
    group.__name__: group
    for group in (census, solving, python, files, methods, planning, budgets, growth, tracing,
                  large, deep, deeper, goals, pairs, blocks, huge)
}
