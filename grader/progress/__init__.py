"""What the learner has done, kept between runs."""
