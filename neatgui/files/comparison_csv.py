"""A comparison's runs as a table, a row a run."""

from pathlib import Path

from neatgui.files.disk import write_bytes
from neatgui.files.spreadsheet import csv_text
from neatgui.model.comparison import Trial
from neatgui.model.evidence import Evidence

FACTS = tuple(name for name in Trial._fields if not name.endswith("_curve"))


def write_runs(path: Path, evidence: Evidence) -> None:
    budget, rows = evidence.comparison.budget, []
    for tally in evidence.tallies():
        label, setup, _ = tally.arm
        start = [label, setup.task_argument, setup.method, setup.preset, budget]
        rows += [[*start, *(getattr(trial, name) for name in FACTS)] for trial in tally.trials]
    header = ["arm", "task", "method", "preset", "budget", *FACTS]
    write_bytes(path, csv_text(header, rows).encode())
