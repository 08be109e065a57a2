"""A matmul as both targets see it: its axes, its operands and its groups of rows."""
