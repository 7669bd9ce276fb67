"""The one way to put a question to Z3."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor, wait

import z3

_PATIENCE = 0.05  # seconds


def new_context() -> z3.Context:
    """For one thread's terms. Python's collector may free them from any other, which Z3 must be told."""
    context = z3.Context()
    z3.Z3_enable_concurrent_dec_ref(context.ref())
    return context


def check(solver: z3.Solver) -> z3.CheckSatResult:
    """As `solver.check()`, but a signal never changes the answer.

    Left alone, Z3 takes Ctrl-C away from the whole process and answers `unknown`. Here Python keeps it, and Z3 works
    in a thread of its own, so that `KeyboardInterrupt` is raised at once. Python raises that in the main thread
    only: a question that another thread has asked runs on, to its true answer or its `rlimit`.
    """
    solver.set(ctrl_c=False)
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(solver.check)
        try:
            while not answer.done():  # a signal that reaches Z3's thread does not end a wait here
                wait([answer], _PATIENCE)
            return answer.result()
        finally:
            while not answer.done():  # Z3 forgets a request to stop that comes before it has begun
                solver.interrupt()
                wait([answer], _PATIENCE)
