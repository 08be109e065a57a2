"""GPU schedules for attention."""
