"""The menu "This table": the settings page's code, and the jobs that the daemon offers."""

from firmware_host.table import codes, dialogs
from firmware_host.table.phrases import say
from firmware_host.table.scenes import Job, OwnerMenu, Purpose
from firmware_host.table.state import Table

from . import fields
from .forms import Field, Form, submenu_form

TITLE = say("This table")
LABELS = {
    Job.NETWORK: say("Network"),
    Job.HOTSPOT: say("Hotspot"),
    Job.CLOCK: say("Clock"),
    Job.BACKUP: say("Back up"),
    Job.RESTORE: say("Restore"),
    Job.UPDATE: say("Update"),
    Job.REPORT: say("Fault report"),
    Job.SET_UP: say("Set up parts"),
    Job.RESTART: say("Restart"),
    Job.SHUT_DOWN: say("Shut down"),
}


def menu_fields(table: Table) -> list[Field]:
    return [fields.opening(table, TITLE, OwnerMenu(table.scene))] if table.config.jobs else []


def form(table: Table, scene: OwnerMenu) -> Form:
    def field(job: Job) -> Field:
        return Field(
            LABELS[job], open=lambda moment: dialogs.wanting(table, job, LABELS[job], moment.now)
        )

    page = Field(
        say("Settings page"), open=lambda moment: codes.opened(table, Purpose.OWNER, moment.now)
    )
    return submenu_form(table, scene, TITLE, [page, *map(field, table.config.jobs)])
