"""Schedules for CPUs. A launch's threads are the lanes of a vector, and its blocks are tiles for a pool."""
