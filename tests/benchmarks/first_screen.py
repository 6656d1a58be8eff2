"""`tableside`, but it prints a line when the emulated panel first shows a picture."""

import sys

from firmware_host.cli import main


def parse_and_watch(words, parse=main._parse):
    """From inside `main`, so that everything loads when and as it always does."""
    from firmware_host.remote import virtual_rig

    class AnnouncingRig(virtual_rig.VirtualRig):
        announced = False

        def __init__(self, config):
            super().__init__(config)
            self.watch(self.announce)

        def announce(self):
            if not self.announced and self.picture().getbbox():
                self.announced = True
                print("first screen", flush=True)

    virtual_rig.VirtualRig = AnnouncingRig
    return parse(words)


main._parse = parse_and_watch
sys.exit(main.main())
