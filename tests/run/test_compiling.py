import subprocess
import sys

from neatgui.model.methods import METHODS
from neatgui.model.protocols import Halt
from neatgui.model.tasks import TASKS
from neatgui.run import compiling
from neatgui.run.compiling import compile_in_child, compile_kernels, is_compiled


def test_tasks_are_compiled_by_kernel_group(monkeypatch, tmp_path):
    def modules(task):
        return {function.__module__ for function in compiling._functions_to_compile(task)}

    monkeypatch.setattr(compiling, "kernel_folder", lambda: tmp_path)
    assert not any(map(is_compiled, TASKS))
    assert {"neatgui.methods.neat.breeding", "neatgui.tasks.rows"} <= modules("xor")
    assert not {"neatgui.tasks.poles", "neatgui.tasks.flappy"} & modules("xor")
    compile_kernels("xor")
    assert [task for task in TASKS if is_compiled(task)] == list(TASKS)[:6]
    assert "neatgui.methods.neat.breeding" not in modules("pole")
    compile_kernels("pole")
    assert [task for task in TASKS if not is_compiled(task)] == ["flappy"]


def test_methods_are_compiled_one_by_one(monkeypatch, tmp_path):
    monkeypatch.setattr(compiling, "kernel_folder", lambda: tmp_path)
    compile_kernels("pole", "node")
    assert [method for method in METHODS if is_compiled("pole", method)] == ["node"]
    compile_kernels("xor", "path")
    assert [method for method in METHODS if is_compiled("xor", method)] == ["path"]


def test_neat_loads_nothing_of_the_other_methods():
    script = (
        "from neatgui.run.compiling import compile_kernels\n"
        "from neatgui.kernels.jit import KERNELS\n"
        "compile_kernels('xor', 'neat')\n"
        "print(*(kernel.__module__ for kernel in KERNELS if kernel.signatures))\n"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.split(".")[2] for name in modules if ".methods." in name} == {"neat"}
    assert "neatgui.tasks.training" not in modules


def test_a_child_reports_from_0_to_1():
    shares = []
    compile_in_child("flappy", "neat", shares.append, Halt())
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(shares)
    assert is_compiled("flappy")
