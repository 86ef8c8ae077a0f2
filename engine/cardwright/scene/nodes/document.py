"""A node that shows Markdown."""

from typing import TYPE_CHECKING

from cardwright.scene.core import prop
from cardwright.scene.node import Node
from cardwright.scene.nodes.containers import GridBox, HBox, VBox
from cardwright.scene.nodes.labels import Label

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


class Document(VBox):
    """Headings, paragraphs, lists and tables. Emphasis and links are shown as plain text."""

    text: str = prop("")
    """What it shows, in Markdown."""
    gap = 12

    def prepare(self) -> None:
        self.changed("text")

    def changed(self, name: str) -> None:
        if name == "text":
            from markdown_it import MarkdownIt  # slow to import, and most screens have no document
            from markdown_it.tree import SyntaxTreeNode

            self.clear()
            for block in SyntaxTreeNode(MarkdownIt("commonmark").enable("table").parse(self.text)).children:
                self.add_child(_node(block))


def _node(block: "SyntaxTreeNode") -> Node:
    if block.type == "heading":
        return Label(text=_words(block), style="heading", margin=(0, 10, 0, 0))
    if block.type == "table":
        rows = [row.children for part in block.children[1:] for row in part.children]
        grid = GridBox(columns=len(block.children[0].children[0].children), gap=(20, 8), style="inset")
        for first, *rest in rows:
            grid.add_child(Label(text=_words(first), style="strong", vertical_align="start"))
            for cell in rest:
                grid.add_child(Label(text=_words(cell), wrap=True, expand=1, vertical_align="start"))
        return grid
    if block.type in ("bullet_list", "ordered_list"):
        items = VBox(gap=6)
        for number, item in enumerate(block.children, 1):
            row = items.add_child(HBox(gap=10, margin=(8, 0, 0, 0)))
            mark = "•" if block.type == "bullet_list" else f"{number}."
            row.add_child(Label(text=mark, style="strong", vertical_align="start"))
            row.add_child(Label(text=_words(item), wrap=True, expand=1))
        return items
    return Label(text=_words(block), wrap=True)


def _words(block: "SyntaxTreeNode") -> str:
    if block.type in ("softbreak", "hardbreak"):
        return " "
    if block.children:
        return ("" if block.type in ("inline", "strong", "em", "link") else " ").join(map(_words, block.children))
    return block.content.rstrip("\n") if block.token else ""
