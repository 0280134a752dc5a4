"""Progress, interruption, threads and processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import strata

# These would run for a long time.
ENDLESS = {
    "explore": lambda puzzle: puzzle.explore(max_depth=35),
    "solve": lambda puzzle: puzzle.solve(numpy.arange(40, 0, -1), method="hashed"),
    "distances": lambda puzzle: puzzle.distances([range(40, 0, -1)], method="hashed"),
    "generate": lambda puzzle: puzzle.generate(1, depth=35),
}


class Enough(Exception):
    pass


def test_progress_adds_up_on_the_calling_thread():
    puzzle = strata.load("pancake:5")
    reports = []

    def reported():
        assert {thread for _, thread in reports} == {threading.get_ident()}
        counts = [count for count, _ in reports]
        reports.clear()
        return counts

    def progress(count):
        reports.append((count, threading.get_ident()))

    assert puzzle.explore(progress=progress).layers == reported()
    states = puzzle.generate(70_000, progress=progress)
    assert sum(reported()) == 70_000
    puzzle.distances(states, progress=progress)
    counts = reported()
    assert len(counts) > 1 and sum(counts) == 70_000


def test_progress_may_use_the_puzzle_and_may_end_the_search():
    puzzle = strata.load("lrx:40")

    def progress(_):
        raise Enough(puzzle.solve(puzzle.goal).distance)

    with pytest.raises(Enough, match="0"):
        puzzle.explore(max_depth=35, progress=progress)
    with pytest.raises(Enough, match="0"):
        puzzle.distances([range(1, 41)], progress=progress)


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_search_and_leaves_the_puzzle_usable(call):
    puzzle = strata.load("lrx:40")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # CI may ignore it
    # This thread could not run if the search held the GIL.
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[call](puzzle)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert puzzle.solve([2, 1, *range(3, 41)], method="hashed").moves == ["X"]


def test_threads_share_a_puzzle():
    alone = strata.load("pancake:7")
    states = alone.generate(300)
    calls = [lambda p: p.distances(states).tolist(), lambda p: p.explore(),
             lambda p: p.distances(states, max_depth=5).tolist(),
             lambda p: [p.solve(state) for state in states[:20]], lambda p: p.generate(9).tolist()]
    shared = strata.load("pancake:7")
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda call: call(shared), calls * 4))
    assert found == [call(alone) for call in calls] * 4


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_another_process_can_search(start):
    puzzle = strata.load("pancake:8")
    states = puzzle.generate(1000)
    expected = puzzle.distances(states).tolist()
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(puzzle.distances, [states]).get(60).tolist() == expected


def fork_and_run(before, child):
    script = f"""if True:
        import os, signal, strata, sys, threading, warnings
        warnings.simplefilter("error", RuntimeWarning)
        warnings.simplefilter("ignore", DeprecationWarning)  # Python 3.12 has one for fork
        puzzle = strata.load("lrx:40")
        {before}
        if os.fork() == 0:
            signal.alarm(60)
            {child}
        os._exit(os.waitstatus_to_exitcode(os.wait()[1]))"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core needs no workers")
def test_a_child_forked_after_a_search_has_workers():
    done = fork_and_run(
        "puzzle.solve('L X L X R R X L X'); puzzle.explore(max_depth=20)",
        # The third thread, after the caller's and the call's own, is a worker.
        "puzzle.explore(max_depth=35, memory='1G', progress=lambda _: "
        "len(os.listdir('/proc/self/task')) > 2 and sys.exit('has workers'))")
    assert done.stderr == "has workers\n"


def test_a_child_forked_during_a_search_is_told_so_and_can_exit():
    done = fork_and_run(
        "started = threading.Event(); threading.Thread(daemon=True, target=puzzle.explore, "
        "kwargs={'max_depth': 35, 'progress': lambda _: started.set()}).start(); started.wait()",
        "puzzle.solve('L')")
    assert done.returncode == 1 and "RuntimeError" in done.stderr and "spawn" in done.stderr


def test_python_can_exit_while_a_daemon_thread_searches():
    script = """if True:
        import strata, threading
        started = threading.Event()
        threading.Thread(target=strata.load("lrx:40").explore, daemon=True,
                         kwargs={"max_depth": 35, "progress": lambda _: started.set()}).start()
        started.wait()"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_a_failure_of_the_system_is_an_os_error_with_its_errno():
    # With no room for another stack, the call's thread cannot start.
    script = """
import errno, resource, strata
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**20, used + 2**20))
try:
    strata.load("pancake:4")
except OSError as error:
    print(type(error).__name__, errno.errorcode[error.errno])
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"BlockingIOError EAGAIN\n"
