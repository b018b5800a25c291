"""Um PDF pequeno e de verdade, para a aula 14 ter o que ler."""

from collections.abc import Sequence
from pathlib import Path

# Typesetters draw "fi" and "fl" as one glyph each, and so does this font.
_LIGATURES = {"fi": "\x01", "fl": "\x02"}
_FONT = (
    b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman"
    b"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>"
)
_DRAWING = b"150 330 120 130 re 135 190 150 140 re 285 210 25 10 re S"


def _content(page: str) -> bytes:
    if not page:
        return _DRAWING
    for letters, glyph in _LIGATURES.items():
        page = page.replace(letters, glyph)
    lines = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in page.split("\n"))
    return f"BT /F 12 Tf 18 TL 50 540 Td {lines}ET".encode()


def escrever_pdf(caminho: Path, paginas: Sequence[str]) -> None:
    """Uma página para cada texto. A de texto vazio leva só um desenho."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * at) for at in range(len(paginas)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%b]/Count %d/MediaBox[0 0 420 595]>>" % (kids, len(paginas)),
        _FONT,
    ]
    for content in map(_content, paginas):
        objects += [
            b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % (len(objects) + 2),
            b"<</Length %d>>\nstream\n%b\nendstream" % (len(content), content),
        ]
    body, size = b"%PDF-1.4\n", len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n" % size
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    caminho.write_bytes(body + table + trailer)
