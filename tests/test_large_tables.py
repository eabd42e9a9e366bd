"""A table is read in batches and within a bound on memory, and neither changes what it says."""

import io
import random
import zipfile

import openpyxl
import pytest
import xlwt
from test_tables import AS_SAVED, EXPECTED, ods, ods_row, read, saved, workbook

import lrbook as lr
from lrbook.data import delimited, footprint, workbooks

LONG = "a long note " * 2000  # 24 kB, which 5,000 cells would copy to 120 MB
SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


@pytest.fixture(params=[1, 2, 5])
def small_batches(request, monkeypatch):
    for module in delimited, workbooks:
        monkeypatch.setattr(module, "SIZE", request.param)


@pytest.mark.usefixtures("small_batches")
def test_where_a_batch_ends_is_no_matter(tmp_path):
    for form, contents in AS_SAVED.items():
        assert read(saved(tmp_path, contents)) == EXPECTED, form
    rows = [["y", "x"], [1, 2.5], [], [0, "0,75"], [1, None], [0, 2.5], ["Total", 5.75]]
    scores = lr.read_scores(workbook(tmp_path, A=[[], *rows]), "y", "x", drop_missing=True)
    assert (scores.rows.tolist(), scores.values.tolist()) == ([3, 5, 7], [2.5, 0.75, 2.5])
    assert scores.left_out == 2 and scores.origin.written(0.75) == "0,75"


@pytest.mark.usefixtures("small_batches")
def test_a_fault_keeps_its_row_number_across_batches():
    text = b'y,x,note\n1,1,"a\nb"\n\n0,2,\n1,3,c,d\n0,4,"\n1,5,e\n0,6,"\n1,high,\n'
    with pytest.raises(ValueError) as refusal:
        lr.read_scores(text, "y", "x")
    for fault in "Row 5 has more cells", "Row 6 has a quotation mark", "row 7 ('high')":
        assert fault in str(refusal.value)


def xlsx(folder, rows, shared=()):
    """A workbook from its sheet's XML. As in Excel's files, `shared` texts are stored once."""
    openpyxl.Workbook().save(blank := io.BytesIO())
    texts = "".join(f"<si><t>{text}</t></si>" for text in ["y", "x", *shared])
    head = '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
    parts = {name: zipfile.ZipFile(blank).read(name) for name in zipfile.ZipFile(blank).namelist()}
    parts["xl/sharedStrings.xml"] = f"<sst {SPACE}>{texts}</sst>"
    parts["xl/worksheets/sheet1.xml"] = (
        f"<worksheet {SPACE}><sheetData>{head}{''.join(rows)}</sheetData></worksheet>"
    )
    with zipfile.ZipFile(folder / "table.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return folder / "table.xlsx"


def noted_xlsx(folder, notes):
    row = '<row r="{0}"><c r="A{0}"><v>{1}</v></c><c r="B{0}"><v>{0}</v></c>'
    row += '<c r="C{0}" t="s"><v>{2}</v></c></row>'
    rows = (row.format(n + 2, n % 2, 2 + (note == LONG)) for n, note in enumerate(notes))
    return xlsx(folder, rows, ["short", LONG])


def noted_xls(folder, notes):
    sheet = (book := xlwt.Workbook()).add_sheet("A")
    for row, cells in enumerate([["y", "x"], *([n % 2, n, note] for n, note in enumerate(notes))]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(folder / "table.xls")
    return folder / "table.xls"


def noted_ods(folder, notes):
    runs = [(0, "short"), (1, LONG)]
    rows = (
        ods_row(y, y, note).replace("row>", f'row table:number-rows-repeated="{times}">', 1)
        for y, note in runs
        if (times := notes.count(note))
    )
    return ods(folder, [ods_row("y", "x"), *rows])


@pytest.mark.parametrize("noted", [noted_xlsx, noted_xls, noted_ods])
def test_a_long_text_counts_once_for_each_cell_that_holds_it(tmp_path, noted):
    rare = noted(tmp_path, ["short"] * 5000 + [LONG])
    assert len(lr.read_scores(rare, "y", "x").values) == 5001
    with pytest.raises(ValueError, match=r"would take (12|24)\d MB"):
        lr.read_scores(noted(tmp_path, ["short"] + [LONG] * 5000), "y", "x")


def test_cells_without_addresses_count(tmp_path):
    rows = ["<row><c><v>0</v></c><c><v>1</v></c></row><row><c><v>1</v></c><c><v>2</v></c></row>"]
    assert lr.read_scores(xlsx(tmp_path, rows * 2500), "y", "x", max_megabytes=0.11).auroc() == 1
    with pytest.raises(ValueError, match="would take"):  # 16,000 values of 80 bytes
        lr.read_scores(xlsx(tmp_path, rows * 4000), "y", "x", max_megabytes=0.11)


def test_the_lengths_of_an_xls_files_texts_are_found_wherever_its_records_end():
    rng, sheet = random.Random(0), (book := xlwt.Workbook()).add_sheet("A")
    lengths = []
    for row in range(400):
        letter, width = rng.choice([("a", 1), ("é", 1), ("μ", 2)])
        text = f"{row:03}" + letter * rng.choice([1, 7, 300, 9000])
        if row % 3:
            sheet.write(row, 0, text)
        else:
            sheet.write_rich_text(row, 0, [text[:2], (text[2:], xlwt.easyfont("bold on"))])
        lengths.append(len(text) * width)
    book.save(file := io.BytesIO())
    assert list(footprint._xls_lengths(file.getvalue())) == lengths
