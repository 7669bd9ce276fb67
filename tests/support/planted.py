"""A plugin of passes that go wrong, each in its own way."""

import os
import subprocess
import time
from itertools import repeat
from pathlib import Path

from nirkit import Builder, function_pass, hookimpl


@function_pass("miscompile")
def miscompile(func, *, old: str = "umax", new: str = "imax"):
    for instr in func.instructions(old):
        instr.replace_with(Builder(before=instr).alu(new, *instr.sources))


@function_pass("crash")
def crash(func):
    for instr in func.instructions("ishl"):
        if instr.block.enclosing_loop:
            raise KeyError(instr.opcode)


@function_pass("corrupt")
def corrupt(func):
    for phi in func.instructions("phi"):
        if len(phi.sources) > 1:
            phi.remove_source(phi.sources[0].block)


@function_pass("die")
def die(func, *, once: str = ""):
    """End the process on a shader that demotes; with `once`, only if that file does not exist yet."""
    if any(func.instructions("demote")) and not (once and Path(once).exists()):
        if once:
            Path(once).touch()
        os._exit(1)


@function_pass("hang")
def hang(func, *, notes: str = "", stubborn: bool = False):
    """Never finish a shader that demotes. With `notes`, start a child and write both process ids to that file."""
    if any(func.instructions("demote")):
        if notes:
            Path(notes).write_text(f"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}")
        if stubborn:
            sum(repeat(0))  # which lets no other thread and no signal handler run
        while True:
            time.sleep(0.01)


@hookimpl
def nirkit_passes():
    return (miscompile, crash, corrupt, die, hang)
