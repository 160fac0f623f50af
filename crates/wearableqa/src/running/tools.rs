//! Tools over the readings that one prompt shows. None of them runs code that a model wrote, other
//! than a query that can only read.

use super::statistics;
use crate::context::Context;
use crate::metrics::label;
use serde_json::{Value, json};
use vitalscope_model::measure::spearman;
use vitalscope_model::{Day, Series, Span};
use vitalscope_runner::Tools;
use vitalscope_runner::tools::{sql_tool, text, tool};
use vitalscope_text::{figures, json};

const TABLES: &str = "The one table is readings(date, signal, value), with a row for each reading. \
`date` is text such as '2024-03-01', and `signal` is a key such as 'rhr'.";

pub fn definitions() -> Vec<Value> {
    let signal = text("A signal's key, such as rhr");
    let first = text("The first day, as YYYY-MM-DD. By default that of the question's period");
    let last = text("The last day, as YYYY-MM-DD. By default that of the question's period");
    let of_one = json!({"signal": signal, "first_day": first, "last_day": last});
    let of_two = json!({"signal": signal, "other": signal, "first_day": first, "last_day": last});
    let mut tools = vec![
        tool(
            "get_readings",
            "Gives a signal's readings over some days.",
            &["signal"],
            of_one.clone(),
        ),
        tool(
            "summarise",
            "Gives their number, mean, sample standard deviation, minimum, median and maximum.",
            &["signal"],
            of_one,
        ),
        tool(
            "correlate",
            "Gives Spearman's correlation of two signals, over the days on which both have a reading.",
            &["signal", "other"],
            of_two,
        ),
    ];
    tools.extend(sql_tool(TABLES));
    tools
}

/// What stands in a prompt in place of the readings.
pub fn section(context: &Context) -> String {
    let Some((whole, window)) = context.span().zip(context.window) else {
        return "=== SENSOR TOOLS ===\n  There are no readings to query.".into();
    };
    let named = |series: &Series| format!("{} ({})", series.key, label(&series.key));
    format!(
        "=== SENSOR TOOLS ===\n  The daily readings are not shown. Query them with the tools, and never guess.\n  \
         They run from {} to {}, and the question's period is {} to {}.\n  Signals: {}",
        whole.first,
        whole.last,
        window.first,
        window.last,
        Vec::from_iter(context.series.iter().map(named)).join(", ")
    )
}

pub struct Toolbox {
    context: Context,
    #[cfg(not(target_arch = "wasm32"))]
    database: vitalscope_runner::sql::Database,
}

impl Toolbox {
    pub fn new(context: Context) -> Self {
        Self {
            context,
            #[cfg(not(target_arch = "wasm32"))]
            database: Default::default(),
        }
    }

    fn series(&self, name: &Value) -> Result<&Series, String> {
        let (all, name) = (&self.context.series, json::string(name).trim());
        let is_named = |series: &&Series| {
            series.key.eq_ignore_ascii_case(name) || label(&series.key).eq_ignore_ascii_case(name)
        };
        all.iter().find(is_named).ok_or_else(|| {
            let keys: Vec<_> = all.iter().map(|series| series.key.as_str()).collect();
            format!("Name one of these signals: {}.", keys.join(", "))
        })
    }

    fn span(&self, arguments: &Value) -> Result<Span, String> {
        let window = self.context.window.unwrap_or_default();
        let day = |name: &str, usual: Day| match json::plain(&arguments[name]).trim() {
            "" => Ok(usual),
            given => Day::parse(given).ok_or(format!("Write `{name}` as YYYY-MM-DD.")),
        };
        Ok(Span::new(
            day("first_day", window.first)?,
            day("last_day", window.last)?,
        ))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn fill(&self, tables: &rusqlite::Connection) -> rusqlite::Result<()> {
        tables.execute_batch("CREATE TABLE readings (date TEXT, signal TEXT, value REAL)")?;
        let mut insert = tables.prepare("INSERT INTO readings VALUES (?, ?, ?)")?;
        for series in &self.context.series {
            for (day, value) in series.days.iter().zip(&series.values) {
                insert.execute((day.to_string(), &series.key, value))?;
            }
        }
        Ok(())
    }
}

impl Tools for Toolbox {
    fn call(&self, name: &str, arguments: &Value) -> Result<String, String> {
        #[cfg(not(target_arch = "wasm32"))]
        if name == "query_sql" {
            return self
                .database
                .query(|tables| self.fill(tables), json::string(&arguments["sql"]));
        }
        let (series, span) = (self.series(&arguments["signal"])?, self.span(arguments)?);
        let found = match name {
            "get_readings" => {
                let reading = |at: usize| format!("{}: {}", series.days[at], series.values[at]);
                series
                    .indices(span)
                    .map(reading)
                    .reduce(|all, next| all + "\n" + &next)
            }
            "summarise" => statistics::line(series, span),
            "correlate" => spearman(series, self.series(&arguments["other"])?, span)
                .map(|(rho, days)| format!("rho={}, n={days}", figures::rounded(rho, 4))),
            _ => return Err("There is no such tool.".into()),
        };
        Ok(found.unwrap_or(format!(
            "There are too few readings from {} to {}.",
            span.first, span.last
        )))
    }
}
