"""No module imports itself, however indirectly. Lazy and `TYPE_CHECKING` imports count too.

import-linter's contract for cycles is between packages, and a game's folder is meant to be both
below and above the packages that it plugs into.
"""

import grimp


def cycles(package):
    """Each import that is part of a cycle, with the shortest way back."""
    graph = grimp.build_graph(package, cache_dir=None)
    return [
        " -> ".join((module, *back))
        for module in sorted(graph.modules)
        for imported in sorted(graph.find_modules_directly_imported_by(module))
        if (back := graph.find_shortest_chain(imported, module))
    ]


def test_the_package_has_no_import_cycle():
    assert cycles("firmware_host") == []


def test_a_cycle_of_lazy_and_type_checking_imports_is_found(tmp_path, monkeypatch):
    (tmp_path / "ring").mkdir()
    (tmp_path / "ring/__init__.py").write_text("from . import a")
    (tmp_path / "ring/a.py").write_text("def later():\n    from . import b")
    (tmp_path / "ring/b.py").write_text("if TYPE_CHECKING:\n    from . import a")
    monkeypatch.syspath_prepend(tmp_path)
    assert cycles("ring") == ["ring.a -> ring.b -> ring.a", "ring.b -> ring.a -> ring.b"]
