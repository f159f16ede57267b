"""Prints each sheet of the workbook on standard input as JSON: rows of [type, value]."""

import io
import json
import sys

import openpyxl

book = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read()))
sheets = {it.title: [[[c.data_type, c.value] for c in row] for row in it.rows] for it in book}
print(json.dumps(sheets, default=str))
