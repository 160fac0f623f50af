//! Two runs side by side: is the difference real, where is it, and which items flipped.

use super::headline::certainty;
use super::item::replies;
use crate::report::compare::{Comparison, Difference};
use crate::service::{ItemView, ReportView, RunNote};
use crate::ui::prelude::*;
use crate::ui::questions::card::gold_answer;

/// Offers the other runs of the same benchmark.
pub fn chooser(report: &ReportView) -> AnyView {
    let run = StoredValue::new(report.id.clone());
    let benchmark = report.from.bank.benchmark;
    load(call::run_notes, move |notes: Vec<RunNote>| {
        let others = notes
            .into_iter()
            .filter(|note| note.id != run.get_value() && note.bank.benchmark == benchmark && note.score.is_some());
        let options: Vec<_> = [(String::new(), text::choose_run().into())]
            .into_iter()
            .chain(others.map(|note| (note.id, note.name)))
            .collect();
        let go = move |other| app().go(Page::Compare(run.get_value(), other));
        when(options.len() > 1, || {
            select(text::compare_with(), Signal::stored(options), Signal::stored(String::new()), go)
        })
    })
}

fn line(difference: &Difference) -> Vec<AnyView> {
    let paired = &difference.paired;
    let signed = text::signed_points;
    cells([
        if difference.filter.is_empty() {
            text::all_questions().into()
        } else {
            text::filter_label(&difference.filter)
        },
        text::points_or_dash(difference.first),
        text::points_or_dash(difference.second),
        paired.mean.map_or_else(|| text::NO_VALUE.into(), signed),
        paired.interval.map_or_else(|| text::NO_VALUE.into(), |(low, high)| text::span_of(signed(low), signed(high))),
        text::count(paired.n),
    ])
}

fn flipped(runs: StoredValue<[(String, String); 2]>, (id, first, second): &(String, f64, f64)) -> AnyView {
    let title = format!("{id} · {} / {}", text::rounded(*first, 2), text::rounded(*second, 2));
    let id = StoredValue::new(id.clone());
    let side = move |(run, name): (String, String)| {
        let href = Address::from(Page::Run(run.clone())).with("item", &id.get_value()).href();
        let show = |view: ItemView| {
            all([muted(&view.view.question.text), all(view.view.solution.iter().map(gold_answer)), replies(&view)])
        };
        group("", [el("h3", "", link(href, name)), load(move || call::item(run.clone(), id.get_value()), show)])
    };
    details(title, move || group("pair", runs.get_value().map(side)))
}

fn content(found: Comparison, ids: [String; 2]) -> AnyView {
    let [first, second] = found.names.clone();
    let paired = &found.total.paired;
    let runs = StoredValue::new([(ids[0].clone(), first.clone()), (ids[1].clone(), second.clone())]);
    let crumbs = [(Page::Score.href(), text::nav_score().into()), (Page::Run(ids[0].clone()).href(), first.clone())];
    let head = owned([text::slice(), &first, &second, text::difference(), text::interval_95(), "n"]);
    let wins = found.flips.iter().filter(|(_, a, b)| a > b).count();
    let flips = muted(text::flips_about(wins, &first, found.flips.len() - wins, &second));
    all([
        heading(crumbs.into(), text::versus(&first, &second), found.source.clone()),
        section(
            text::is_it_real(),
            [
                words("p", "verdict", found.sentence()),
                muted(format!(
                    "{} {}",
                    text::paired_difference(text::signed_points(paired.mean.unwrap_or_default())),
                    certainty(paired)
                )),
                all(found.mcnemar.map(|p| {
                    muted(text::mcnemar(if p < 0.0001 { "< 0.0001".into() } else { format!("= {}", text::exact(p)) }))
                })),
                when(found.left_out > 0, || notice(text::left_out_of_comparison(text::count(found.left_out)))),
                when(found.estimate, || notice(text::comparison_estimated())),
            ],
        ),
        section(
            text::by_slice(),
            [
                table(text::by_slice(), head, [&found.total].into_iter().chain(&found.slices).map(line)),
                muted(text::exploratory()),
            ],
        ),
        section(
            text::flipped_items(),
            [flips, in_steps(found.flips, 15, move |page| all(page.iter().map(|flip| flipped(runs, flip))))],
        ),
    ])
}

pub fn view(first: String, second: String) -> AnyView {
    let ids = [first.clone(), second.clone()];
    load(move || call::comparison(first.clone(), second.clone()), move |found| content(found, ids.clone()))
}
