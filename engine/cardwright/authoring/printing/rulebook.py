"""A game's rules page, laid out as in the game and cut into pages."""

from contextlib import closing

from markdown_it import MarkdownIt

from cardwright.loading.files.reading import read_text
from cardwright.protocol.game import Game
from cardwright.scene import Document, GridBox, Label, SceneTree, VBox, Vec, geometry
from cardwright.scene.drawing.canvas import Draw, Text
from cardwright.scene.drawing.theme import Theme

MM_PER_UNIT = 0.2  # which makes text 11 points
_MARGIN = 22 / MM_PER_UNIT
_BODY, _HEADING = 20, 26
_STYLES = {
    "Node": {"font": "text", "font_size": _BODY},
    "title": {"font": "bold", "font_size": 44},
    "heading": {"font": "bold", "font_size": _HEADING},
    "strong": {"font": "bold"},
    "header": {"font": "italic"},
    "inset": {"padding": [16, 4, 16, 4]},
}


def rules_pages(tree: SceneTree, game: Game, paper: Vec) -> list[list[Draw]]:
    """Lines of text, each with its `rect` measured from its page's corner."""
    text = read_text(tree.resources.path(game.rules)).lstrip() if game.rules else game.description
    if not (body := text.partition("\n")[2] if text.startswith("# ") else text).strip():
        return []
    width, height = (side / MM_PER_UNIT - 2 * _MARGIN for side in paper)
    with closing(SceneTree(tree.library, tree.metrics, theme=Theme({}, _STYLES))) as stage:
        column = VBox(size=(width, 0), anchor="top_left", gap=16)
        column.add_child(Label(text=game.title, style="title", wrap=True))
        column.add_child(Document(text=_with_headers(body)))
        stage.change_scene(column)
        for table in column.below(GridBox):
            _fit_for_paper(table, width)
        stage.frame(0)
        lines = [(geometry.bounds(d.transform, d.rect), d) for d in stage.draws if isinstance(d.picture, Text)]
    pages: list[list[Draw]] = [[]]
    top = 0.0
    for rect, draw in sorted(lines, key=lambda line: (round(line[0].y), line[0].x)):
        assert isinstance(draw.picture, Text)
        is_heading = draw.picture.size >= _HEADING or draw.picture.font == "italic"
        if rect.y - top > height - 4 * _BODY * is_heading:  # it stays with what follows
            pages.append([])
            top = rect.y - draw.picture.size
        pages[-1].append(draw._replace(rect=rect._replace(x=rect.x + _MARGIN, y=rect.y - top + _MARGIN)))
    return pages


def _with_headers(markdown: str) -> str:
    """A Document leaves out a table's header, so that is repeated as its first row."""
    lines, tokens = markdown.split("\n"), MarkdownIt("commonmark").enable("table").parse(markdown)
    for first, _ in (token.map for token in reversed(tokens) if token.type == "table_open" and token.map):
        lines.insert(first + 2, lines[first])
    return "\n".join(lines)


def _fit_for_paper(table: GridBox, width: float) -> None:
    """A first cell that is too long wraps, where on a screen it would be cut short."""
    cells = list(table.below(Label))
    for cell in cells[: table.columns]:
        cell.style = "header"
    for cell in cells[:: table.columns]:
        if cell.text_width(cell.text, cell.look()) > width / 3:
            cell.wrap, cell.size = True, (width / 3, 0)
