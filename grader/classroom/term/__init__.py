"""A whole term in one folder: `grader turma`."""
