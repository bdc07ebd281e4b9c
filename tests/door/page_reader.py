"""Reads a web page of tables as its visitor would."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.elements = []  # Each is a tag and its attributes.
        self.texts = {tag: [] for tag in ("title", "style", "h1", "p", "caption", "bdi", "text")}
        self.tables = []  # Each is a list of rows of cells, with the headings first.
        self._open = {}
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("th", "td", *self.texts):
            self._open[tag] = self.texts[tag] if tag in self.texts else self.tables[-1][-1]
            self._open[tag].append("")

    def handle_endtag(self, tag):
        self._open.pop(tag, None)

    def handle_data(self, data):
        for texts in self._open.values():
            texts[-1] += data

    def values(self, attribute):
        return [found[attribute] for _, found in self.elements if attribute in found]

    def by_caption(self):
        return dict(zip(self.texts["caption"], self.tables, strict=True))
