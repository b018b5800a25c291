"""What an exercise is, and how an answer gets its result. Nothing here knows a lesson."""
