"""Sizes as polynomials over dimensions, what is known of them, and conditions on them."""
