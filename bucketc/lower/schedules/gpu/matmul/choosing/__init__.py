"""The cost model, and the buckets that come of it."""
