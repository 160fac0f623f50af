//! The demo's simulator with its lid off: one event under sliders, and a series taken apart.

use crate::ui::prelude::*;
use vitalscope_app::esl::demo::people::{HRV, INDICATORS, PEOPLE, RHR, STEPS, WEIGHT};
use vitalscope_app::esl::demo::simulate::Life;
use vitalscope_chart::sheet::{CAPTION, Sheet};
use vitalscope_chart::track::Track;
use vitalscope_chart::track::draw_curve;
use vitalscope_chart::{Frame, Surface, TrackId, axis};
use vitalscope_model::demo::{FIRST_DAY, SEED, kernel};
use vitalscope_model::{Day, Record, Series, Source, Span};

const EVENT: Span = Span {
    first: Day(FIRST_DAY.0 + 30),
    last: Day(FIRST_DAY.0 + 89),
};

fn track(values: impl Iterator<Item = f64>) -> Track {
    let (days, values) = (0..).map(|day| FIRST_DAY + day).zip(values).unzip();
    let record = Record {
        series: vec![Series {
            days,
            values,
            ..Series::default()
        }],
        ..Record::default()
    };
    Track::new(&record, &TrackId::new(Source::Device, ""), Vec::new())
}

/// `label` puts the present value into words.
#[component]
fn Slider(label: fn(f64) -> String, min: i32, max: i32, value: RwSignal<f64>) -> impl IntoView {
    let on_input = move |event| value.set(event_target_value(&event).parse().unwrap_or_default());
    view! {
        <label class="field">
            <span>{move || label(value.get())}</span>
            <input
                type="range"
                min=min
                max=max
                prop:value=value.get_untracked()
                on:input=on_input
            />
        </label>
    }
}

#[component]
pub fn OneEvent() -> impl IntoView {
    const HEIGHT: f64 = 150.0;
    let [onset, size, fade] = [("onset", 20.0), ("size", 10.0), ("fade", 30.0)]
        .map(|(name, value)| kept(format!("slider {name}"), value));
    let baseline = Life::new(&PEOPLE[0], SEED).baselines.swap_remove(RHR);
    let draw = move |surface: &mut dyn Surface, palette: &_, width| {
        let effect = |day: usize| {
            size.get()
                * kernel(
                    day as f64 - 30.0,
                    EVENT.days().into(),
                    onset.get(),
                    fade.get(),
                )
        };
        let curve: Vec<_> = (0..180)
            .map(|day| (FIRST_DAY + day, effect(day as usize)))
            .collect();
        let mut track = track(
            baseline
                .iter()
                .take(180)
                .enumerate()
                .map(|(day, level)| level + effect(day)),
        );
        // A fixed scale, or a larger effect would only relabel the axis.
        track.keep_in_view = vec![44.0, 80.0];
        let frame = Frame {
            events: vec![EVENT],
            ..Frame::new(
                Span::new(FIRST_DAY, FIRST_DAY + 179).into(),
                width,
                *palette,
            )
        };
        axis::draw(surface, &frame);
        surface.advance(axis::HEIGHT);
        Sheet::caption(surface, &frame, words().effect_alone());
        draw_curve(surface, &frame, &curve, (-16.0, 16.0), HEIGHT);
        surface.advance(HEIGHT);
        Sheet::caption(surface, &frame, words().effect_in_readings());
        track.draw(surface, &frame, HEIGHT);
    };
    view! {
        <div class="filters">
            <Slider label=|value| words().onset_days(value) min=0 max=60 value=onset />
            <Slider label=|value| words().effect_size(value) min=-15 max=15 value=size />
            <Slider label=|value| words().fade_days(value) min=0 max=60 value=fade />
        </div>
        <Picture
            label=words().one_event()
            size=|width| (width, axis::HEIGHT + 2.0 * (CAPTION + HEIGHT))
            draw
        />
    }
}

#[component]
pub fn TakenApart() -> impl IntoView {
    const HEIGHT: f64 = 90.0;
    let life = Life::new(&PEOPLE[0], SEED);
    let chosen = kept("taken apart", RHR.to_string());
    let draw = move |surface: &mut dyn Surface, palette: &_, width| {
        let index = chosen.get().parse().unwrap_or(RHR);
        let baseline = &life.baselines[index];
        let values = &life.values[index];
        let frame = Frame::new(
            Span::new(FIRST_DAY, FIRST_DAY + 365).into(),
            width,
            *palette,
        );
        let parts = [
            (words().part_baseline(), track(baseline.iter().copied())),
            (
                words().part_events(),
                track(
                    values
                        .iter()
                        .zip(baseline)
                        .map(|(value, level)| value - level),
                ),
            ),
            (words().part_sum(), track(values.iter().copied())),
        ];
        axis::draw(surface, &frame);
        surface.advance(axis::HEIGHT);
        for (title, track) in parts {
            Sheet::caption(surface, &frame, title);
            track.draw(surface, &frame, HEIGHT);
            surface.advance(HEIGHT);
        }
    };
    let choices = [RHR, HRV, STEPS, WEIGHT].map(|index| {
        Choice::new(
            index.to_string(),
            words().indicator_name(INDICATORS[index].key),
        )
    });
    let size = |width| (width, axis::HEIGHT + 3.0 * (HEIGHT + CAPTION));
    view! {
        <SelectField label=words().indicator() choices value=chosen />
        <Picture label=words().taken_apart() size draw />
    }
}
