"""GPU schedules for reductions and scans."""
