"""What the operations of Mesa's drivers mean, and what their passes take for granted: see docs/drivers.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nirkit import hookimpl

if TYPE_CHECKING:
    from nirkit import Driver, Meaning


@hookimpl
def nirkit_meanings() -> list[Meaning | Driver]:
    from nirkit import meanings_in  # only a command that runs or compares shaders needs all this
    from nirkit.plugins.drivers import common, lavapipe, opengl, radv, turnip, v3dv

    # OpenGL comes first, since a Gallium driver shares its vendor's passes but not the conventions of its Vulkan one.
    modules = (opengl, radv, turnip, v3dv, lavapipe, common)
    return [item for module in modules for item in (*meanings_in(vars(module)), module.DRIVER)]
