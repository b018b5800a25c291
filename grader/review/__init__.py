"""Reviews tools as a model reads them. Nothing here runs or changes a tool."""

from grader.review.report import advice, review

__all__ = ["advice", "review"]
