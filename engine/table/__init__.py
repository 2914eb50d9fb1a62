"""A table across many hands: seats, blinds, clocks, and cash, practice or tournament play.

`step.step` is the only way to change one, and `view.view_table` the only way to show one.
"""
