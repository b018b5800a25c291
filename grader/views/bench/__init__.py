"""`bancada`: a chat with the learner's own work, in which they may play the model."""
