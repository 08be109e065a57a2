"""CPU schedules for elementwise work, reductions and scans."""
