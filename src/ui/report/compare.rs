//! Two runs side by side: is the difference real, where is it, and which items flipped.

use super::side_by_side::{NamedRun, SideBySide};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::score::Rename;
use crate::ui::worth::{ReadingSelect, SampleSize, reading_in_address};
use vitalscope_app::service::RunNote;
use vitalscope_scoring::About;
use vitalscope_scoring::compare::{Comparison, Difference};

#[component]
fn OtherRuns(run: String, benchmark: &'static About, notes: Vec<RunNote>) -> impl IntoView {
    let mut choices = vec![Choice::new("", words().choose_run())];
    for note in notes {
        if note.id != run && note.bank.benchmark == benchmark.id && note.score.is_some() {
            choices.push(Choice::new(note.id, note.name));
        }
    }
    let on_change = move |other| app().go(Page::Compare(run.clone(), other));
    (choices.len() > 1)
        .then(|| view! { <Select label=words().compare_with() choices value="" on_change /> })
}

/// Offers the other runs of the same benchmark.
#[component]
pub fn CompareWith(run: String, benchmark: &'static About) -> impl IntoView {
    view! {
        <Load call=call::run_notes let:notes>
            <OtherRuns run=run.clone() benchmark notes />
        </Load>
    }
}

fn difference_row(difference: &Difference) -> Vec<String> {
    let paired = &difference.paired;
    let label = if difference.filter.is_empty() {
        words().all_questions().into()
    } else {
        words().filter_label(&difference.filter)
    };
    let interval = paired.interval.map(|(low, high)| {
        words().span_of(figures::signed_points(low), figures::signed_points(high))
    });
    vec![
        label,
        figures::points_or_dash(difference.first),
        figures::points_or_dash(difference.second),
        paired
            .mean
            .map(figures::signed_points)
            .unwrap_or(figures::NO_VALUE.into()),
        interval.unwrap_or(figures::NO_VALUE.into()),
        figures::count(paired.n),
    ]
}

/// `flip` is an item's id, and its score in each run.
#[component]
fn FlippedItem(sides: StoredValue<[NamedRun; 2]>, flip: (String, f64, f64)) -> impl IntoView {
    let (id, first_score, second_score) = flip;
    let summary = format!(
        "{id} · {} / {}",
        figures::rounded(first_score, 2),
        figures::rounded(second_score, 2)
    );
    view! {
        <Details summary>
            <SideBySide runs=sides.get_value().into() id />
        </Details>
    }
}

#[component]
fn FlippedItems(sides: [NamedRun; 2], flips: Vec<(String, f64, f64)>) -> impl IntoView {
    let wins = flips
        .iter()
        .filter(|(_, first, second)| first > second)
        .count();
    let about = words().flips_about(wins, &sides[0].name, flips.len() - wins, &sides[1].name);
    let sides = StoredValue::new(sides);
    view! {
        <section class="card">
            <h2>{words().flipped_items()}</h2>
            <p class="muted">{about}</p>
            <Paged items=flips size=15 keep="flips" let:page>
                {page.into_iter().map(|flip| view! { <FlippedItem sides flip /> }).collect_view()}
            </Paged>
        </section>
    }
}

#[component]
fn IsItReal(comparison: Arc<Comparison>) -> impl IntoView {
    let paired = &comparison.total.paired;
    let difference = words().paired_difference(
        paired
            .mean
            .map_or(figures::NO_VALUE.into(), figures::signed_points),
    );
    let mcnemar = comparison.mcnemar.map(|p| {
        let p = if p < 0.0001 {
            "< 0.0001".into()
        } else {
            format!("= {}", figures::exact(p))
        };
        view! { <p class="muted">{words().mcnemar(p)}</p> }
    });
    let disagreement = comparison.other_winner().map(|(run, lead)| {
        let text = words().readings_disagree(comparison.reading, run, lead);
        view! { <p class="notice">{text}</p> }
    });
    let left_out = (comparison.left_out > 0).then(|| {
        view! {
            <p class="notice">
                {words().left_out_of_comparison(figures::count(comparison.left_out))}
            </p>
        }
    });
    view! {
        <section class="card">
            <div class="row spread">
                <h2>{words().is_it_real()}</h2>
                <ReadingSelect reading=comparison.reading />
            </div>
            <p class="verdict">{words().say(&comparison.conclusion().into())}</p>
            <p class="muted">{format!("{difference} {}", words().certainty(paired))}</p>
            {disagreement}
            {mcnemar}
            {left_out}
            {comparison
                .estimate
                .then(|| view! { <p class="notice">{words().comparison_estimated()}</p> })}
        </section>
    }
}

#[component]
fn HowMany(comparison: Arc<Comparison>) -> impl IntoView {
    let (noise, questions) = (comparison.noise?, comparison.total.paired.n);
    let gap = app().field("gap", "3");
    Some(view! {
        <section class="card">
            <h2>{words().how_many()}</h2>
            <div class="row">
                <Field label=words().wanted_gap() kind="number" value=gap />
            </div>
            <SampleSize noise questions gap />
            <p class="muted small">{words().power_of_runs()}</p>
        </section>
    })
}

#[component]
fn LoadedComparison(comparison: Arc<Comparison>, runs: [String; 2]) -> impl IntoView {
    let [first, second] = &comparison.names;
    let sides = [0, 1].map(|index| NamedRun {
        id: runs[index].clone(),
        name: comparison.names[index].clone(),
    });
    let renames = sides
        .clone()
        .map(|side| view! { <Rename run=side.id name=side.name /> });
    let crumbs = vec![
        Crumb::new(Page::Score.href(), words().nav_score()),
        Crumb::new(Page::Run(runs[0].clone()).href(), first),
    ];
    let head = [
        words().slice(),
        first,
        second,
        words().difference(),
        words().interval_95(),
        "n",
    ]
    .map(String::from);
    let rows = [&comparison.total]
        .into_iter()
        .chain(&comparison.slices)
        .map(difference_row)
        .collect();
    view! {
        <Heading
            crumbs
            title=words().versus(first, second)
            about=words().source_of(&comparison.source)
        >
            {renames}
        </Heading>
        <IsItReal comparison=Arc::clone(&comparison) />
        <section class="card">
            <h2>{words().by_slice()}</h2>
            <TextTable caption=words().by_slice() head rows />
            <p class="muted">{words().exploratory()}</p>
        </section>
        <HowMany comparison=Arc::clone(&comparison) />
        <FlippedItems sides flips=comparison.flips.clone() />
    }
}

#[component]
pub fn ComparisonPage(first: String, second: String) -> impl IntoView {
    let runs = [first.clone(), second.clone()];
    let reading = reading_in_address();
    let call = move || {
        app().runs_changed.track();
        call::comparison(first.clone(), second.clone(), reading.get())
    };
    view! {
        <Load call let:comparison>
            <LoadedComparison comparison=Arc::new(comparison) runs=runs.clone() />
        </Load>
    }
}
