"""The course's contents, for `grader listar`."""

import json

from grader.course import COURSE


def as_text() -> str:
    lines = []
    for lesson in COURSE.lessons():
        lines.append(f"{lesson.number}  {lesson.title} ({len(lesson.questions)} perguntas)")
        lines += [f"      {each.id}: {each.title}" for each in lesson.exercises]
    return "\n".join(lines)


def as_json_text() -> str:
    exercises = [
        {"id": exercise.id, "aula": lesson.number, "titulo": exercise.title}
        for lesson in COURSE.lessons()
        for exercise in lesson.exercises
    ]
    questions = [
        {
            "id": question.id,
            "aula": lesson.number,
            "enunciado": question.prompt,
            "opcoes": [
                {"texto": option.text, "correta": option.correct, "explicacao": option.explanation}
                for option in question.options
            ],
        }
        for lesson in COURSE.lessons()
        for question in lesson.questions
    ]
    contents = {"exercicios": exercises, "perguntas": questions}
    return json.dumps(contents, ensure_ascii=False, indent=2)
