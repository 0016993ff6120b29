"""Rows as CSV or xlsx. In both, what users typed stays text and never becomes a formula."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import IO, Any

from defusedcsv import csv

from campaigns.core.refusal import Refusal
from campaigns.files.sheets.grids import LAST_ROW

PIECE = 2**16
# A spreadsheet keeps no more digits than this.
EXACT_BELOW = 10**15 + 1


@dataclass(frozen=True)
class Page:
    title: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Any]] = ()
    # In characters, by heading, where the usual is too narrow.
    wide: Sequence[str] = ()


def as_csv(page: Page) -> Iterator[bytes]:
    # Without the mark, Excel reads UTF-8 as the local code page.
    buffer = StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    writer.writerow(page.headings)
    for row in page.rows:
        writer.writerow(row)
        if buffer.tell() > PIECE:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def as_xlsx(pages: Iterable[Page], file: IO[bytes]) -> None:
    # It takes a tenth of a second to load, which every command would otherwise pay.
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True}) as book:
        bold, whole = book.add_format({"bold": True}), book.add_format({"num_format": "#,##0"})
        for page in pages:
            sheet = book.add_worksheet(page.title)
            sheet.freeze_panes(1, 0)
            for place, heading in enumerate(page.headings):
                sheet.set_column(place, place, 45 if heading in page.wide else max(14, len(heading) + 2))
                sheet.write_string(0, place, heading, bold)
            for number, row in enumerate(page.rows, 1):
                if number >= LAST_ROW:
                    raise Refusal(f"A sheet holds at most {LAST_ROW:,} rows: export this as CSV instead.")
                _write_row(sheet, number, row, whole)


def _write_row(sheet: Any, number: int, row: Sequence[Any], whole: Any) -> None:
    for place, value in enumerate(row):
        if value is None or value == "":
            continue
        if not isinstance(value, str) and abs(value) < EXACT_BELOW:
            sheet.write_number(number, place, value, whole if isinstance(value, int) else None)
        elif (text := printable(str(value))).startswith("<r>"):
            # XlsxWriter would take it for rich text of its own making, and copy it into the XML unescaped.
            sheet.write_rich_string(number, place, text[0], text[1], text[2:])
        else:
            sheet.write_string(number, place, text)


def printable(text: str) -> str:
    """Without the characters that XML cannot hold."""
    if text.isprintable():
        return text
    return "".join(mark for mark in text if (mark >= " " or mark in "\t\n") and mark not in "\ufffe\uffff")
