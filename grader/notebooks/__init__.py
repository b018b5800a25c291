"""Where the course's notebooks are, and the conventions of their cells."""
