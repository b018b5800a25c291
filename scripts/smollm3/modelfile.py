"""Write an Ollama Modelfile for SmolLM3-3B: modelfile.py MODEL_DIR MODEL.gguf MODELFILE

The model calls tools only under the exact preamble it was trained on, so the preamble is rendered
from the chat template that is downloaded with the weights.
"""

import re
import sys
from pathlib import Path

import jinja2

SYSTEM = (
    "You are a helpful AI assistant. When a function can answer the question, call it "
    "instead of guessing. Answer briefly, in the user's language."
)
ASSISTANT = "<|im_start|>assistant\n<think>\n\n</think>\n"
TURNS = (
    '{{ range .Messages }}{{ if eq .Role "user" }}<|im_start|>user\n{{ .Content }}<|im_end|>\n'
    '{{ else if eq .Role "assistant" }}' + ASSISTANT + "{{ .Content }}"
    "{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>\n"
    '{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}\n'
    "</tool_call>{{ end }}{{ end }}<|im_end|>\n"
    '{{ else if eq .Role "tool" }}<|im_start|>user\n'
    "<tool_response>\n{{ .Content }}\n</tool_response>\n"
    "Use este resultado para responder à minha pergunta.<|im_end|>\n"
    "{{ end }}{{ end }}" + ASSISTANT
)


def preamble(folder: Path) -> str:
    source = (folder / "chat_template.jinja").read_text(encoding="utf-8")
    template = jinja2.Template(
        re.sub(r"{% (end)?generation %}", "", source), trim_blocks=True, lstrip_blocks=True
    )
    rendered: str = template.render(
        messages=[{"role": "system", "content": "@SYSTEM@ /no_think"}],
        tools=["@TOOLS@"],
        strftime_now=lambda _: "",
    )
    return (
        rendered.replace("Today Date: \n", "")
        .replace("@SYSTEM@", "{{ if .System }}{{ .System }}{{ else }}" + SYSTEM + "{{ end }}")
        .replace("### Tools", "{{ if .Tools }}### Tools")
        .replace("@TOOLS@\n", "{{ range .Tools }}{{ json . }}\n{{ end }}")
        .replace("<|im_end|>", "{{ end }}<|im_end|>")
    )


def modelfile(folder: Path, weights: str) -> str:
    return (
        f'FROM "{weights}"\n'
        f'TEMPLATE """{preamble(folder)}{TURNS}"""\n'
        'PARAMETER stop "<|im_end|>"\n'
        "PARAMETER num_predict 300\n"
    )


if __name__ == "__main__":
    Path(sys.argv[3]).write_text(modelfile(Path(sys.argv[1]), sys.argv[2]), encoding="utf-8")
