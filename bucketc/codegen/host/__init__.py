"""LLVM IR for the host: the dispatcher, its CPython entry, and the thread pool."""
