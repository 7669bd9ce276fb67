"""Read, check, run and transform NIR, the shader IR of the Mesa graphics drivers."""

import lazy_loader

# This file is installed as `nirkit/__init__.py`. Importing all that the stub beside it names would double a short run.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
