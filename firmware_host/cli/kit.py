"""`tableside kit`: draw the boards, the templates, the wiring and the parts list."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from firmware_host.common.errors import CommandError
from firmware_host.config.presets import BOARD

from . import options

EXTRA = ("reportlab", "wireviz", "yaml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="where to write; made if need be"
    )
    options.add_config(parser)


def run(args: argparse.Namespace) -> int:
    if not all(map(find_spec, EXTRA)):
        raise CommandError(
            "drawing the kit needs the extra [kit]. Install Tableside again with it: "
            "in its checkout, pip install '.[kit]'"
        )
    from firmware_host.kit import banner, contents
    from firmware_host.kit.wiring.diagram import GraphvizError, diagram

    config = options.config(args)
    files = contents.build_files(config) | contents.game_files(config)
    diagram_error = None
    if config.preset == BOARD:
        wanted = ("-card", "-worksheet", *contents.FOR_VISITORS)
        files = {name: it for name, it in files.items() if Path(name).stem.endswith(wanted)}
        print(f"The {BOARD} has no wiring. For its parts and sheets, see hardware/board/README.md.")
    else:
        try:
            files[contents.WIRING_DIAGRAM] = diagram(files[contents.WIRING_SOURCE].decode())
        except GraphvizError as error:
            diagram_error = error
    try:
        contents.write(files, args.out)
    except OSError as error:
        cause = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise CommandError(f"cannot write the kit to {args.out}: {cause}") from error

    print(f"Wrote {len(files)} files to {args.out}:", *sorted(files), sep="\n  ")
    print('Print at 100% ("actual size"), and check the ruler on the page.')
    for key in banner.unprintable(config.look):
        options.warn(f"the cards leave out {key}, as no font here has its letters")
    if diagram_error:
        source = contents.WIRING_SOURCE
        options.warn(
            f"the wiring diagram is there only as its WireViz source, {source}: {diagram_error}"
        )
    return 0
