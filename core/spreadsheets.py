"""CSV in which what people wrote stays text."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse

# Also after a separator: some spreadsheets split on a semicolon or tab whatever the quotes say.
_FORMULA = re.compile(r"(^|[;,\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])")


def write_csv(rows: Iterable[Iterable[object]], response: HttpResponse) -> None:
    # The mark tells a spreadsheet that the file is UTF-8.
    response.write("\ufeff")
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    for cells in rows:
        writer.writerow(_FORMULA.sub(r"\1'", "" if cell is None else str(cell)) for cell in cells)
