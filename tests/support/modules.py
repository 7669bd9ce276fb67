"""SPIR-V modules, compiled from tests/plugins/spirv/shaders, and the tools that judge them."""

import json
import os
import re
import subprocess
import sys
import tempfile
import warnings
from functools import cache
from pathlib import Path

import pytest
from commands import ROOT

import nirkit

FOLDER = ROOT / "tests/plugins/spirv/shaders"
NAMES = sorted(path.name for path in FOLDER.iterdir())
TOOLS = ROOT / ".tools/spirv"  # which .ci/run installs; a distribution's are too old for float controls
ENVIRONMENT = {
    **os.environ,
    "PATH": os.pathsep.join([str(TOOLS / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]),
    "LD_LIBRARY_PATH": str(TOOLS / "lib"),
    "VK_DRIVER_FILES": os.pathsep.join(map(str, TOOLS.glob("share/vulkan/icd.d/lvp_icd*.json"))),
}
SWIFTSHADER = Path("/usr/lib/chromium/vk_swiftshader_icd.json")  # a driver that shares no code with Mesa
DRIVERS = ["lavapipe", "SwiftShader"]


def need_tools():
    if not TOOLS.exists():
        pytest.skip("glslang, SPIRV-Tools and lavapipe are not in .tools/spirv; .ci/run installs them")


def environment_of(driver):
    need_tools()
    if driver == "lavapipe":
        return ENVIRONMENT
    if not SWIFTSHADER.exists():
        pytest.skip("SwiftShader comes with Debian's chromium, which .ci/run installs")
    return {**ENVIRONMENT, "VK_DRIVER_FILES": str(SWIFTSHADER)}


def on_driver(module, case, driver="lavapipe"):
    """What `nirkit.run` returns, as a driver computes it."""
    environment = environment_of(driver)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.spv").write_bytes(module)
        Path(folder, "case.json").write_text(json.dumps(case))
        argv = [sys.executable, ROOT / "examples/vulkan_run.py", "module.spv", "case.json"]
        return json.loads(subprocess.check_output(argv, cwd=folder, env=environment, timeout=120))


@cache
def _vkdraw():
    """The program, and the folder that holds it for as long as the tests run."""
    if not (TOOLS / "include/vulkan").exists():
        pytest.skip("Vulkan's headers are not in .tools/spirv; .ci/run installs them")
    folder = tempfile.TemporaryDirectory()
    program, source = Path(folder.name, "vkdraw"), ROOT / "tests/support/vkdraw.c"
    libraries = [f"-I{TOOLS}/include", f"-L{TOOLS}/lib", "-lvulkan", "-lm"]
    subprocess.run(["gcc", "-O1", source, "-o", program, *libraries], check=True)
    return program, folder


def drawn(old, new, driver, *flags):
    """Draws with two pairs of a vertex and a fragment module: "same" bit for bit, "close" or "differs"."""
    environment = environment_of(driver)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.spv") for number in range(4)]
        for path, module in zip(paths, (*old, *new)):
            path.write_bytes(module)
        done = subprocess.run([_vkdraw()[0], *flags, *paths], env=environment, capture_output=True, timeout=120)
    verdict = done.stdout.decode()
    assert re.search(r"varied=[1-9]", verdict), f"a flat picture proves nothing: {verdict}"
    return verdict.split()[0]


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


@cache
def glsl(stage, source, *flags, extensions=(), target="vulkan1.2"):
    lines = ["#version 460", *(f"#extension GL_{name} : require" for name in extensions), source]
    arguments = "--quiet", "--target-env", target, *flags, "--stdin", "-S", stage
    return tool("glslangValidator", *arguments, given="\n".join(lines).encode())


def assembled(text, target="vulkan1.1"):
    return tool("spirv-as", "--target-env", target, "-", given=text.encode())


def through(module, passes="default", backend="spirv", **choices):
    """A module after nirkit, which must be valid, need nothing new, and come out the same by way of text."""
    shaders = [nirkit.optimize(shader, passes) for shader in nirkit.parse_all(module, **choices)]
    with warnings.catch_warnings(action="error"):
        written = nirkit.emit(shaders, backend)
    assert_valid(written)
    assert nirkit.emit([nirkit.parse(str(shader)) for shader in shaders], backend) == written
    return written


def assert_valid(module, environment="vulkan1.3"):
    need_tools()
    argv = [TOOLS / "bin/spirv-val", "--target-env", environment, "--scalar-block-layout", "-"]
    done = subprocess.run(argv, input=module, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def disassembled(module, *flags):
    return tool("spirv-dis", *flags, "-", given=module).decode()
