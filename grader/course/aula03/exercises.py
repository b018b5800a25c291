from grader.course.aula03.npm import definicao_npm
from grader.course.aula03.search import web_search
from grader.course.aula03.stock import get_stock_price
from grader.course.aula03.weather import get_weather

EXERCISES = [get_weather, web_search, get_stock_price, definicao_npm]
