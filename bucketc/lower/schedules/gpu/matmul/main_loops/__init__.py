"""The schedules, each with its loop along K."""
