"""From what the teacher downloaded to a list of submissions. Nothing here runs their code."""
