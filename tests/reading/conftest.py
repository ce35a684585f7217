import io

import openpyxl
import pytest


@pytest.fixture
def book():
    """The bytes of a workbook with these rows and merged ranges."""

    def make(rows, merged=(), change=lambda sheet: None):
        workbook, saved = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append(row)
        for cells in merged:
            workbook.active.merge_cells(cells)
        change(workbook.active)
        workbook.save(saved)
        return saved.getvalue()

    return make
