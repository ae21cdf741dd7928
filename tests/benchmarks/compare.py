"""Wall time of ready-made comparisons, as whole commands: start-up included, compiling not.

python -m tests.benchmarks.compare [NAME ...]
"""

import json
import os
import subprocess
import sys
import time

from neatgui.run.threads import core_count

QUICK = ("methods", "paper-xor", "threshold", "speciation", "starting-small", "ablations", "fast")


def timed(name, *options):
    command = [sys.executable, "-m", "neatgui", "compare", name, "--json", *options]
    started, cpu = time.perf_counter(), sum(os.times()[2:4])
    result = json.loads(subprocess.check_output(command))
    runs = sum(len(arm["runs"]) for arm in result["arms"])
    return time.perf_counter() - started, sum(os.times()[2:4]) - cpu, runs


if __name__ == "__main__":
    print(f"{core_count()} cores; the median of three")
    for name in sys.argv[1:] or QUICK:
        timed(name, "--runs", "1", "--budget", "1")  # compiles
        wall, cpu, runs = sorted(timed(name) for _ in range(3))[1]
        print(f"{name:32}{runs:5} runs{wall:8.2f} s{cpu:8.2f} s of CPU", flush=True)
