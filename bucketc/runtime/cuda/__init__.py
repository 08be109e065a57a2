"""An NVIDIA GPU: its driver, its compiler, and its streams."""
