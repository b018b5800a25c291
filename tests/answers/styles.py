"""The ways of building a tool, applied to any answer that is one decorated function."""

import ast
import copy
import textwrap

IMPORTS = """
from typing import Annotated
from langchain_core.tools import BaseTool, StructuredTool, tool
from pydantic import BaseModel, Field
"""


def _split(source, name):
    tree = ast.parse(source)
    function = next(node for node in tree.body if getattr(node, "name", None) == name)
    tree.body.remove(function)
    decorator = "".join(f"@{ast.unparse(each)}\n" for each in function.decorator_list)
    function.decorator_list = []
    return IMPORTS + ast.unparse(tree) + "\n", decorator, function


def _changed(function, **fields):
    function = copy.deepcopy(function)
    vars(function).update(fields)
    return ast.unparse(function) + "\n"


def tool_styles(source, name):
    """The same tool, written in every style that LangChain offers."""
    head, decorator, function = _split(source, name)
    doc = ast.get_docstring(function)
    plain, renamed = _changed(function), _changed(function, name="corpo")
    undocumented = _changed(function, body=function.body[1:])
    noisy = _changed(
        function, body=[function.body[0], *ast.parse("print(1)").body, *function.body[1:]]
    )
    extra = copy.deepcopy(function.args)
    extra.args.append(ast.arg("detalhes", ast.Name("bool")))
    extra.defaults.append(ast.Constant(False))
    annotated = copy.deepcopy(function.args)
    for each in annotated.args:
        each.annotation = (
            ast.parse(f"Annotated[{ast.unparse(each.annotation)}, 'Um valor.']").body[0].value
        )
    defaults = [None] * (
        len(function.args.args) - len(function.args.defaults)
    ) + function.args.defaults
    fields = "".join(
        f"    {ast.unparse(each)} = {ast.unparse(default) if default else 'Field()'}\n"
        for each, default in zip(function.args.args, defaults, strict=True)
    )
    schema = f"class Entrada(BaseModel):\n{fields or '    pass'}\n"
    subclass = (
        f"{schema}class Minha(BaseTool):\n    name: str = {name!r}\n"
        f"    description: str = {doc!r}\n    args_schema: type = Entrada\n"
    )
    with_self = copy.deepcopy(function.args)
    with_self.args.insert(0, ast.arg("self"))
    method = textwrap.indent(_changed(function, name="_run", args=with_self), "    ")
    async_method = textwrap.indent(
        "async " + _changed(function, name="_arun", args=with_self), "    "
    )
    no_sync = "    def _run(self, **kwargs):\n        raise NotImplementedError\n"
    instance = f"{name} = Minha()"
    bodies = {
        "bare": f"@tool\n{plain}",
        "named": f"@tool({name!r})\n{renamed}{name} = corpo",
        "description option": f"@tool(description={doc!r})\n{undocumented}",
        "args_schema": f"{schema}@tool(args_schema=Entrada)\n{plain}",
        "StructuredTool": f"{renamed}{name} = StructuredTool.from_function(corpo, name={name!r})",
        "subclass": f"{subclass}{method}{instance}",
        "async subclass": f"{subclass}{no_sync}{async_method}{instance}",
        "async": f"{decorator}async {plain}",
        "Annotated": f"@tool\n{_changed(function, args=annotated)}",
        "extra optional parameter": f"@tool\n{_changed(function, args=extra)}",
        "prints inside": decorator + noisy,
    }
    styles = {style: head + body for style, body in bodies.items()}
    return styles | {"postponed": f"from __future__ import annotations\n{head}{decorator}{plain}"}


def tool_slips(source, name):
    """The mistakes that can be made with any tool that has a required parameter."""
    head, _, function = _split(source, name)
    first = function.args.args[0].arg
    untyped, mistyped, renamed = (copy.deepcopy(function) for _ in range(3))
    untyped.args.args[0].annotation = None
    mistyped.args.args[0].annotation = ast.Name("bool")
    for node in ast.walk(renamed):
        for attribute in ("arg", "id"):
            if getattr(node, attribute, None) == first:
                setattr(node, attribute, "outro_nome")
    printing = copy.deepcopy(function)
    for node in ast.walk(printing):
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.Call(ast.Name("print"), [node.value], [])
    bodies = {
        "no decorator": (_changed(function), "`@tool`"),
        "another name": (f"@tool('outra')\n{_changed(function)}", "veria o nome `outra`"),
        "missing type": (f"@tool\n{_changed(untyped)}", f"`{first}` está sem tipo"),
        "wrong type": (f"@tool\n{_changed(mistyped)}", f"o tipo de `{first}` é `boolean`"),
        "renamed parameter": (f"@tool\n{_changed(renamed)}", f"Não achei `{first}`"),
        "print for return": (f"@tool\n{_changed(printing)}", "`print` só mostra"),
    }
    return {slip: (head + body, words) for slip, (body, words) in bodies.items()}
