//! The aggregates that the harness's DuckDB has, and SQLite lacks.

use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use vitalscope_model::measure;

/// The values of each argument, from the rows in which all of them are numbers.
type Columns = [Vec<f64>; 2];

struct Statistic(fn(&Columns) -> Option<f64>);

impl Aggregate<Columns, Option<f64>> for Statistic {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Columns> {
        Ok(Columns::default())
    }

    fn step(&self, row: &mut Context, columns: &mut Columns) -> rusqlite::Result<()> {
        let numbers: Result<Vec<f64>, _> = (0..row.len()).map(|index| row.get(index)).collect();
        for (column, number) in columns.iter_mut().zip(numbers.unwrap_or_default()) {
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

pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    for (name, arguments, statistic) in [
        (
            "stddev",
            1,
            Statistic(|[values, _]| sample_deviation(values)),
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
    ] {
        connection.create_aggregate_function(
            name,
            arguments,
            FunctionFlags::SQLITE_UTF8,
            statistic,
        )?;
    }
    Ok(())
}
