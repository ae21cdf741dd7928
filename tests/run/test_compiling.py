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


def test_a_child_reports_from_0_to_1():
    shares = []
    compile_in_child("flappy", "neat", shares.append, Halt())
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares == sorted(shares)
    assert is_compiled("flappy")
