//! Where the points went, and what is most worth fixing. Each part leads to its items.

use super::drill::{FacetButton, SliceButton};
use crate::ui::browser::place;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_scoring::account::{self, Loss};
use vitalscope_scoring::causes::Cause;

/// The list has so many lines at most. Where there are more causes, its last line opens the rest.
const LINES: usize = 4;

fn lost(points: f64) -> String {
    format!("−{}", figures::fixed(points, 1))
}

#[component]
fn LossLine(loss: Loss, points: f64) -> impl IntoView {
    view! {
        <li>
            <i class="share" data-cause=loss.cause.clone()></i>
            <FacetButton label=words().facet_value("cause", &loss.cause) facet="cause" value=loss.cause />
            <strong>{lost(points)}</strong>
        </li>
    }
}

/// A hundred points as one bar: those that were scored, and then each cause in the list's order.
#[component]
fn Account(losses: Vec<Loss>) -> impl IntoView {
    let scored = 100.0 - losses.iter().map(|loss| loss.points).sum::<f64>();
    let parts = losses.iter().map(|loss| {
        view! { <span class="share" data-cause=loss.cause.clone() style:flex-grow=loss.points.to_string()></span> }
    });
    let shows_all = kept("all causes", false);
    let lines = Vec::from_iter(losses.iter().cloned().zip(account::rounded(&losses)));
    let list = move || {
        let is_folded = lines.len() > LINES && !shows_all.get();
        let (shown, folded) = lines.split_at(if is_folded { LINES - 1 } else { lines.len() });
        let shown = shown
            .iter()
            .map(|(loss, points)| view! { <LossLine loss=loss.clone() points=*points /> });
        let open = move |_| {
            shows_all.set(true);
            place::focus_soon(format!(".losses li:nth-child({LINES}) button"));
        };
        let rest = is_folded.then(|| {
            view! {
                <li>
                    <i aria-hidden="true">"…"</i>
                    <button class="plain" on:click=open>{words().other_causes()}</button>
                    <strong>{lost(folded.iter().map(|(_, points)| points).sum())}</strong>
                </li>
            }
        });
        (shown.collect_view(), rest)
    };
    view! {
        <div class="hundred" aria-hidden="true">
            <span class="kept" style:flex-grow=scored.to_string()>{(scored > 15.0).then(|| words().points_kept())}</span>
            {parts.collect_view()}
        </div>
        <ol class="losses">{list}</ol>
    }
}

#[component]
fn CauseButton(label: String, cause: Cause) -> impl IntoView {
    view! { <SliceButton label filter=vec![(cause.facet, cause.value)] /> }
}

#[component]
fn FixFirst(cause: Option<Cause>, has_losses: bool) -> impl IntoView {
    let (title, advice) = match cause {
        Some(cause) => (
            words().fix_first(),
            view! { <CauseButton label=words().advice_on(&cause) cause /> }.into_any(),
        ),
        None if has_losses => (words().nothing_stands_out(), words().no_causes().into_any()),
        None => return view! { <p>{words().nothing_lost()}</p> }.into_any(),
    };
    view! { <p class="fix-first"><strong>{title}</strong> {advice}</p> }.into_any()
}

#[component]
pub fn PointsLost(run: String, slips_found: Trigger) -> impl IntoView {
    let call = move || {
        slips_found.track();
        call::losses(run.clone())
    };
    view! {
        <h2>{words().causes_title()}</h2>
        <Load call let:losses>
            <Account losses=losses.account.clone() />
            <FixFirst cause=losses.causes.first().cloned() has_losses=!losses.account.is_empty() />
        </Load>
    }
}

#[component]
fn CauseList(causes: Vec<Cause>) -> impl IntoView {
    let has_any = !causes.is_empty();
    let entries = causes.into_iter().map(|cause| {
        view! {
            <li>
                <strong>{figures::points(cause.lost)}</strong>
                <CauseButton label=words().cause_alone(&cause) cause />
            </li>
        }
    });
    has_any.then(|| {
        view! {
            <section class="card">
                <h2>{words().worth_fixing()}</h2>
                <ol class="causes">{entries.collect_view()}</ol>
                <p class="muted small">{words().causes_about()}</p>
            </section>
        }
    })
}

#[component]
pub fn WorthFixing(run: String, slips_found: Trigger) -> impl IntoView {
    let call = move || {
        slips_found.track();
        call::losses(run.clone())
    };
    view! {
        <Load call let:losses>
            <CauseList causes=losses.causes />
        </Load>
    }
}
