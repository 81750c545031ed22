"""The jobs that `import hotsim` offers. The command line and the pages are drawn on these.

A scene is a file's path, the name of a bundled example, a dict, or what `load` returns.
Each module imports only what its jobs need, and is itself imported on first use.
"""
