"""Cutting a group's shapes into buckets, and the strategies that place the edges."""
