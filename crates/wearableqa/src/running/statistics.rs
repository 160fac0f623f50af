//! Summary statistics of each signal, as a section of a prompt.

use crate::context::Context;
use crate::metrics::label;
use vitalscope_model::measure::summarise;
use vitalscope_model::{Series, Span};
use vitalscope_text::figures;

pub fn line(series: &Series, span: Span) -> Option<String> {
    let found = summarise(series, span)?;
    let figure = |value: f64| figures::rounded(value, 3);
    Some(format!(
        "n={}, mean={}, sd={}, min={}, median={}, max={}",
        found.count,
        figure(found.mean),
        found.deviation.map_or("None".into(), figure),
        figure(found.min.0),
        figure(found.median),
        figure(found.max.0)
    ))
}

/// None for a prompt with no readings.
pub fn section(context: &Context) -> Option<String> {
    let mut lines = vec!["=== SUMMARY STATISTICS (sd divides by n - 1) ===".to_owned()];
    for span in context.window.into_iter().chain([context.span()?]) {
        lines.push(format!("From {} to {}:", span.first, span.last));
        let own =
            |series: &Series| Some(format!("  {}: {}", label(&series.key), line(series, span)?));
        lines.extend(context.series.iter().filter_map(own));
    }
    Some(lines.join("\n"))
}
