//! Controls that several screens use to weigh a score: the reading, and the size of a sample.

use super::load::Load;
use super::prelude::*;
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::power::Noise;

const CAREFUL: &str = "careful";

pub fn reading_in_address() -> Memo<ReadBy> {
    let wanted = app().one_of("reading", ["official", CAREFUL]);
    Memo::new(move |_| match wanted.get().as_deref() {
        Some(CAREFUL) => ReadBy::Careful,
        _ => ReadBy::Official,
    })
}

#[component]
pub fn ReadingSelect(reading: ReadBy) -> impl IntoView {
    let choices = vec![
        Choice::new("", words().reading_name(ReadBy::Official)),
        Choice::new(CAREFUL, words().reading_name(ReadBy::Careful)),
    ];
    let value = if reading == ReadBy::Careful {
        CAREFUL
    } else {
        ""
    };
    let on_change = |name: String| {
        app().set("reading", Some(name).filter(|name| !name.is_empty()));
        // The view is built anew for the other reading.
        super::browser::place::focus_soon(".reading-select select");
    };
    view! {
        <div class="reading-select">
            <Select label=words().compare_by() choices value on_change />
        </div>
    }
}

/// A number of points that was typed, as a share. None unless it is above 0 and at most 100.
pub fn share_in(text: &str) -> Option<f64> {
    let points: f64 = text.trim().parse().ok()?;
    (points > 0.0 && points <= 100.0).then_some(points / 100.0)
}

/// What `questions` can detect, and what a gap needs. `gap` is the text of a field, in points.
#[component]
pub fn SampleSize(noise: Noise, questions: usize, gap: RwSignal<String>) -> impl IntoView {
    let call =
        move || call::sample_size(noise, questions, share_in(&gap.read()).unwrap_or_default());
    let sentences = move |(smallest, needed): (f64, Option<usize>)| {
        let smallest = match smallest {
            ..=1.0 => words().smallest_gap(figures::count(questions), figures::points(smallest)),
            _ => words().no_gap(figures::count(questions)),
        };
        let needed = match needed {
            Some(needed) => words().questions_needed(gap.read().trim(), figures::count(needed)),
            None => words().gap_unclear().into(),
        };
        view! { <p>{smallest} " " {needed}</p> }
    };
    view! {
        <div class="sample-size" aria-live="polite">
            <Load call children=sentences />
        </div>
    }
}
