"""Grading a class: `reading` -> `running` (which starts `inside`) -> `reports`."""
