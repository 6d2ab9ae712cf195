"""A simulated family, which knows only what people at the table know, and is not polite.

`onlooker` is all that it can see. `planning` decides on a move, and `moves` makes it, with every
bad habit. `mishaps` are the things that are no move. `mending` follows the table's sentences.
Only the `auditor` sees the secrets. It is no player, and checks the table against what was meant.
"""
