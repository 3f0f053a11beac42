"""Writes one table in every format. A cell is a text, a number, or one of the classes here."""

import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape

from xlsxwriter import Workbook


@dataclass
class Styled:
    """`text` is `bold`, `struck` or `raised`, and follows the plain text `after`."""

    style: str
    text: object
    after: str = ""


@dataclass
class Merged:
    """The cells that it covers are None."""

    text: object
    height: int = 1
    width: int = 1


def _unmerged(cell):
    return (cell.text, cell.height, cell.width) if isinstance(cell, Merged) else (cell, 1, 1)


def xlsx(rows):
    file = io.BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        fonts = {"bold": {"bold": True}, "struck": {"font_strikeout": True}, "raised": {"font_script": 1}}
        for top, row in enumerate(rows):
            for left, (cell, height, width) in enumerate(map(_unmerged, row)):
                if height * width > 1:
                    sheet.merge_range(top, left, top + height - 1, left + width - 1, "")
                if isinstance(cell, Styled) and cell.after:
                    sheet.write_rich_string(top, left, cell.after, book.add_format(fonts[cell.style]), cell.text)
                elif isinstance(cell, Styled):
                    sheet.write(top, left, cell.text, book.add_format(fonts[cell.style]))
                elif cell is not None:
                    sheet.write(top, left, cell)
    return file.getvalue()


def ods(rows):
    """With the million repeated empty rows that such files end in."""

    def written(cell, height, width):
        if cell is None:
            return "<table:covered-table-cell/>"
        attributes = f'table:number-rows-spanned="{height}" table:number-columns-spanned="{width}"'
        if isinstance(cell, Styled) and not cell.after:
            attributes, cell = f'{attributes} table:style-name="{cell.style}"', cell.text
        if isinstance(cell, Styled):
            text = f'{cell.after}<text:span text:style-name="{cell.style}">{cell.text}</text:span>'
        else:
            text = escape(str(cell))
        if isinstance(cell, int | float):
            attributes += f' office:value-type="float" office:value="{cell}"'
        elif cell == "#DIV/0!":
            attributes += ' office:value-type="string" office:string-value="" calcext:value-type="error"'
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    fonts = {
        "bold": 'fo:font-weight="bold"',
        "struck": 'style:text-line-through-type="single"',
        "raised": 'style:text-position="super 58%"',
    }
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {font}/></style:style>'
        for name, font in fonts.items()
    )
    lines = ("".join(written(*_unmerged(cell)) for cell in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        table = f'<table:table table:name="Tabelle1">{body}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{styles}{table}</office:spreadsheet>")
    return file.getvalue()


def _marked_up(cell, **marks):
    return cell.after + marks[cell.style].format(cell.text) if isinstance(cell, Styled) else str(cell)


def wiki(rows):
    def written(cell, height, width):
        text = _marked_up(cell, bold="'''{}'''", struck="<s>{}</s>", raised="<sup>{}</sup>")
        return f'| rowspan="{height}" colspan="{width}" | {text}\n'

    lines = ("".join(written(*_unmerged(cell)) for cell in row if cell is not None) for row in rows)
    return "{|\n" + "|-\n".join(lines) + "|}"


def _flat(rows, **marks):
    """A merged cell's text stands in its first cell only."""
    return [["" if cell is None else _marked_up(_unmerged(cell)[0], **marks) for cell in row] for row in rows]


def markdown(rows):
    head, *body = _flat(rows, bold="**{}**", struck="~~{}~~", raised="<sup>{}</sup>")
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def csv(rows):
    return "".join(";".join(row) + "\n" for row in _flat(rows, bold="{}", struck="~~{}~~", raised="^{}"))


def tsv(rows):
    return csv(rows).replace(";", "\t")


MERGING = [xlsx, ods, wiki]
STYLING = [*MERGING, markdown]
ALL = [*STYLING, csv, tsv]
