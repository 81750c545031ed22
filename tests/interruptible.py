"""Processes that Ctrl-C can stop."""

import signal
import subprocess


def interruptible(command, **options):
    # A shell's background job ignores Ctrl-C, and would pass that on to its children.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return subprocess.Popen(command, **options)
