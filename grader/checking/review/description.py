"""Does the description tell the model more than the name and the schema already do?"""

from grader.checking.review.definition import Definition
from grader.checking.review.finding import Finding, Topic
from grader.checking.review.vocabulary import subjects


def description_findings(tool: Definition) -> list[Finding]:
    if len(subjects(tool.description) - subjects(tool.name)) >= 2:
        return []
    message = (
        "A descrição diz pouco além do nome, e é por ela que o modelo escolhe a ferramenta. Diga "
        "o que ela faz, com quais dados e o que devolve."
    )
    return [Finding(Topic.DESCRIPTION, message, cost=0.3, ceiling=0.3)]
