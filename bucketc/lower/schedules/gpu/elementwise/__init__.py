"""GPU schedules for groups with no reduction."""
