"""Where the table's results go besides the phones: the lights, the buzzer and the service log.

`output.py` is the interface that they share. To add one, see `devices/__init__.py`.
"""
