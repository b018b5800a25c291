"""Terminal programs that the learner takes home, built around their own answer."""
