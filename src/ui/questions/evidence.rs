//! The record beside a question. A part of it is shown first where that is quicker, and the whole
//! is loaded once it is needed.

use crate::ui::load::{LoadWithConsent, Waiting};
use crate::ui::prelude::*;
use crate::ui::record::RecordTabs;
use crate::ui::timeline::{Arriving, Picking};
use futures_util::FutureExt;
use leptos::context::Provider;
use vitalscope_chart::TrackId;
use vitalscope_model::{Provenance, Question};
use vitalscope_scoring::{Case, Part};

/// The record, opened on what the question names and, once the answer is revealed, on what the gold
/// adds.
#[component]
fn CaseRecord(case: RwSignal<Arc<Case>>, revealed: Signal<bool>) -> impl IntoView {
    let first = case.get_untracked();
    let gold_adds = first.with_gold.is_some();
    let shows_gold = Memo::new(move |_| gold_adds && revealed.get());
    let evidence = move || match &first.with_gold {
        Some(with_gold) if shows_gold.get() => with_gold.clone(),
        _ => first.evidence.clone(),
    };
    view! {
        <Rebuild with=evidence let:evidence>
            <RecordTabs record=Arc::clone(&case.read().record) evidence case />
        </Rebuild>
    }
}

/// The keys of the device's tracks that the address shows.
fn shown_tracks() -> Vec<String> {
    let address = app().address.read();
    let tracks = address.parameters.all("track").map(TrackId::parse);
    tracks
        .filter(|track| track.device)
        .map(|track| track.key)
        .collect()
}

/// What a view needs that its record lacks.
#[derive(Clone, PartialEq)]
enum Need {
    Tracks(Vec<String>),
    Whole,
}

/// Fetches the tracks that the reader asks for, while the view stays as it is.
#[component]
fn FurtherTracks(
    from: Provenance,
    question: Question,
    case: RwSignal<Arc<Case>>,
    picking: RwSignal<bool>,
) -> impl IntoView {
    let need = Memo::new(move |_| {
        let Some(Part::WithoutTracks(unloaded)) = &case.read().part else {
            return None;
        };
        // The picker and an event's figures cover every track.
        if picking.get() || app().address.read().parameters.get("event").is_some() {
            return Some(Need::Whole);
        }
        let shown = shown_tracks();
        shown
            .iter()
            .any(|key| unloaded.contains(key))
            .then_some(Need::Tracks(shown))
    });
    let task = Task::new();
    let job = move |consent| {
        let (from, question) = (from.clone(), question.clone());
        let call = need.get().map(|need| match need {
            Need::Tracks(tracks) => call::first_case(from, question, tracks, consent),
            Need::Whole => call::case(from, question, consent),
        });
        async move {
            if let Some(call) = call {
                case.try_set(Arc::new(task.ask(call).await?));
            }
            Ok(())
        }
        .boxed_local()
    };
    view! {
        <div class="further">
            <Waiting task job />
        </div>
    }
}

#[component]
pub fn QuestionRecord(
    from: Provenance,
    question: Question,
    revealed: Signal<bool>,
    on_load: Callback<Arc<Case>>,
) -> impl IntoView {
    let asked = StoredValue::new((from, question));
    let without_timeline = RwSignal::new(None::<Arc<Case>>);
    let needs_whole = RwSignal::new(false);
    let picking = RwSignal::new(false);
    let call = move |consent| {
        let (from, question) = asked.get_value();
        match needs_whole.get() {
            true => call::case(from, question, consent),
            false => call::first_case(from, question, untrack(shown_tracks), consent),
        }
    };
    let meanwhile = Some(ViewFn::from(move || {
        let (from, question) = asked.get_value();
        view! {
            <Show when=move || !needs_whole.get()>
                <Arriving from=from.clone() person=question.person().to_owned() question=question.text.clone() />
            </Show>
        }
    }));
    let show = move |case: Case| {
        let case = Arc::new(case);
        if case.part == Some(Part::WithoutTimeline) {
            without_timeline.set(Some(case));
            needs_whole.set(true);
            return None;
        }
        without_timeline.set(None);
        on_load.run(Arc::clone(&case));
        let ((from, question), is_part) = (asked.get_value(), case.part.is_some());
        let case = RwSignal::new(case);
        Some(view! {
            <CaseRecord case revealed />
            {is_part.then(|| view! { <FurtherTracks from question case picking /> })}
        })
    };
    view! {
        <Provider value=Picking(picking)>
            <LoadWithConsent call meanwhile children=show />
            <ShowLet some=move || without_timeline.get() let:case>
                <div class="meanwhile">
                    <p class="notice">{words().without_timeline()}</p>
                    <CaseRecord case=RwSignal::new(case) revealed />
                </div>
            </ShowLet>
        </Provider>
    }
}
