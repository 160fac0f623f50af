//! Reads a prompt back into series, so that a question can be drawn from the published table alone.

use super::context::Context;
use super::metrics::{self, new_series};
use super::prompt::{BLOOD, COHORT, Layout, OPTIONS, PROFILE, QUESTION, SENSOR};
use super::raw::WINDOW_DAYS;
use vitalscope_model::{Day, Series, Span};

/// The lines under a heading.
fn section<'a>(prompt: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let body = prompt.split_once(heading).map_or("", |(_, body)| body);
    body.lines()
        .skip(1)
        .take_while(|line| !line.is_empty())
        .map(str::trim)
}

fn pairs<'a>(line: &'a str, between: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    line.split(", ")
        .filter_map(move |pair| pair.split_once(between))
}

fn owned<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<(String, String)> {
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

/// How a rendered prompt lays out its readings.
pub fn layout(prompt: &str) -> Option<Layout> {
    let heading = prompt.split_once(SENSOR)?.1;
    Layout::ALL
        .into_iter()
        .find(|layout| heading.starts_with(layout.heading()))
}

fn series(prompt: &str) -> Vec<Series> {
    let mut all = Vec::<(&str, Series)>::new();
    let mut lines = section(prompt, SENSOR);
    let mut add = |label, date: &str, value: &str| {
        let Some((day, value)) =
            Day::parse(date).zip(value.parse().ok().filter(|value: &f64| value.is_finite()))
        else {
            return;
        };
        let index = all
            .iter()
            .position(|(known, _)| *known == label)
            .unwrap_or_else(|| {
                all.push((label, new_series(&metrics::key(label))));
                all.len() - 1
            });
        all[index].1.push(day, value);
    };
    match layout(prompt) {
        Some(layout @ (Layout::Row | Layout::Col)) => {
            for (head, rest) in lines.filter_map(|line| line.split_once(": ")) {
                for (name, value) in pairs(rest, "=") {
                    if layout == Layout::Row {
                        add(name, head, value)
                    } else {
                        add(head, name, value)
                    }
                }
            }
        }
        Some(layout) => {
            let separator = if layout == Layout::Csv { ',' } else { '|' };
            let cells = |line| {
                str::trim_matches(line, '|')
                    .split(separator)
                    .map(str::trim)
                    .collect::<Vec<_>>()
            };
            let labels = lines.next().map(cells).unwrap_or_default();
            for row in lines.map(cells) {
                for (label, value) in labels.iter().zip(&row).skip(1) {
                    add(label, row[0], value);
                }
            }
        }
        None => {}
    }
    let mut all: Vec<_> = all.into_iter().map(|(_, series)| series).collect();
    all.iter_mut().for_each(Series::sort);
    all.sort_by(|a, b| a.key.cmp(&b.key));
    all
}

/// The question's own words in a rendered prompt.
pub fn stem(prompt: &str) -> Option<&str> {
    let asked = prompt.rsplit_once(QUESTION)?.1;
    Some(
        asked
            .rsplit_once(OPTIONS)
            .map_or(asked, |(stem, _)| stem)
            .trim(),
    )
}

/// None if the text is not one of the benchmark's prompts.
pub fn context(id: &str, prompt: &str) -> Option<Context> {
    let stem = stem(prompt)?;
    let series = series(prompt);
    let last_reading = series
        .iter()
        .filter_map(Series::span)
        .map(|span| span.last)
        .max();
    // A date in the id that lies before a reading cannot be where the prompt ends.
    let end = id.split('_').find_map(Day::parse).max(last_reading);
    let stated = stem
        .strip_prefix("Based on the most recent ")
        .and_then(|rest| rest.split_once(" days")?.0.parse::<u16>().ok());
    let days = stated.map_or(WINDOW_DAYS, i32::from).max(1);
    let cohort = section(prompt, COHORT).filter_map(|line| line.split_once(": "));
    Some(Context {
        stem: stem.into(),
        window: end.map(|end| Span::new(end - (days - 1), end)),
        window_inferred: !crate::made::has_exact_date(id),
        series,
        profile: owned(section(prompt, PROFILE).flat_map(|line| pairs(line, ": "))),
        blood: owned(section(prompt, BLOOD).flat_map(|line| pairs(line, ": "))),
        cohort: cohort
            .map(|(metric, figures)| (metric.into(), owned(pairs(figures, "="))))
            .collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::super::prompt::render;
    use super::super::raw::{Raw, written};
    use super::*;
    use proptest::prelude::*;
    use serde_json::json;
    use vitalscope_model::testing::day;

    const KEYS: [&str; 4] = ["bed_time_std", "rhr", "skin_temp", "steps"];

    proptest! {
            #[test]
        fn a_rendered_prompt_gives_back_its_rounded_readings(
            days in prop::collection::vec(prop::array::uniform4(prop::option::of((-1.0..1.0f64, -2..5))), 0..40),
            layout in prop::sample::select(Layout::ALL.to_vec()),
        ) {
            let first = day("2022-03-01");
            let value = |cell: &Option<(f64, i32)>| json!(cell.map(|(digits, power)| digits * 10f64.powi(power)));
            let row = |(n, cells): (i32, &[_; 4])| {
                let mut row = json!({"date": (first + n).to_string()});
                for (key, cell) in KEYS.iter().zip(cells) { row[key] = value(cell); }
                row
            };
            let file = json!({
                "cohort_reference": {"rhr": {"p10": 50.0, "_n_users": 9}},
                "user_histories": {"user_1": (0..).zip(&days).map(row).collect::<Vec<_>>()},
                "mcqs": [{"id": "Pop_user_1_2022-04-30", "user_id": "user_1", "end_date": "2022-04-30", "stem": "Based on it?",
                          "context": {"demographics": {"age": 41.0}, "blood_panel": {"glu": 91.25}}}],
            });
            let raw = Raw::read(file.to_string().as_bytes()).unwrap();
            let entry = raw.entry(0).unwrap();
            let mut wanted = Context { window_inferred: true, ..entry.context() };
            for value in wanted.series.iter_mut().flat_map(|series| &mut series.values) {
                *value = written(&json!(*value)).parse().unwrap();
            }
            prop_assert_eq!(wanted.series.iter().map(|s| s.days.len()).sum::<usize>(), days.iter().flatten().flatten().count());
            prop_assert_eq!(context("Pop_user_1_2022-04-30", &render(&entry, layout)), Some(wanted));
        }
    }
}
