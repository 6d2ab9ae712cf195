"""The reader chips and their tags, emulated at the level of registers and air frames.

All but `faulty_rack` run under MicroPython as well, so that the firmware can be tested against
them. They read their clock's ticks as plain microseconds, so it must not wrap.
"""
