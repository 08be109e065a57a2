"""Attention as both targets see it: its heads, its tiles, its scores and its softmax."""
