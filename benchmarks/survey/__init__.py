"""The `survey` suite: random PyTorch programs at random shapes, against the floor and the per-shape peer."""
