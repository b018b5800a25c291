"""The course as data: each `aulaNN` module or package declares a `LESSON`."""
