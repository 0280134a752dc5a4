import json
import math
from xml.etree import ElementTree

from harness import CommandTest


class Explore(CommandTest):
    def explored(self, *args):
        return json.loads(self.output("explore", *args, "--format", "json"))

    def test_a_whole_space(self):
        found = self.explored("coxeter:4", "--antipodes", 3, "--method", "hashed")
        self.assertEqual(found, {
            "puzzle": "coxeter:4", "method": "hashed", "complete": True, "states": 24,
            "max_depth": 6, "layers": [1, 3, 5, 6, 5, 3, 1], "antipodes": ["4 3 2 1"]})

    def test_a_search_that_is_cut_short_claims_no_deepest_layer(self):
        found = self.explored("coxeter:4", "--max-depth", 2, "--antipodes", 1, "--quiet")
        self.assertEqual((found["complete"], found["max_depth"], found["antipodes"]),
                         (False, None, []))
        self.assertNotIn("deepest", self.output("explore", "coxeter:4", "--max-depth", 2))

    def test_from_replaces_the_goal_and_may_repeat_pieces(self):
        found = self.explored("coxeter:4", "--from", "1 1 2 2", "--antipodes", 1)
        self.assertEqual((found["layers"], found["antipodes"]), ([1, 1, 2, 1, 1], ["2 2 1 1"]))

    def test_a_space_of_half_a_million_layers(self):
        primes = [2, 3, 5, 7, 11, 13, 17]
        slots = iter(range(1, sum(primes) + 1))
        cycles = "".join(f"({' '.join(str(next(slots)) for _ in range(p))})" for p in primes)
        goal = "".join("1".ljust(p, "0") for p in primes)
        self.written("deep.toml", f"goal = '{goal}'\n[[move]]\nname = 'A'\ncycles = '{cycles}'\n")
        self.assertEqual(self.explored("deep.toml")["layers"], [1] * math.prod(primes))

    def test_moves_and_metric(self):
        self.assertEqual(self.explored("cube222", "--moves", "U")["layers"], [1, 3])
        self.assertEqual(
            self.explored("cube222", "--moves", "U", "--metric", "quarter")["layers"], [1, 2, 1])

    def test_a_dry_run_counts_exactly_and_writes_nothing(self):
        plan = self.explored("pancake:30", "--dry-run", "--plot", "plot.svg")
        self.assertEqual((plan["reachable"], plan["fits"]), (str(math.factorial(30)), False))
        self.assertEqual(self.files(), [])

    def test_the_memory_of_a_dry_run_is_enough(self):
        for method in "hashed", "ranked", "tiled":
            search = ["pancake:8", "--method", method, "--threads", 3]
            plan = self.explored(*search, "--dry-run")
            self.assertEqual((plan["fits"], plan["disk_bytes"]), (True, 0))
            self.assertEqual(self.explored(*search, "--memory", plan["memory_bytes"])["states"],
                             math.factorial(8))

    def test_a_dry_run_estimates_a_search_with_a_depth_limit(self):
        search = ["pancake:30", "--max-depth", 5, "--memory", "32M"]
        self.assertFalse(self.explored(*search, "--dry-run")["fits"])
        self.assert_refused(3, "a depth limit of 4", "explore", *search[:-1], "64M")

    def test_a_search_that_cannot_fit_is_refused(self):
        self.assert_refused(3, "64 MiB", "explore", "transpositions:13", "--memory", "64M",
                            "--plot", "plot.svg")
        self.assertEqual(self.files(), [])

    def test_a_users_text_stays_text(self):
        name = '<b>"&\\'
        self.written("odd.toml", f"name = '{name}'\ngoal = '1 .'\nedges = [[1, 2]]\n")
        self.assertEqual(self.explored("odd.toml", "--plot", "plot.svg")["puzzle"], name)
        plot = ElementTree.parse(self.folder / "plot.svg").getroot()
        self.assertIn(name, "".join(plot.itertext()))
