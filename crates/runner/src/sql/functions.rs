//! The functions that the harness's DuckDB has, and SQLite lacks.

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use vitalscope_model::measure;

/// The values of each argument, from the rows in which all of them are numbers.
type Columns = [Vec<f64>; 2];

struct Statistic(fn(&Columns) -> Option<f64>);

/// A call's arguments, if all of them are numbers.
fn numbers(row: &Context) -> Option<Vec<f64>> {
    (0..row.len()).map(|index| row.get(index).ok()).collect()
}

impl Aggregate<Columns, Option<f64>> for Statistic {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Columns> {
        Ok(Columns::default())
    }

    fn step(&self, row: &mut Context, columns: &mut Columns) -> rusqlite::Result<()> {
        for (column, number) in columns.iter_mut().zip(numbers(row).into_iter().flatten()) {
            column.push(number);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, columns: Option<Columns>) -> rusqlite::Result<Option<f64>> {
        Ok(columns.as_ref().and_then(self.0))
    }
}

fn sample_deviation(values: &[f64]) -> Option<f64> {
    measure::deviation(values, values.len().checked_sub(1)?)
}

type Formula = fn(&[f64]) -> f64;

/// Each with its number of arguments.
const FORMULAS: [(&str, i32, Formula); 9] = [
    ("sqrt", 1, |x| x[0].sqrt()),
    ("ln", 1, |x| x[0].ln()),
    ("log2", 1, |x| x[0].log2()),
    ("log10", 1, |x| x[0].log10()),
    ("exp", 1, |x| x[0].exp()),
    ("floor", 1, |x| x[0].floor()),
    ("ceil", 1, |x| x[0].ceil()),
    ("power", 2, |x| x[0].powf(x[1])),
    ("pow", 2, |x| x[0].powf(x[1])),
];

const STATISTICS: [(&str, i32, Statistic); 5] = [
    (
        "stddev",
        1,
        Statistic(|[values, _]| sample_deviation(values)),
    ),
    (
        "stddev_samp",
        1,
        Statistic(|[values, _]| sample_deviation(values)),
    ),
    (
        "stddev_pop",
        1,
        Statistic(|[values, _]| measure::deviation(values, values.len())),
    ),
    (
        "median",
        1,
        Statistic(|[values, _]| measure::median(values)),
    ),
    (
        "corr",
        2,
        Statistic(|[first, second]| measure::pearson(first, second)),
    ),
];

pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8;
    for (name, arguments, formula) in FORMULAS {
        connection.create_scalar_function(name, arguments, flags, move |row| {
            let result = numbers(row).map(|numbers| formula(&numbers));
            Ok(result.filter(|result| result.is_finite()))
        })?;
    }
    for (name, arguments, statistic) in STATISTICS {
        connection.create_aggregate_function(name, arguments, flags, statistic)?;
    }
    Ok(())
}
