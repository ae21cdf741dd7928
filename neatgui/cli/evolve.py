"""`neatgui run`."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from neatgui.cli.options import FILE, GENERATIONS, Request, json_option, request_options
from neatgui.cli.output import note, plain, print_json, print_result, progress_bar
from neatgui.cli.resuming import resumed
from neatgui.cli.tasks import table_report, table_result
from neatgui.files.disk import check_writable
from neatgui.files.kinds import check_run_name
from neatgui.files.run_file import SavedRun, Snapshot, write_run
from neatgui.model.errors import Cancelled, InputError, RunEnded
from neatgui.model.experiment import Experiment
from neatgui.model.generation import Genome
from neatgui.model.history import History
from neatgui.model.limits import MAX_THREADS
from neatgui.model.methods import METHODS
from neatgui.model.protocols import Halt
from neatgui.model.setup import Setup
from neatgui.model.wording import counted, score

if TYPE_CHECKING:
    from neatgui.run.run import Run

INTERRUPTED = "Interrupted."


class Outcome(NamedTuple):
    run: "Run"
    seconds: float
    ended: str | None  # why it stopped early


@click.command()
@request_options
@click.option("--generations", type=GENERATIONS, default=1000, show_default=True, help="At most.")
@click.option("--no-stop", is_flag=True, help="Go on after the task is solved.")
@click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
    help="For heavy evaluation. The result is the same for any number.  [default: all cores]",
)
@click.option("--resume", type=FILE, metavar="RUN", help="Go on with a saved run.")
@click.option("--at", type=click.IntRange(0), metavar="GENERATION", help="From here, as a branch.")
@click.option("--branch", type=click.IntRange(0), metavar="N", help="[default: the one last shown]")
@click.option("--save", type=FILE, metavar="RUN", help="Write the run here, as a .neatrun file.")
@click.option("--champion", type=FILE, metavar="NET.json", help="Write the run's champion here.")
@json_option
def run(
    request: Request,
    generations: int,
    no_stop: bool,
    threads: int | None,
    resume: Path | None,
    at: int | None,
    branch: int | None,
    save: Path | None,
    champion: Path | None,
    as_json: bool,
) -> None:
    """Evolve without a window, and report the result."""
    if save:
        check_run_name(save)
    for path in filter(None, (save, champion)):
        check_writable(path)
    if champion and champion.resolve() in [path.resolve() for path in (save, resume) if path]:
        raise InputError(f"--champion would overwrite the run in {champion}.")
    if no_stop:
        request = request._replace(changes=request.changes | {"no_fitness_termination": True})
    if resume:
        saved = resumed(resume, request, branch, at)
    elif at is not None or branch is not None:
        raise InputError("--at and --branch go with --resume RUN.")
    else:
        saved = SavedRun(Experiment(request.setup()), 0)
    setup, history = saved.experiment.setup, saved.experiment.history
    if history and history[-1].summary.solved and not setup.settings.no_fitness_termination:
        note("That generation solves the task. To go on after it, add --no-stop.")
        generations = 0
    try:
        outcome = evolve(setup, generations, threads, history)
        if as_json:
            print_json(_result(outcome))
        else:
            print_result(_report(outcome))
    finally:  # a closed pipe or a failing task must cost neither the run nor the champion
        with ExitStack() as writes:  # and nor must one's failure cost the other
            if champion and history:
                writes.callback(_write_champion, champion, saved.experiment)
            if save and history:
                write_run(save, Snapshot.of(saved._replace(generation=len(history) - 1)))
    if outcome.ended == INTERRUPTED:
        raise click.Abort


def evolve(
    setup: Setup, generations: int, threads: int | None = None, history: History | None = None
) -> Outcome:
    """With progress on a terminal. Ctrl+C stops early, and keeps what there is."""
    from neatgui.run.compiling import compile_kernels, is_compiled
    from neatgui.run.run import Run

    run, halt = Run(setup, history, threads), Halt()
    before = len(run.history)
    if not is_compiled(setup.task, setup.method):
        note("Compiling the engine for this task and method. This happens once.")
    compile_kernels(setup.task, setup.method)

    def timed() -> Outcome:
        start, ended = time.perf_counter(), None
        try:
            run.evolve(generations, halt)
        except RunEnded as reason:
            ended = str(reason)
        except Cancelled:
            ended = INTERRUPTED
        return Outcome(run, time.perf_counter() - start, ended)

    # On its own thread, since the main one cannot see Ctrl+C from inside a long kernel.
    with ThreadPoolExecutor(1) as thread, progress_bar() as progress:
        bar, work = progress.add_task("Evolving", total=generations), thread.submit(timed)
        try:
            while wait([work], timeout=0.1).not_done:
                progress.update(bar, completed=len(run.history) - before)
        except KeyboardInterrupt:
            halt.request()
    outcome = work.result()
    if not run.history:
        raise click.Abort
    if outcome.ended:
        note(outcome.ended)
    return outcome


def _describe(champion: Genome) -> dict[str, Any]:
    network = champion.network
    return {
        "genome_id": champion.id,
        "generation": champion.generation.index,
        "fitness": plain(champion.fitness),
        "penalty": champion.penalty,
        "hidden_nodes": len(network.nodes) - network.outputs,
        "links": int(network.links["enabled"].sum()),
    }


def _result(outcome: Outcome) -> dict[str, Any]:
    setup, history = outcome.run.setup, outcome.run.history
    rows = [
        {
            "generation": generation.index,
            "best": plain(generation.summary.best),
            "mean": plain(generation.summary.mean),
            "mean_links": generation.summary.mean_links,
            "species": dict(generation.species[["id", "size"]].tolist()),
        }
        for generation in map(history.__getitem__, range(len(history)))
    ]
    return {
        "task": setup.task_argument,
        "method": setup.method,
        "preset": setup.preset,
        "seed": setup.settings.seed,
        "settings": {key: plain(value) for key, value in vars(setup.settings).items()},
        "solved": history.solved_at is not None,
        "solved_at": history.solved_at,
        "ended": outcome.ended,
        "generations": len(history),
        "evaluations": history[-1].summary.evaluations,
        "best_fitness": max((row["best"] for row in rows if row["best"] is not None), default=None),
        "champion": _describe(history.champion),
        **table_result(setup, outcome.run.task, history.champion.network),
        "seconds": outcome.seconds,
        "history": rows,
    }


def _report(outcome: Outcome) -> str:
    setup, history = outcome.run.setup, outcome.run.history
    solved = (
        "not solved" if history.solved_at is None else f"solved in generation {history.solved_at}"
    )
    champion = _describe(history.champion)
    method = "" if history[-1].speciated else f" by {METHODS[setup.method].title}"
    species = "species" if history[-1].speciated else "observed species"
    return (
        f"{setup.spec.title}{method}, seed {setup.settings.seed}: {solved}.\n"
        f"{counted(len(history), 'generation')} and "
        f"{counted(history[-1].summary.evaluations, 'evaluation')} in {outcome.seconds:.3f} s, "
        f"ending with {counted(len(history[-1].species), species, species)}.\n"
        f"Champion: genome {champion['genome_id']}, fitness {score(history.champion.fitness)}, "
        f"{counted(champion['hidden_nodes'], 'hidden node')}, {counted(champion['links'], 'link')}."
        + table_report(setup, outcome.run.task, history.champion.network)
    )


def _write_champion(path: Path, run: Experiment) -> None:
    from neatgui.encoding.named import NamedNetwork, node_names
    from neatgui.files.network_json import write_network
    from neatgui.workbench.storing import network_metadata

    champion, network = run.history.champion, run.history.champion.network
    metadata = network_metadata(network, run.setup, champion)
    names = node_names(network, run.setup.spec.inputs(run.setup.settings), run.setup.spec.outputs)
    write_network(path, NamedNetwork(network, names), metadata)
