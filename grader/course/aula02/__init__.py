from grader.course import lesson

LESSON = lesson(
    __name__,
    "A primeira ferramenta",
    ["calculate_compound_interest", "count_text", "calculate", "convert_temperature"],
)
