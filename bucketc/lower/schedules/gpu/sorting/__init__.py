"""Sorts on a GPU, and the totals of the segments that they give."""
