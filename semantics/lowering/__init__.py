"""From a shader to the kernel. Each intrinsic's meaning is written once, here or in a plugin."""
