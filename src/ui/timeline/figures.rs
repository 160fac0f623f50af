//! The numbers behind a timeline: a selection's statistics, an event's measured changes, and the readings themselves.

use super::Scene;
use crate::chart::{Viewport, sheet};
use crate::model::measure::{self, Change};
use crate::model::{Day, Event, Series, Source, Span, Target, glossary};
use crate::ui::prelude::*;

pub fn interruption(event: &Event) -> Option<String> {
    let day = event.interrupted?;
    Some(if day < event.span.last { text::interrupted_on(day) } else { text::interrupted().into() })
}

pub fn event_line(event: &Event) -> String {
    let stopped = interruption(event).map(|words| format!(" · {words}")).unwrap_or_default();
    format!("{} · {} · {}{stopped}", event.name, event.span, text::days(event.span.days()))
}

fn panel(title: String, actions: [AnyView; 2], content: impl IntoIterator<Item = AnyView>) -> AnyView {
    el("section", "figures", all([row([words("h2", "grow", title), all(actions)]), all(content)]))
}

pub fn event(scene: Scene, index: usize) -> AnyView {
    let record = scene.record();
    let event = &record.events[index];
    let changes = measure::changes(&record, record.events[index].span);
    let line = move |change: &Change| {
        let target = Target::Indicator(Source::Device, change.key.clone());
        let name = Button::new(glossary::label(&change.key)).plain().on(move || scene.go_to(&target));
        [name]
            .into_iter()
            .chain(cells([text::exact(change.before), text::exact(change.during), format!("{:+.1}%", change.percent)]))
            .collect()
    };
    let head = || owned([text::indicator(), text::week_before(), text::during(), text::change_column()]);
    let ranking = match changes.is_empty() {
        true => muted(text::no_change_measured()),
        false => in_steps(changes, 8, move |page| table(text::measured_change(), head(), page.iter().map(line))),
    };
    let span = event.span;
    let actions = [
        button(text::zoom_to_event(), move || scene.show(Viewport::around(span))),
        button(text::close(), || app().set("event", None)),
    ];
    panel(event_line(event), actions, [muted(text::not_a_cause()), ranking])
}

fn name(series: &Series) -> String {
    if series.source == Source::Lab { format!("{} ({})", series.label(), text::lab()) } else { series.label() }
}

pub fn selection(scene: Scene, span: Span) -> AnyView {
    let record = scene.record();
    let ids = scene.ids.get();
    let shown: Vec<_> = ids.iter().flat_map(|id| id.series(&record)).collect();
    let optional = |value: Option<f64>| text::exact(value.unwrap_or(f64::NAN));
    let dated = |(value, day): (f64, Day)| format!("{} ({day})", text::exact(value));
    let summary = |series: &&Series| {
        let figures = measure::summarise(series, span).map(|found| {
            let mean = text::exact(found.mean);
            let median = text::exact(found.median);
            [
                found.count.to_string(),
                mean,
                median,
                dated(found.min),
                dated(found.max),
                optional(found.deviation),
                optional(found.slope),
            ]
        });
        let none = || std::array::from_fn(|column| if column == 0 { "0" } else { text::NO_VALUE }.to_owned());
        cells([name(series)].into_iter().chain(figures.unwrap_or_else(none)))
    };
    let head = owned([
        text::indicator(),
        text::readings(),
        text::mean(),
        text::median(),
        text::lowest(),
        text::highest(),
        text::deviation(),
        text::slope(),
    ]);
    let correlation = |(index, a): (usize, &&Series)| {
        let with = |b: &&Series| {
            measure::spearman(a, b, span).map_or_else(|| text::NO_VALUE.into(), |(rho, n)| format!("{rho:+.3} (n={n})"))
        };
        cells([name(a)].into_iter().chain(
            shown[..shown.len() - 1].iter().enumerate().map(
                |(other, b)| {
                    if other < index { with(b) } else { String::new() }
                },
            ),
        ))
    };
    let correlations = || {
        let head =
            [text::spearman().to_owned()].into_iter().chain(shown[..shown.len() - 1].iter().map(|series| name(series)));
        table(text::spearman(), head, shown.iter().enumerate().skip(1).map(correlation))
    };
    let actions = [
        Button::new(text::zoom_to_selection()).key("z").on(move || scene.show(span.into())),
        button(text::clear_selection(), move || scene.clear()),
    ];
    let content =
        [table(text::selection_figures(), head, shown.iter().map(summary)), when(shown.len() > 1, correlations)];
    panel(format!("{span} · {}", text::days(span.days())), actions, content)
}

pub fn readings(scene: Scene) -> AnyView {
    live(move || {
        let mut rows = sheet::table(&scene.record(), &scene.ids.get(), scene.settled_view.get());
        let head = rows.remove(0);
        if rows.is_empty() {
            return empty(text::no_readings_here());
        }
        in_steps(rows, 31, move |page| table(text::readings(), head.clone(), page.iter().cloned().map(cells)))
    })
}
