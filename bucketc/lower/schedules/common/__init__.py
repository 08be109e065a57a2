"""The schedule protocol, the workloads that schedules take, and what both targets' schedules share."""
