"""The `vision` suite: single layers, and whole models with batch, height and width dynamic."""
