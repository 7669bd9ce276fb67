import signal
import subprocess
import sys
import time

import pytest
import z3

from nirkit.semantics.symbolic.checking import check, new_context

# Factoring a product of two large primes, which Z3 will not finish.
ASKING = """
import os, signal, sys, threading, z3
from nirkit.semantics.symbolic.checking import check

signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts without it

def ask():
    context = z3.Context()
    x, y = (z3.ZeroExt(127, each) for each in z3.BitVecs("x y", 127, context))
    solver = z3.SimpleSolver(context)
    solver.add(x * y == (2**107 - 1) * (2**89 - 1), x != 1, y != 1)
    print("asking", flush=True)
    print(check(solver), flush=True)

try:
    if sys.argv[1] == "main":
        ask()
    else:
        thread = threading.Thread(target=ask)
        thread.start()
        thread.join()
except KeyboardInterrupt:
    print("interrupted", flush=True)
    os._exit(0)
"""


def test_it_gives_the_solvers_answer():
    context = new_context()
    x, solver = z3.BitVec("x", 8, context), z3.SimpleSolver(context)
    solver.add(x * 3 == 1)
    assert check(solver) == z3.sat
    assert solver.model()[x].as_long() == 171
    solver.add(x & 1 == 0)
    assert check(solver) == z3.unsat


@pytest.mark.parametrize("thread", ["main", "other"])
def test_ctrl_c_is_no_answer(thread):
    with subprocess.Popen([sys.executable, "-c", ASKING, thread], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "asking\n"
            time.sleep(0.3)  # so that it lands inside Z3
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "interrupted\n"
        finally:
            child.kill()
