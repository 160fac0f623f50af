//! The record beside a question. A part of it is shown first where that is quicker, and the whole
//! is loaded once it is needed.

use crate::ui::load::LoadWithConsent;
use crate::ui::prelude::*;
use crate::ui::record::RecordTabs;
use crate::ui::timeline::Picking;
use leptos::context::Provider;
use vitalscope_app::address::Parameters;
use vitalscope_chart::TrackId;
use vitalscope_model::{Provenance, Question};
use vitalscope_scoring::{Case, Part};

/// The record, opened on what the question names and, once the answer is revealed, on what the gold
/// adds.
#[component]
fn CaseRecord(case: Arc<Case>, revealed: Signal<bool>) -> impl IntoView {
    let gold_adds = case.with_gold.is_some();
    let shows_gold = Memo::new(move |_| gold_adds && revealed.get());
    let record = Arc::clone(&case.record);
    let evidence = move || match &case.with_gold {
        Some(with_gold) if shows_gold.get() => with_gold.clone(),
        _ => case.evidence.clone(),
    };
    view! {
        <Rebuild with=evidence let:evidence>
            <RecordTabs record=Arc::clone(&record) evidence />
        </Rebuild>
    }
}

/// Whether an address shows any of these tracks. An event's figures cover them all.
fn shows_any(parameters: &Parameters, keys: &[String]) -> bool {
    let mut tracks = parameters.all("track").map(TrackId::parse);
    parameters.get("event").is_some()
        || tracks.any(|track| track.device && keys.contains(&track.key))
}

#[component]
pub fn QuestionRecord(
    from: Provenance,
    question: Question,
    revealed: Signal<bool>,
    on_load: Callback<Arc<Case>>,
) -> impl IntoView {
    let needs_whole = RwSignal::new(false);
    let meanwhile = RwSignal::new(None::<Arc<Case>>);
    let picking = RwSignal::new(false);

    let call = move |consent| match needs_whole.get() {
        true => call::case(from.clone(), question.clone(), consent),
        false => call::first_case(from.clone(), question.clone(), consent),
    };
    let show = move |case: Case| {
        let case = Arc::new(case);
        match case.part.clone() {
            Some(Part::WithoutTimeline) => {
                meanwhile.set(Some(case));
                needs_whole.set(true);
                return None;
            }
            Some(Part::WithoutTracks(keys)) => {
                Effect::new(move || {
                    if picking.get() || shows_any(&app().address.read().parameters, &keys) {
                        needs_whole.set(true);
                    }
                });
            }
            None => meanwhile.set(None),
        }
        on_load.run(Arc::clone(&case));
        Some(view! { <CaseRecord case revealed /> })
    };
    view! {
        <Provider value=Picking(picking)>
            <LoadWithConsent call children=show />
            <ShowLet some=move || meanwhile.get() let:case>
                <div class="meanwhile">
                    <p class="notice">{words().without_timeline()}</p>
                    <CaseRecord case revealed />
                </div>
            </ShowLet>
        </Provider>
    }
}
