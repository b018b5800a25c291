"""The teacher's side of a run: starting processes, watching them and reading their word."""
