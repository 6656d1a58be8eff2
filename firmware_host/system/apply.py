"""Make the system match the config: its buses, first screen, Wi-Fi and time zone."""

from firmware_host.config import ConfigError, load_config

from . import clock, network
from .client import HelperError
from .paths import NEEDS_REBOOT, RELEASE, SPLASH, SYSTEM_CONFIG, SYSTEM_STATE
from .privileges import as_service_user, run
from .splash import record_splash


def apply(password: str | None = None) -> dict[str, object]:
    try:
        with as_service_user():
            config = load_config(SYSTEM_CONFIG, state=SYSTEM_STATE, on_fault=lambda _: None)
    except ConfigError as error:
        raise HelperError(str(error)) from error
    network.join(config.wifi, password or config.wifi.password)
    if config.clock.zone:
        clock.set_zone(config.clock.zone)
    record_splash(config, SPLASH)
    installer = "sh", RELEASE / "systemd/install.sh", "--buses"
    run(*installer, failure="the boot settings on the card cannot be written")
    return {"reboot": NEEDS_REBOOT.exists()}
