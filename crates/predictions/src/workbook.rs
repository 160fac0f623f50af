//! Excel workbooks. A cell is read as it shows, since Excel turns a typed `25%`, `2025-04` or
//! `7:30` into a bare number.

use super::file::File;
use super::plain::{is_answer_name, is_id_name};
use super::table::{MAX_COLUMNS, Row, TITLE_ROWS, read_rows};
use crate::error::{ReadError, Result};
use calamine::{DataRef, ExcelDateTime, Reader, Xlsx, XlsxError};
use vitalscope_model::Format;
use vitalscope_source::Seekable;

/// A number format's codes in lower case, without its quoted words, its escapes and its bracketed
/// colours and locales.
fn codes(format: &str) -> String {
    let unquoted: String = format.split('"').step_by(2).collect();
    let unbracketed: String = unquoted.split(['[', ']']).step_by(2).collect();
    unbracketed.replace("\\%", "").to_lowercase()
}

fn shown_number(number: f64, codes: &str) -> String {
    if !codes.contains('%') {
        return number.to_string();
    }
    // Rounding takes off what binary arithmetic adds: 0.07 × 100 is 7.000000000000001.
    format!("{}%", (number * 1e12).round() / 1e10)
}

/// In ISO form, with the parts that the format shows.
fn shown_date(value: &ExcelDateTime, codes: &str) -> String {
    let (year, month, day, ..) = value.to_ymd_hms_milli();
    let days = if value.is_duration() {
        value.as_f64()
    } else {
        value.as_f64().fract()
    };
    let seconds = (days * 86_400.0).round() as u64;
    let mut time = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if codes.contains('s') {
        time += &format!(":{:02}", seconds % 60);
    }
    let has_date = codes.contains(['y', 'd']);
    let has_time = codes.contains(['h', 's']) && seconds > 0;
    if value.is_duration() || !has_date && (codes.contains(['h', 's']) || value.as_f64() < 1.0) {
        time
    } else if has_date && !codes.contains('d') {
        format!("{year:04}-{month:02}")
    } else if has_time {
        format!("{year:04}-{month:02}-{day:02} {time}")
    } else {
        format!("{year:04}-{month:02}-{day:02}")
    }
}

fn sheet<R: Seekable>(workbook: &mut Xlsx<R>, name: &str) -> Result<Vec<Row>, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let formats = reader
        .styles()
        .iter()
        .map(|style| style.number_format.as_ref());
    let formats: Vec<_> = formats
        .map(|format| {
            format
                .map(|format| codes(&format.format_code))
                .unwrap_or_default()
        })
        .collect();
    let mut rows = Vec::<Row>::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let codes = formats.get(style).map_or("", String::as_str);
        let text = match cell.get_value() {
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                text.clone()
            }
            DataRef::SharedString(text) => (*text).into(),
            DataRef::Int(number) => shown_number(*number as f64, codes),
            DataRef::Float(number) => shown_number(*number, codes),
            DataRef::Bool(flag) => flag.to_string(),
            DataRef::DateTime(value) => shown_date(value, codes),
            DataRef::Error(_) | DataRef::Empty => continue,
        };
        let line = cell.get_position().0 as usize + 1;
        let column = cell.get_position().1 as usize;
        if rows.last().is_none_or(|(_, last)| *last != line) {
            rows.push((Vec::new(), line));
        }
        if let Some((cells, _)) = rows.last_mut().filter(|_| column < MAX_COLUMNS) {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text.replace("\r\n", "\n").trim().into();
        }
    }
    Ok(rows)
}

/// Reads the one sheet that holds predictions. Two such sheets may be two runs, so that is refused.
pub(super) fn read(file: &mut File, reader: impl Seekable) -> Result<()> {
    let unreadable = |error| ReadError::cannot_read(&file.name, error);
    let mut workbook: Xlsx<_> = Xlsx::new(reader).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        match sheet(&mut workbook, &name) {
            Err(XlsxError::NotAWorksheet(_)) => {}
            rows => sheets.push((name, rows.map_err(unreadable)?)),
        }
    }
    let fit = |rows: &[Row]| {
        let has = |is: fn(&str) -> bool| {
            rows.iter()
                .take(TITLE_ROWS)
                .any(|(cells, _)| cells.iter().any(|cell| is(cell)))
        };
        (
            has(is_answer_name),
            has(file.is_id()),
            has(is_id_name),
            !rows.is_empty(),
        )
    };
    let best = sheets
        .iter()
        .map(|(_, rows)| fit(rows))
        .max()
        .unwrap_or_default();
    sheets.retain(|(_, rows)| fit(rows) == best);
    if sheets.len() > 1 && best.0 {
        let names: Vec<_> = sheets.iter().map(|(name, _)| name.as_str()).collect();
        return Err(ReadError::SeveralSheets {
            file: file.name.clone(),
            sheets: names.join(", "),
        });
    }
    file.format = Format::Xlsx;
    read_rows(
        file,
        &mut sheets
            .into_iter()
            .take(1)
            .flat_map(|(_, rows)| rows)
            .map(Ok),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    #[test]
    fn cells_are_read_as_they_show() {
        assert_eq!(shown_number(0.07, &codes("0.00%")), "7%");
        assert_eq!(shown_number(0.07, &codes("0.00\"%\"")), "0.07");
        for (days, kind, is_1904, format, wanted) in [
            (45_748.0, DateTime, false, "m/d/yy", "2025-04-01"),
            (
                44_286.0,
                DateTime,
                true,
                "[$-409]d\\-mmm\\-yy",
                "2025-04-01",
            ),
            (45_748.0, DateTime, false, "mmm-yy", "2025-04"),
            (
                45_748.5,
                DateTime,
                false,
                "yyyy-mm-dd h:mm",
                "2025-04-01 12:00",
            ),
            (0.3125, DateTime, false, "h:mm", "07:30"),
            (1.25, TimeDelta, false, "[h]:mm:ss", "30:00:00"),
        ] {
            assert_eq!(
                shown_date(&ExcelDateTime::new(days, kind, is_1904), &codes(format)),
                wanted,
                "{format}"
            );
        }
    }
}
