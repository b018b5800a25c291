from grader.course import lesson

LESSON = lesson(
    __name__,
    "Descrições e esquemas",
    ["get_weather", "web_search", "get_stock_price", "definicao_npm"],
)
