"""What the running table does for its owner: the jobs of its menu and of its settings page.

`service` builds the parts that `parts.Owner` lists. Three modules use them, and each is imported
only when it has work to do: `startup`, `menu_jobs` and `page`.
"""
