"""What runs in the processes that hold a student's code, and in those that fork them."""
