import contextlib
import json
import os
import pty
import signal

from harness import PATIENCE, CommandTest

ERASE = "\r\x1b[K"


class Observers(CommandTest):
    def test_stats_list_every_layer(self):
        found = json.loads(self.output(
            "explore", "pancake:8", "--format", "json", "--threads", 3, "--stats", "stats.json"))
        stats = self.json_in("stats.json")
        layers = stats["layers"]
        self.assertEqual([layer["states"] for layer in layers], found["layers"] + [0])
        self.assertEqual([layer["depth"] for layer in layers], list(range(len(layers))))
        self.assertEqual({layer["method"] for layer in layers}, {found["method"]})
        self.assertTrue(all(layer["memory_bytes"] > 0 for layer in layers))
        self.assertLess(sum(layer["seconds"] for layer in layers), stats["seconds"])
        self.assertEqual(stats["threads"], 3)
        self.assertTrue(stats["cpu"] and stats["vector_target"])

    def test_stats_split_a_batch_without_counting_time_twice(self):
        self.output("solve", "msquare", "--threads", 1, "--stats", "stats.json",
                    cases="26845731\n" * 5000)
        stats = self.json_in("stats.json")
        times = [stats["batch"][f"{stage}_seconds"] for stage in ("read", "search", "write")]
        self.assertEqual(stats["batch"]["cases"], 5000)
        self.assertGreater(min(times), 0)
        self.assertLess(sum(times), stats["seconds"])

    def test_a_trace_has_one_well_nested_track_for_each_thread(self):
        self.output("explore", "pancake:9", "--method", "hashed", "--threads", 3,
                    "--trace", "trace.json")
        events = self.json_in("trace.json")["traceEvents"]
        tracks = {}
        for event in events:
            if event["ph"] == "X":
                begin, length = round(event["ts"] * 1000), round(event["dur"] * 1000)
                tracks.setdefault(event["tid"], []).append((begin, -length))
        self.assertIn(len(tracks), (2, 3))
        self.assertEqual({event["tid"] for event in events if event["ph"] == "M"}, set(tracks))
        for track in tracks.values():
            open_ends = []
            for begin, negated_length in sorted(track):
                open_ends = [end for end in open_ends if end > begin] + [begin - negated_length]
                self.assertEqual(open_ends, sorted(open_ends, reverse=True))

    def test_a_terminal_shows_progress_and_ctrl_c_erases_it(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.start("explore", "pancake:20", "--max-depth", 7, "--threads", 1,
                             "--memory", "4G", stderr=theirs, env=os.environ | {"TERM": "xterm"})
        os.close(theirs)
        shown = ""
        while "so far" not in shown:
            shown += os.read(ours, 4096).decode()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        with contextlib.suppress(OSError):  # how a terminal reports its end
            while more := os.read(ours, 4096):
                shown += more.decode()
        self.assertRegex(shown, r"\[[# ]+\] +\d+% of depth \d, [\d,]+ states so far")
        self.assertTrue(shown.endswith(ERASE))
        self.assertNotIn("\n", shown)
