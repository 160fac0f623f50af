//! What each step draws on the chart, and the readings that it lists.

use super::items::{Item, Items, Noun};
use vitalscope_model::working::{Mark, Shape, Used};
use vitalscope_model::{Day, Record, Source, Span};

/// More shaded spans than this would hide the chart.
const MAX_SPANS: usize = 60;
/// A step about more indicators than this draws only the first.
const MAX_TRACKS: usize = 6;

pub fn points(items: &[Item]) -> Vec<(Day, f64)> {
    let numbers = items.iter().filter(|item| item.value.is_finite());
    numbers.map(|item| (item.span.first, item.value)).collect()
}

fn of_item(items: &Items, item: &Item) -> Option<Mark> {
    if let Some(series) = items.track {
        let shape = match item.span.days() {
            1 => Shape::Points(vec![(item.span.first, item.value)]),
            _ => Shape::Level(item.span, item.value),
        };
        return Some(Mark::on(series, shape));
    }
    if let Some(event) = item.event {
        return Some(Mark::across(Shape::Event(event.id.clone())));
    }
    let members = item.members.as_ref();
    match members.and_then(|members| members.track) {
        Some(series) if item.span.days() == 1 || items.noun == Noun::Run => {
            Some(Mark::on(series, Shape::Line(points(item.members()))))
        }
        _ if items.noun == Noun::Entry => None,
        _ => Some(Mark::across(Shape::Window(item.span))),
    }
}

pub fn of(items: &Items) -> Vec<Mark> {
    match (items.noun, items.track) {
        (Noun::Reading | Noun::Result, Some(series)) => {
            vec![Mark::on(series, Shape::Points(points(&items.all)))]
        }
        (Noun::Step | Noun::Run, _) | (_, Some(_)) => items
            .all
            .iter()
            .filter_map(|item| of_item(items, item))
            .collect(),
        (Noun::Day, _) => {
            let stretches = items.all.chunk_by(|a, b| a.place + 1 == b.place);
            let window =
                |days: &[Item]| Shape::Window(days[0].span.union(days[days.len() - 1].span));
            stretches.map(window).map(Mark::across).collect()
        }
        (Noun::Indicator, _) => Vec::new(),
        _ if items.all.len() > MAX_SPANS => Vec::new(),
        _ => {
            let mut marks: Vec<_> = items
                .all
                .iter()
                .filter_map(|item| of_item(items, item))
                .collect();
            marks.dedup();
            marks
        }
    }
}

/// The mean of a window with a single reading is a level too, and not that reading's point.
pub fn spread_over_window(marks: &mut [Mark], level: f64) {
    if let [window, figure] = marks
        && let Shape::Window(days) = window.shape
        && let Shape::Points(_) = figure.shape
    {
        figure.shape = Shape::Level(days, level);
    }
}

/// The days that were compared, on the tracks of the indicators that an event affects.
pub fn compared(record: &Record, event: Span, affected: &Items) -> Vec<Mark> {
    let tracks = affected
        .all
        .iter()
        .filter_map(|item| record.find(Source::Device, &item.name));
    let windows =
        |series| [event.before(7), event].map(|span| Mark::on(series, Shape::Window(span)));
    tracks.take(MAX_TRACKS).flat_map(windows).collect()
}

pub fn used(items: &Items) -> Vec<Used> {
    let row = |item: &Item| Used {
        name: item.name.to_string(),
        span: (items.noun != Noun::Entry).then_some(item.span),
        value: item.value.is_finite().then_some(item.value),
        remark: match item.result {
            Some(result) if item.value.is_finite() => {
                format!("{} ({})", result.status, result.range)
            }
            Some(result) => format!("{}, {}", result.value, result.status),
            None => String::new(),
        },
    };
    items.all.iter().map(row).collect()
}
