"""The commands: arguments, files and terminal output."""

import gc

# Modules and the IR are large cyclic graphs, which frequent collections would walk again and again for nothing.
gc.set_threshold(400_000, 10, 10)
