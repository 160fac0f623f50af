//! One reading as a stacked bar: its baseline, each event's share, saturation and noise.

use super::state::State;
use crate::ui::prelude::*;
use vitalscope_app::esl_maker::sandbox::Split;

/// A part's name, its size, and the class that colours it.
type Part = (String, f64, String);

fn parts(split: &Split) -> Vec<Part> {
    let shares = split.shares.iter().enumerate();
    let mut parts: Vec<_> = shares
        .map(|(nth, (name, share))| (name.clone(), *share, format!("share-{}", nth % 4)))
        .collect();
    parts.push((
        words().split_saturation().into(),
        split.saturation,
        "saturation".into(),
    ));
    parts.push((words().split_noise().into(), split.noise, "noise".into()));
    parts
}

/// What adds is stacked on the baseline. What takes away is stacked back from there, in a row below,
/// and ends at the reading.
#[component]
fn Bar(baseline: f64, parts: Vec<Part>) -> impl IntoView {
    let (adding, taking): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|(_, size, _)| *size >= 0.0);
    let total = |parts: &[Part]| parts.iter().map(|(_, size, _)| size).sum::<f64>();
    let (top, taken) = (baseline + total(&adding), -total(&taking));
    // The baseline is cut short, or it would leave the others no room.
    let left = (baseline.min(top - taken) - 0.6 * (top - baseline + taken)).max(0.0);
    let segment = move |size: f64, class: String| {
        let width = format!(
            "{:.2}%",
            size.abs() / (top - left).max(f64::MIN_POSITIVE) * 100.0
        );
        view! { <i class=class style:width=width></i> }
    };
    let stack = move |parts: Vec<Part>| {
        parts
            .into_iter()
            .map(|(_, size, class)| segment(size, class))
            .collect_view()
    };
    view! {
        <div class="stack" aria-hidden="true">
            <div>{segment(baseline - left, "baseline".into())} {stack(adding)}</div>
            <div class="taken">{stack(taking)} <b></b></div>
        </div>
    }
}

#[component]
fn Account(split: Split) -> impl IntoView {
    let parts = parts(&split);
    let decimals = if split.reading.abs() < 200.0 { 2 } else { 1 };
    let row = |name: String, figure: String, class: String| {
        view! {
            <tr>
                <th scope="row"><i class=class></i>{name}</th>
                <td>{figure}</td>
            </tr>
        }
    };
    let rows = parts
        .iter()
        .cloned()
        .map(|(name, size, class)| row(name, figures::signed(size, decimals), class));
    view! {
        <Bar baseline=split.baseline parts=parts.clone() />
        <table class="account">
            <caption class="unseen">{words().split_title()}</caption>
            <tbody>
                {row(words().split_baseline().into(), figures::fixed(split.baseline, decimals), "baseline".into())}
                {rows.collect_view()}
                {row(format!("{} {}", words().split_reading(), split.unit), figures::fixed(split.reading, decimals), "reading".into())}
            </tbody>
        </table>
        {(!split.is_recorded).then(|| view! { <p class="muted small">{words().split_unrecorded()}</p> })}
    }
}

#[component]
pub fn SplitCard(state: State) -> impl IntoView {
    let split = Memo::new(move |_| state.scene.read().split.clone());
    let choices = Memo::new(move |_| {
        let scene = state.scene.read();
        Vec::from_iter(
            scene
                .curves
                .iter()
                .map(|curves| Choice::new(&curves.key, words().indicator_name(&curves.key))),
        )
    });
    let key = Memo::new(move |_| split.read().key.clone());
    let span = state.scene.read_untracked().span;
    // A date that is half typed can lie outside the record.
    let set_day = move |event| {
        let day = vitalscope_model::Day::parse(event_target_value(&event));
        if let Some(day) = day.filter(|day| span.contains(*day)) {
            app().set("day", Some(day.to_string()));
        }
    };
    let day = Memo::new(move |_| split.read().day.to_string());
    view! {
        <section>
            <h2>{words().split_title()}</h2>
            <div class="row">
                <Select label=words().indicator() choices value=key on_change=|key| app().set("split", Some(key)) />
                <label class="field">
                    <span>{words().split_day()}</span>
                    <input type="date" min=span.first.to_string() max=span.last.to_string() prop:value=day on:change=set_day />
                </label>
            </div>
            {move || view! { <Account split=split.get() /> }}
        </section>
    }
}
