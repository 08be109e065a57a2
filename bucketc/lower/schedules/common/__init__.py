"""The schedule protocol. The folders have what both targets' schedules share."""
