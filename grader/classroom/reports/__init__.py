"""What the teacher and the students get back."""
