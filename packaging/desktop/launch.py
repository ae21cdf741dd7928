"""Where the bundle starts, and with it each of its child processes."""

import multiprocessing
import runpy

multiprocessing.freeze_support()  # a comparison's worker goes no further
runpy.run_module("neatgui", run_name="__main__")
