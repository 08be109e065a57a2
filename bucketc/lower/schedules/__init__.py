"""Schedules, each of which builds the kernel for one bucket of a group."""
