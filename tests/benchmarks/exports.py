"""Every export, on a small input and on large ones. It needs no display.

python -m tests.benchmarks.exports [WORD ...]     only the inputs and views with these words
"""

import sys
import tempfile
import threading
import time
from pathlib import Path

from neatgui.encoding.named import NamedNetwork
from neatgui.figures.page import start_off_screen
from neatgui.figures.selection import Selection, select
from neatgui.figures.sheets.order import OF_A_RUN, TITLES, Order, formats_of
from neatgui.figures.sheets.plan import plan
from neatgui.figures.sheets.printing import write
from neatgui.figures.sheets.subject import Subject
from neatgui.model.errors import InputError
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.run.ruler import KernelRuler
from neatgui.run.run import Run
from tests.figures.samples import TEST_GENOME, tangle

OF_A_NETWORK = [view for view in TITLES if view not in OF_A_RUN]


def of_network(network):
    return Subject(Selection(NamedNetwork(network), "Sample"))


def of_run(generations, task="xor", **changes):
    run = Run(Setup.of(task, no_fitness_termination=True, **changes))
    run.evolve(generations)
    selection = select(run.history, run.history[-1], run.task, run.setup.spec)
    return Subject(selection, run.setup, load_ruler=lambda _: KernelRuler())


INPUTS = {
    "6 nodes, 9 links": (lambda: of_network(TEST_GENOME), OF_A_NETWORK),
    "200 nodes, 2,000 links": (lambda: of_network(tangle(197, 2000, 5)), OF_A_NETWORK),
    "200 nodes, with loops": (lambda: of_network(tangle(197, 2000, 5, True)), OF_A_NETWORK),
    "150 genomes, 30 generations": (lambda: of_run(30), OF_A_RUN),
    "10,000 genomes": (lambda: of_run(30, pop_size=10_000), OF_A_RUN),
    "10,000 generations": (lambda: of_run(10_000), OF_A_RUN),
    "spiral": (lambda: of_run(150, "spiral"), ["task"]),
    "double pole": (lambda: of_run(30, "double-pole"), ["task"]),
    "flappy": (lambda: of_run(10, "flappy"), ["task"]),
}


def measure(subject, order):
    """CPU seconds, the longest that another thread had to wait meanwhile, and megabytes."""
    waits, done = [0.0], threading.Event()

    def watch():
        while not done.is_set():
            start = time.perf_counter()
            time.sleep(0.01)
            waits.append(time.perf_counter() - start - 0.01)

    with tempfile.TemporaryDirectory() as folder:
        path, start = Path(folder, f"a{order.suffix}"), time.process_time()
        (watcher := threading.Thread(target=watch)).start()
        try:
            paths = write(plan(subject, order, Halt()), path, Halt(), lambda *_: None)
            size = f"{sum(each.stat().st_size for each in paths) / 1e6:.1f} MB"
        except InputError:
            size = "refused"
        done.set()
        watcher.join()
    return f"{order.suffix[1:]} {time.process_time() - start:.2f} s ({max(waits):.2f}) {size}"


def main(words):
    start_off_screen()
    print("format, CPU time, (the longest that the window would stall), size")
    for name, (make, views) in INPUTS.items():
        is_named = not words or any(word in name for word in words)
        if not (wanted := [view for view in views if is_named or view in words]):
            continue
        subject, has_run = make(), views is not OF_A_NETWORK
        print(f"\n{name}")
        for view in wanted:
            orders = [Order(view, s) for s in formats_of(view) if has_run or s != ".gif"]
            print(f"  {view:20}", *(measure(subject, o) for o in orders), sep=" | ", flush=True)
        for each in ("species", "generation") if views is OF_A_RUN and is_named else ():
            every = max(1, subject.generation.index // 1000)
            orders = [Order("genome", s, each=each, every=every) for s in (".svg", ".pdf", ".json")]
            count = len(subject.series(each, every))
            title = f"{count:,} by {each}"
            print(f"  {title:20}", *(measure(subject, o) for o in orders), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
