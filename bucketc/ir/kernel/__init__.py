"""The kernel IR: what the threads of one launch do. Both targets use it."""
