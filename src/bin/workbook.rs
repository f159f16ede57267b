//! Writes a group's results as an `.xlsx` file. `bin/groups/workbook.js` loads it.
#![cfg(target_arch = "wasm32")]

use js_sys::Date;
use noughts::screen::group::{Field, Report, Table};
use noughts_core::formats::take;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use wasm_bindgen::prelude::*;

/// Takes a [`Report`], in postcard.
#[wasm_bindgen]
pub fn write(mut report: &[u8]) -> Result<Vec<u8>, JsError> {
    let report: Report = take(&mut report).ok_or(JsError::new("not a report"))?;
    let mut workbook = Workbook::new();
    for table in &report.tables {
        fill(workbook.add_worksheet(), table)?;
    }
    Ok(workbook.save_to_buffer()?)
}

/// Each cell has a type of its own, so no name is taken for a formula, a number or a date.
fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let (bold, date) = (
        Format::new().set_bold(),
        Format::new().set_num_format("yyyy-mm-dd"),
    );
    for (row, fields) in (0..).zip(&table.rows) {
        for (column, field) in (0..).zip(fields) {
            match field {
                Field::Text(text) if row == 0 => {
                    sheet.write_string_with_format(row, column, text, &bold)?
                }
                Field::Text(text) => sheet.write_string(row, column, text)?,
                Field::Number(number) => sheet.write_number(row, column, *number)?,
                Field::Date(at) => {
                    sheet.write_datetime_with_format(row, column, local_day(*at)?, &date)?
                }
                Field::Blank => continue,
            };
        }
    }
    sheet
        .set_name(&table.title)?
        .set_freeze_panes(1, 0)?
        .autofit();
    Ok(())
}

fn local_day(at: u64) -> Result<ExcelDateTime, XlsxError> {
    let date = Date::new(&(at as f64).into());
    ExcelDateTime::from_ymd(
        date.get_full_year() as u16,
        date.get_month() as u8 + 1,
        date.get_date() as u8,
    )
}

fn main() {}
