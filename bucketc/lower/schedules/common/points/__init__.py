"""Computing a group's terms at some points: chunks, their loads and stores, and each operation's full meaning."""
