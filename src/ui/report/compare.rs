//! Two runs side by side: is the difference real, where is it, and which items flipped.

use super::headline::certainty;
use super::item::Replies;
use crate::benchmark::Benchmark;
use crate::report::compare::{Comparison, Difference};
use crate::service::{ItemView, RunNote};
use crate::ui::prelude::*;
use crate::ui::questions::solution::GoldAnswer;

#[component]
fn OtherRuns(run: String, benchmark: Benchmark, notes: Vec<RunNote>) -> impl IntoView {
    let mut choices = vec![Choice::new("", text::choose_run())];
    for note in notes {
        if note.id != run && note.bank.benchmark == benchmark && note.score.is_some() {
            choices.push(Choice::new(note.id, note.name));
        }
    }
    let on_change = move |other| app().go(Page::Compare(run.clone(), other));
    (choices.len() > 1)
        .then(|| view! { <Select label=text::compare_with() choices value="" on_change /> })
}

/// Offers the other runs of the same benchmark.
#[component]
pub fn CompareWith(run: String, benchmark: Benchmark) -> impl IntoView {
    view! {
        <Load call=call::run_notes let:notes>
            <OtherRuns run=run.clone() benchmark notes />
        </Load>
    }
}

fn difference_row(difference: &Difference) -> Vec<String> {
    let paired = &difference.paired;
    let label = if difference.filter.is_empty() {
        text::all_questions().into()
    } else {
        text::filter_label(&difference.filter)
    };
    let interval = paired
        .interval
        .map(|(low, high)| text::span_of(text::signed_points(low), text::signed_points(high)));
    vec![
        label,
        text::points_or_dash(difference.first),
        text::points_or_dash(difference.second),
        paired
            .mean
            .map(text::signed_points)
            .unwrap_or(text::NO_VALUE.into()),
        interval.unwrap_or(text::NO_VALUE.into()),
        text::count(paired.n),
    ]
}

/// One of the two runs.
#[derive(Clone)]
struct Side {
    run: String,
    name: String,
}

#[component]
fn ItemSummary(item: ItemView) -> impl IntoView {
    let question = item.view.question.text.clone();
    let gold = item
        .view
        .solution
        .as_ref()
        .map(|solution| view! { <GoldAnswer answer=solution.answer.clone() /> });
    view! {
        <p class="muted">{question}</p>
        {gold}
        <Replies item />
    }
}

#[component]
fn ItemOfSide(side: Side, id: String) -> impl IntoView {
    let Side { run, name } = side;
    let href = Address::from(Page::Run(run.clone()))
        .with("item", &id)
        .href();
    view! {
        <div>
            <h3>
                <a href=href>{name}</a>
            </h3>
            <Load call=move || call::item(run.clone(), id.clone()) let:item>
                <ItemSummary item />
            </Load>
        </div>
    }
}

/// `flip` is an item's id, and its score in each run.
#[component]
fn FlippedItem(sides: StoredValue<[Side; 2]>, flip: (String, f64, f64)) -> impl IntoView {
    let (id, first_score, second_score) = flip;
    let summary = format!(
        "{id} · {} / {}",
        text::rounded(first_score, 2),
        text::rounded(second_score, 2)
    );
    let [first, second] = sides.get_value();
    view! {
        <Details summary>
            <div class="pair">
                <ItemOfSide side=first id=id.clone() />
                <ItemOfSide side=second id=id.clone() />
            </div>
        </Details>
    }
}

#[component]
fn FlippedItems(sides: [Side; 2], flips: Vec<(String, f64, f64)>) -> impl IntoView {
    let wins = flips
        .iter()
        .filter(|(_, first, second)| first > second)
        .count();
    let about = text::flips_about(wins, &sides[0].name, flips.len() - wins, &sides[1].name);
    let sides = StoredValue::new(sides);
    view! {
        <section class="card">
            <h2>{text::flipped_items()}</h2>
            <p class="muted">{about}</p>
            <Paged items=flips size=15 let:page>
                {page.into_iter().map(|flip| view! { <FlippedItem sides flip /> }).collect_view()}
            </Paged>
        </section>
    }
}

#[component]
fn IsItReal(comparison: Arc<Comparison>) -> impl IntoView {
    let paired = &comparison.total.paired;
    let difference = text::paired_difference(text::signed_points(paired.mean.unwrap_or_default()));
    let mcnemar = comparison.mcnemar.map(|p| {
        let p = if p < 0.0001 {
            "< 0.0001".into()
        } else {
            format!("= {}", text::exact(p))
        };
        view! { <p class="muted">{text::mcnemar(p)}</p> }
    });
    let left_out = (comparison.left_out > 0)
        .then(|| view! { <p class="notice">{text::left_out_of_comparison(text::count(comparison.left_out))}</p> });
    view! {
        <section class="card">
            <h2>{text::is_it_real()}</h2>
            <p class="verdict">{comparison.sentence()}</p>
            <p class="muted">{format!("{difference} {}", certainty(paired))}</p>
            {mcnemar}
            {left_out}
            {comparison
                .estimate
                .then(|| view! { <p class="notice">{text::comparison_estimated()}</p> })}
        </section>
    }
}

#[component]
fn LoadedComparison(comparison: Arc<Comparison>, runs: [String; 2]) -> impl IntoView {
    let [first, second] = &comparison.names;
    let sides = [0, 1].map(|index| Side {
        run: runs[index].clone(),
        name: comparison.names[index].clone(),
    });
    let crumbs = vec![
        Crumb::new(Page::Score.href(), text::nav_score()),
        Crumb::new(Page::Run(runs[0].clone()).href(), first),
    ];
    let head = [
        text::slice(),
        first,
        second,
        text::difference(),
        text::interval_95(),
        "n",
    ]
    .map(String::from);
    let rows = [&comparison.total]
        .into_iter()
        .chain(&comparison.slices)
        .map(difference_row)
        .collect();
    view! {
        <Heading crumbs title=text::versus(first, second) about=comparison.source.clone() />
        <IsItReal comparison=Arc::clone(&comparison) />
        <section class="card">
            <h2>{text::by_slice()}</h2>
            <TextTable caption=text::by_slice() head rows />
            <p class="muted">{text::exploratory()}</p>
        </section>
        <FlippedItems sides flips=comparison.flips.clone() />
    }
}

#[component]
pub fn ComparisonPage(first: String, second: String) -> impl IntoView {
    let runs = [first.clone(), second.clone()];
    view! {
        <Load call=move || call::comparison(first.clone(), second.clone()) let:comparison>
            <LoadedComparison comparison=Arc::new(comparison) runs=runs.clone() />
        </Load>
    }
}
