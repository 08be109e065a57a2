"""CPU schedules for matmuls."""
