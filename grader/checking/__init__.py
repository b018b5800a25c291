"""Exercises, results, and the reusable checks that lessons are graded with."""
