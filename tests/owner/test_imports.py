"""The owner's modules form no import cycle, counting imports in functions and for types."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_of_the_owners_imports_itself_through_others():
    graph = grimp.build_graph("firmware_host", cache_dir=None)
    modules = graph.find_descendants("firmware_host.daemon.owner")
    imports = {it: graph.find_modules_directly_imported_by(it) & modules for it in modules}
    assert "firmware_host.daemon.owner.startup" in imports["firmware_host.daemon.owner.service"]
    TopologicalSorter(imports).prepare()
