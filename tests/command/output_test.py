import json
import os
import resource
import signal
import stat
import subprocess

from harness import PATIENCE, CommandTest

SOLVE = ("solve", "msquare")
CASE = "58763214\n"
ANSWER = "2 A B\n"


class Output(CommandTest):
    def assert_untouched(self):
        self.assertEqual(self.files(), ["out"])
        self.assertEqual((self.folder / "out").read_text(), "old")

    def test_a_file_is_replaced_and_keeps_its_mode(self):
        out = self.written("out", "old, and longer than the answer")
        out.chmod(0o640)
        self.assertEqual(self.output(*SOLVE, "-o", out, cases=CASE), "")
        self.assertEqual((out.read_text(), stat.S_IMODE(out.stat().st_mode)), (ANSWER, 0o640))
        self.assertEqual(self.files(), ["out"])

    def test_a_new_file_follows_the_umask(self):
        self.output(*SOLVE, "-o", "out", cases=CASE, umask=0o027)
        self.assertEqual(stat.S_IMODE((self.folder / "out").stat().st_mode), 0o640)

    def test_a_long_new_file_keeps_no_more_room_than_it_fills(self):
        self.output(*SOLVE, "-o", "out", cases=CASE * 400_000)
        out = self.folder / "out"
        self.assertTrue(out.read_text() == ANSWER * 400_000)
        self.assertLess(out.stat().st_blocks * 512, 2 * out.stat().st_size)

    def test_no_output_overwrites_an_input_or_another_output(self):
        self.output("explore", "msquare", "--save", "table")
        self.written("cases", CASE)
        self.written("answers", ANSWER)
        self.written("p.toml", 'goal = "1 2"\n[[move]]\nname = "X"\ncycles = "(1 2)"\n')
        (self.folder / "soft").symlink_to("cases")
        (self.folder / "dangling").symlink_to("new")
        os.link(self.folder / "cases", self.folder / "hard")
        before = {path: path.read_bytes() for path in self.folder.iterdir() if path.exists()}
        for line in (
                "solve msquare cases --stats soft", "solve msquare cases --trace hard",
                "solve msquare cases --table table -o ./table", "solve p.toml -o p.toml",
                "solve msquare cases -o new --stats dangling", "solve msquare cases -o cases",
                "solve msquare answers cases -o soft", "solve msquare . -o hard",
                "generate p.toml --cases 1 -o p.toml",
                "check msquare cases answers --stats answers", "show p.toml 21 --svg p.toml",
                "profile msquare cases --report cases", "explore p.toml --plot p.toml",
                "explore p.toml --save p.toml", "explore lx:5 --save new --plot new.partial",
                "explore lx:5 --workdir w --stats w/strata.manifest"):
            self.assert_refused(2, "same file", *line.split())
        with (self.folder / "cases").open("r+") as file:
            self.assert_refused(2, "same file", *SOLVE, "--stats", "cases", stdin=file, cases=None)
            self.assert_refused(2, "same file", *SOLVE, "-o", "cases", stdin=file, cases=None)
            self.assert_refused(2, "same file", "explore", "lx:5", "--save", "cases", stdout=file)
        after = {path: path.read_bytes() for path in self.folder.iterdir() if path.exists()}
        self.assertEqual(after, before)

    def test_streams_devices_and_the_name_of_a_built_in_may_be_shared(self):
        self.output(*SOLVE, "-o", "/dev/null", "--stats", "/dev/null", cases=CASE)
        with (self.folder / "log").open("w") as log:
            self.output(*SOLVE, "--stats", "-", "--trace", "/dev/stdout", cases=CASE, stdout=log)
        self.output("explore", "msquare", "--save", "msquare")

    def test_links_are_followed_even_to_a_new_file(self):
        (self.folder / "inner").mkdir()
        (self.folder / "inner/link").symlink_to("../out")
        for _ in range(2):
            self.output(*SOLVE, "-o", "inner/link", cases=CASE)
            self.assertTrue((self.folder / "inner/link").is_symlink())
            self.assertEqual((self.folder / "out").read_text(), ANSWER)

    def test_a_named_pipe_is_written_directly(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start(*SOLVE, self.written("cases", CASE), "-o", "pipe")
        self.assertEqual((self.folder / "pipe").read_text(), ANSWER)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_dev_stdout_appends_as_the_shell_asked(self):
        log = self.written("log", "old\n")
        with log.open("a") as appended:
            self.output(*SOLVE, "-o", "/dev/stdout", cases=CASE, stdout=appended)
        self.assertEqual(log.read_text(), "old\n" + ANSWER)

    def test_an_impossible_place_is_refused_before_the_search(self):
        for flag in ("--plot", "--stats", "--trace"):
            self.assert_refused(3, "absent/file", "explore", "lx:5", flag, "absent/file")
        self.assert_refused(3, "directory", *SOLVE, "-o", ".", cases=CASE)

    def test_a_full_disk(self):
        self.assert_refused(3, "space", *SOLVE, "-o", "/dev/full", cases=CASE)
        with open("/dev/full", "w") as full:
            self.assert_refused(3, "space", "explore", "lx:5", stdout=full)

    def test_a_failed_write_leaves_the_old_file(self):
        self.written("out", "old")
        self.assert_refused(
            3, "cannot write out", *SOLVE, "-o", "out", cases=CASE * 1000,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assert_untouched()

    def test_a_missing_input_leaves_the_old_file(self):
        self.written("out", "old")
        self.assert_refused(2, "absent", *SOLVE, "absent", "-o", "out")
        self.assert_untouched()

    def test_a_signal_during_a_read_leaves_the_old_file(self):
        self.written("out", "old")
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start(*SOLVE, "-o", "out", "--stats", "stats.json")
            process.stdin.write(CASE * 200_000)  # more than a pipe holds, so it is being read
            process.stdin.flush()
            process.send_signal(number)
            self.assertEqual((process.wait(PATIENCE), process.stderr.read()), (-number, ""))
            self.assertTrue(json.loads((self.folder / "stats.json").read_text())["interrupted"])
            (self.folder / "stats.json").unlink()
            self.assert_untouched()

    def test_a_closed_pipe_ends_quietly(self):
        cases = self.written("cases", CASE * 200_000)
        for args in ((*SOLVE, cases), ("generate", "msquare", "--cases", 10**12)):
            process = self.start(*args)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.wait(PATIENCE), process.stderr.read()), (0, ""))

    def test_a_closed_pipe_still_leaves_the_other_files(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.written("cases", CASE * 200_000)
        for code, line in ((0, "solve msquare cases --trace file"),
                           (0, "solve msquare cases -o file --trace -"),
                           (0, "explore lx:5 --plot file"),
                           (0, "show lx:3 213 --svg file"),
                           (0, "profile lx:5 --runs 1 --memory 32M --report file"),
                           (1, "check msquare cases /dev/null --trace file")):
            with self.subTest(line=line):
                self.assertEqual(
                    self.outcome(*line.split(), "-q", "--stats", "stats.json", stdout=writer),
                    (code, None, ""))
                self.assertEqual(self.files(), ["cases", "file", "stats.json"])
                self.assertIn("layers", self.json_in("stats.json"))
                for name in ("file", "stats.json"):
                    (self.folder / name).unlink()

    def test_an_ignored_interrupt_stays_ignored(self):
        process = self.start(
            *SOLVE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
        print(CASE, file=process.stdin, flush=True)
        self.assertEqual(process.stdout.readline(), ANSWER)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.communicate(CASE, timeout=PATIENCE), (ANSWER, ""))

    def test_more_threads_than_can_start_never_leave_half_a_table(self):
        def limit():  # room for the search, but not for the threads' stacks
            resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

        code, text, errors = self.outcome("explore", "lrx:11", "--threads", 500, "--save", "table",
                                          preexec_fn=limit)
        self.assertIn("room for only", errors)
        # Whether those few can start, and leave room, depends on what malloc has taken.
        self.assertIn((code, self.files()), [(0, ["table"]), (3, [])])
        self.assertRegex(*((errors, "cannot start a thread|out of memory") if code
                           else (text, "39,916,800 states")))

    def test_errors_never_land_in_the_file_when_standard_error_is_closed(self):
        code = self.outcome(*SOLVE, "-o", "out", cases="1 2\n", stderr=subprocess.DEVNULL,
                            preexec_fn=lambda: os.close(2))[0]
        self.assertEqual((code, (self.folder / "out").read_text()), (2, "invalid\n"))
