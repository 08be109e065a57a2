"""Elementwise work and reductions: their loop nests, and the ways of reducing that both targets use."""
