"""Cocawount, a push-your-luck race.

rules.py      what may happen: rolls, moves, busts, and which chips a landing frees
controls.py   what the buttons do
view.py       how the panel draws it and the lights show it
page.py       how the browser draws and explains it
print.py      the printed board and card
ai/           the computer player
"""
