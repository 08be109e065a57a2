"""Users' arrays: reading and making them, and keeping them alive."""
