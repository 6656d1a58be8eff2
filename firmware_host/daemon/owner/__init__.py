"""What the running table does for its owner: the jobs of its menu and of its settings page.

Only `dialogs`, `restarts` and `service` are imported at the start. The rest waits for a job.
"""
