"""The menu "This table": the settings page's code, and the jobs that the daemon offers."""

from firmware_host.table.codes import CODE_SECONDS
from firmware_host.table.dialogs import ONE_MOMENT
from firmware_host.table.phrases import say
from firmware_host.table.scenes import CodeScreen, Job, JobWanted, OwnerMenu, Purpose, Question
from firmware_host.table.state import Table

from . import fields
from .forms import Field, Form, submenu_form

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


def form(table: Table, scene: OwnerMenu) -> Form:
    def field(job: Job) -> Field:
        waiting = Question(LABELS[job], ONE_MOMENT, None)
        return fields.link(LABELS[job], JobWanted(scene, waiting, job=job))

    code = CodeScreen(scene, Purpose.OWNER, table.active_at + CODE_SECONDS)
    page = fields.link(say("Settings page"), code)
    return submenu_form(scene, fields.THIS_TABLE, [page, *map(field, table.config.jobs)])
