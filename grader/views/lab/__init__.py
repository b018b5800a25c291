"""The description lab: the same questions, under different descriptions of the same tools."""
