"""Sorts, and the totals of the segments that they give, as both targets see them."""
