"""Read, check, run and transform NIR, the shader IR of the Mesa graphics drivers."""

import lazy_loader

# This file is installed as `nirkit/__init__.py`, and the stub beside it lists the names.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
