"""`definicao_npm` skips the JSON Schema validator for plain schemas, and must agree with it."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from grader.course import COURSE

metaschema = Draft202012Validator(Draft202012Validator.META_SCHEMA)
values = st.sampled_from(
    ["string", "str", "", None, True, 1, -1, [], ["a"], ["a", "a"], [1], ["string"], {}]
)
keywords = st.sampled_from(["type", "description", "required", "enum", "minLength", "items"])
schemas = st.recursive(
    st.dictionaries(keywords, values, max_size=2) | values,
    lambda inner: st.fixed_dictionaries({"properties": st.fixed_dictionaries({"a": inner})}),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(schemas)
@example({"description": None})
@example({"required": ["a", "a"]})
@example({"type": "string", "minLength": 1})
def test_an_optional_parameter_passes_exactly_when_it_is_valid(optional):
    required = {"type": "string", "description": "O nome do pacote."}
    schema = {
        "type": "object",
        "properties": {"pacote": required, "outro": optional},
        "required": ["pacote"],
    }
    description = "Devolve a última versão publicada de um pacote."
    result = COURSE.grade(
        "definicao_npm", {"name": "ver_npm", "description": description, "input_schema": schema}
    )
    assert result.status == ("correto" if metaschema.is_valid(schema) else "incorreto")
