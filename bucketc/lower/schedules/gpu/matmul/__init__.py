"""GPU schedules for matmuls."""
