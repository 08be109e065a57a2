"""`make lint` keeps the packages in layers. This keeps the modules within them out of circles."""

from graphlib import TopologicalSorter

import grimp


def test_no_imports_go_in_a_circle():
    """Those inside functions count too, as do those that only type checkers see."""
    graph = grimp.build_graph("bucketc", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # It raises, and names the circle.
    assert order.index("bucketc.ir.graph.nodes") < order.index("bucketc.pipeline")
