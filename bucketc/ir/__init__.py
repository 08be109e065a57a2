"""The forms that a program takes: a graph, kernels, and the plan that the host follows."""
