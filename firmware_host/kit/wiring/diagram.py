"""A circuit as WireViz source, and that source as a picture."""

import subprocess
from collections import defaultdict
from typing import Any

import yaml
from wireviz import wireviz
from wireviz.wv_colors import COLOR_CODES, translate_color

from ..paper.shapes import MAKER
from .model import PI, Circuit, End, Wire

# WireViz's code for each colour's name, such as "BK" for "black".
COLOUR_CODES = {translate_color(code, "full"): code for code in COLOR_CODES["IEC"]}
CAPTION = f"The Pi's pins are given by place on the header, then by name. {MAKER}."
GRAPHVIZ_SECONDS = 120


class GraphvizError(Exception):
    """The picture could not be drawn."""


def wireviz_source(wired: Circuit) -> str:
    """Write the circuit as WireViz YAML. Its labels are HTML, so no user's text goes in them."""
    bundles: dict[tuple[str, str, str], list[Wire]] = defaultdict(list)
    for wire in wired.wires:
        bundles[wire.start.part, wire.end.part, wire.kind].append(wire)
    cables = {f"W{number}": wires for number, wires in enumerate(bundles.values(), 1)}
    harness = {
        "metadata": {"title": "Tableside wiring"},
        "options": {"bgcolor_connector": "#fbf5e6", "bgcolor_cable": "WH"},
        "connectors": {name: _connector(wired, name) for name in wired.parts},
        "cables": {name: _cable(wires) for name, wires in cables.items()},
        "connections": [_connection(name, wires) for name, wires in cables.items()],
        "tweak": {"append": f'graph [ranksep=0.5 pad=0.2 label="\\n{CAPTION}"]'},
    }
    return yaml.safe_dump(
        harness, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )


def diagram(source: str) -> bytes:
    graph: str = wireviz.parse(yaml.safe_load(source), return_types="harness").graph.source
    try:
        return subprocess.run(
            ["dot", "-Tsvg"],
            input=graph.encode(),
            capture_output=True,
            check=True,
            timeout=GRAPHVIZ_SECONDS,
        ).stdout
    except FileNotFoundError as error:
        raise GraphvizError("Graphviz is not installed (sudo apt install graphviz)") from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip() or f"status {error.returncode}"
        raise GraphvizError(f"Graphviz failed: {cause}") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GraphvizError(f"Graphviz failed: {error}") from error


def _connector(wired: Circuit, name: str) -> dict[str, Any]:
    part, ends = wired.parts[name], wired.ends(name)
    connector: dict[str, Any] = {"type": part.kind, "pins": [_pin(end) for end in ends]}
    if ends[0].number:
        connector["pinlabels"] = [end.pin for end in ends]
    if part.note:
        connector["notes"] = part.note
    title = "#bfe3c4" if name.startswith(PI) else "#f3d68a"
    return connector | {"show_pincount": False, "bgcolor_title": title}


def _cable(wires: list[Wire]) -> dict[str, Any]:
    cable = {"category": "bundle", "colors": [COLOUR_CODES[wire.colour] for wire in wires]}
    kind = {"type": wires[0].kind} if wires[0].kind else {}
    return cable | kind | {"show_name": False, "show_wirecount": False}


def _connection(name: str, wires: list[Wire]) -> list[dict[str, Any]]:
    return [
        {wires[0].start.part: [_pin(wire.start) for wire in wires]},
        {name: list(range(1, len(wires) + 1))},
        {wires[0].end.part: [_pin(wire.end) for wire in wires]},
    ]


def _pin(end: End) -> int | str:
    return end.number or end.pin
