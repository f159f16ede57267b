// Reads a workbook with openpyxl, which shares no code with the page's writer.

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

/** By sheet, rows of `[type, value]`. A type is `s` for text, `n` for a number, `d` for a date and `f` for a formula. */
export function readWorkbook(input) {
  return JSON.parse(execFileSync(process.env.OPENPYXL_PYTHON, [join(import.meta.dirname, 'read_workbook.py')], { input }))
}
