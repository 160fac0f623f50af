//! One question about a made-up person, worked on their chart.

use crate::ui::app::source_href;
use crate::ui::browser::{is_narrow, window_height};
use crate::ui::prelude::*;
use crate::ui::questions::steps::StepList;
use crate::ui::timeline::StillTimeline;
use vitalscope_app::showcase;
use vitalscope_chart::opening::Opening;
use vitalscope_chart::sheet::TRACK;
use vitalscope_model::working::{Mark, Shape, Step};
use vitalscope_model::{Event, Evidence, Series, Source, Span, Target, measure};

/// The mean of the week before an event, that of its own days, and their difference.
fn steps(series: &Series, event: &Event) -> Option<Vec<Step>> {
    let (week, days) = (event.span.before(7), event.span);
    let mean = |span| Some((measure::mean(series.within(span))? * 10.0).round() / 10.0);
    let (before, during) = (mean(week)?, mean(days)?);
    let level = |span: Span, mean| Mark::on(series, Shape::Level(span, mean));
    let step = |sentence: String, marks| Step {
        marks,
        ..Step::saying(sentence)
    };
    let window = |span, mean| vec![Mark::on(series, Shape::Window(span)), level(span, mean)];
    let gap = Mark::on(series, Shape::Gap([(week, before), (days, during)]));
    Some(vec![
        step(words().home_step_before(before), window(week, before)),
        step(
            words().home_step_during(days.days(), during),
            window(days, during),
        ),
        step(
            words().home_step_answer(figures::signed(during - before, 1)),
            vec![level(week, before), level(days, during), gap],
        ),
    ])
}

/// The chart gets the room that the window has beside the card's words.
fn track_height() -> f64 {
    const AROUND: f64 = 560.0;
    let most = if is_narrow() { 130.0 } else { 300.0 };
    window_height().map_or(TRACK, |height| (height - AROUND).clamp(TRACK, most))
}

#[component]
pub fn WorkedExample() -> impl IntoView {
    let record = showcase::record_with_one_event();
    let (series, event) = (record.series.first()?, record.events.first()?);
    let steps = steps(series, event)?;
    let question = words().home_question(&event.name);
    let mut evidence = Evidence::default();
    evidence.imply(Target::Indicator(Source::Device, series.key.clone()));
    evidence.imply(Target::Event(event.id.clone()));
    let opening = Opening::new(&record, &evidence);

    let count = steps.len();
    let wanted = app().number("step", 1, move || count);
    let chosen = Memo::new(move |_| wanted.get().unwrap_or(count) - 1);
    let all_marks: Vec<_> = steps.iter().map(|step| step.marks.clone()).collect();
    let marks = Signal::derive(move || all_marks[chosen.get()].clone());
    let on_choose = Callback::new(|index: usize| app().set("step", Some((index + 1).to_string())));
    let more = source_href(true, &Page::Bank(showcase::bank(), None).into());
    Some(view! {
        <section class="card example">
            <h2>{question}</h2>
            <StillTimeline title=words().home_example() record=Arc::new(record) opening marks track_height=track_height() />
            <StepList
                steps
                shown=count
                chosen=Signal::derive(move || Some(chosen.get()))
                on_choose
            />
            <a href=more>{words().home_more()}</a>
        </section>
    })
}
