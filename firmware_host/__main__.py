import sys

from firmware_host.cli.main import main

sys.exit(main())
