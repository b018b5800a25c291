"""`python -m grader`, for machines where the `grader` command is not on the PATH."""

from grader.cli import main

main()
