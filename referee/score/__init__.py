"""The core: observations and commands in, events and a state out. No pixels, threads, files or clock."""
