"""From a graph to fused groups, and where their intermediates live."""
