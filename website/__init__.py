"""The course as a static site: `make site`. Sphinx renders the pages that this package writes."""
