"""Commands: every change that a menu, a page, a phone, a script or the owner can ask for.

A command is a class in one of these modules and a row in policy.py. All go through gate.py.
"""
