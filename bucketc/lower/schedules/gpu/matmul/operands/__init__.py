"""How operands get from memory to a main loop."""
