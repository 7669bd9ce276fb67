"""SPIR-V modules, compiled from tests/plugins/spirv/shaders, and the tools that judge them."""

import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest
from commands import ROOT

FOLDER = ROOT / "tests/plugins/spirv/shaders"
NAMES = sorted(path.name for path in FOLDER.iterdir())
TOOLS = ROOT / ".tools/spirv"  # which .ci/run installs; a distribution's are too old for float controls
ENVIRONMENT = {
    **os.environ,
    "PATH": os.pathsep.join([str(TOOLS / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]),
    "LD_LIBRARY_PATH": str(TOOLS / "lib"),
    "VK_DRIVER_FILES": os.pathsep.join(map(str, TOOLS.glob("share/vulkan/icd.d/lvp_icd*.json"))),
}


def need_tools():
    if not TOOLS.exists():
        pytest.skip("glslang, SPIRV-Tools and lavapipe are not in .tools/spirv; .ci/run installs them")


def on_driver(module, case):
    """What `nirkit.run` returns, as lavapipe computes it."""
    need_tools()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.spv").write_bytes(module)
        Path(folder, "case.json").write_text(json.dumps(case))
        argv = [sys.executable, ROOT / "examples/vulkan_run.py", "module.spv", "case.json"]
        return json.loads(subprocess.check_output(argv, cwd=folder, env=ENVIRONMENT, timeout=120))


def tool(name, *arguments, given=b""):
    """What a tool writes to `-o`."""
    need_tools()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out")
        subprocess.run([TOOLS / "bin" / name, *map(str, arguments), "-o", output], input=given, check=True)
        return output.read_bytes()


@cache
def compiled(name, *flags):
    return tool("glslangValidator", "--quiet", "--target-env", "vulkan1.2", *flags, FOLDER / name)


def assembled(text):
    return tool("spirv-as", "--target-env", "vulkan1.1", "-", given=text.encode())


def assert_valid(module, environment="vulkan1.3"):
    need_tools()
    argv = [TOOLS / "bin/spirv-val", "--target-env", environment, "--scalar-block-layout", "-"]
    done = subprocess.run(argv, input=module, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def disassembled(module):
    return tool("spirv-dis", "-", given=module).decode()
