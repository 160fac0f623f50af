//! A question's working beside its record. The address holds how many steps are shown, as `steps`,
//! and which is chosen, as `step`.

use super::steps::{StepList, inset_of};
use crate::ui::browser;
use crate::ui::browser::place;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::timeline::Highlight;
use vitalscope_app::address::timeline::lead_to_step;
use vitalscope_chart::opening::Opening;
use vitalscope_model::working::{Diagnosis, Outcome, Step, Working};
use vitalscope_scoring::Case;

/// The value of `steps` once the answer is revealed.
const ALL_STEPS: &str = "all";

/// The question's record, once it has loaded. A question's screen provides it as context.
#[derive(Clone, Copy, Default)]
pub struct OpenCase(pub RwSignal<Option<Arc<Case>>>);

/// Whether the answer is revealed, as a flag that follows the address and leads it.
pub fn revealed_in_address() -> RwSignal<bool> {
    let steps = app().parameter("steps");
    let says_all = Memo::new(move |_| steps.get().as_deref() == Some(ALL_STEPS));
    let revealed = RwSignal::new(says_all.get_untracked());
    Effect::new(move || {
        if says_all.get() != revealed.get_untracked() {
            revealed.set(says_all.get());
        }
    });
    Effect::new(move || match (revealed.get(), says_all.get_untracked()) {
        (true, false) => app().set("steps", Some(ALL_STEPS.into())),
        (false, true) => app().adjust(|parameters| parameters.remove(&["steps", "step"])),
        _ => {}
    });
    revealed
}

/// Makes the step at `index` the chosen one, and brings it into view on the chart.
fn choose(case: &Case, steps: &[Step], index: usize) {
    let opening = Opening::new(&case.record, &case.evidence);
    app().adjust(|parameters| lead_to_step(&opening, &steps[..=index], &case.record, parameters));
}

#[component]
pub fn Verdict(working: Working) -> impl IntoView {
    let tone = match working.outcome {
        Outcome::Agrees => "good",
        Outcome::Differs => "warn",
        _ => "",
    };
    view! {
        <p class=format!("ending {tone}") role="status" tabindex="-1">
            {words().verdict(&working)}
        </p>
    }
}

/// The slip that a reply is consistent with, and its steps. The chosen step of each working is drawn.
#[component]
fn SlipSteps(case: Arc<Case>, diagnosis: Diagnosis, chosen: Memo<Option<usize>>) -> impl IntoView {
    let Diagnosis {
        slip,
        steps,
        answer,
    } = diagnosis;
    let right = case
        .working
        .as_ref()
        .map_or(&[][..], |working| &working.steps);
    let is_own = |index: &usize| {
        right
            .get(*index)
            .is_none_or(|step| step.sentences != steps[*index].sentences)
    };
    let parts_at = (0..steps.len()).find(is_own);
    let steps = StoredValue::new(steps);
    let on_choose = Callback::new(move |index| choose(&case, &steps.read_value(), index));
    if let Some(index) = parts_at.filter(|_| chosen.get_untracked().is_none()) {
        Effect::new(move || untrack(|| on_choose.run(index)));
    }
    let highlight: Highlight = use_context().unwrap_or_default();
    Effect::new(move || {
        let marks = chosen
            .get()
            .and_then(|index| Some(steps.read_value().get(index)?.marks.clone()));
        let mut marks = marks.unwrap_or_default();
        marks.retain(|mark| !highlight.marks.read().contains(mark));
        highlight.slip_marks.set(marks);
    });
    view! {
        <section class="working slip" data-slip=slip.clone()>
            <h2>{words().slip_steps()}</h2>
            <p>
                <strong>{words().consistent_with(words().slip_phrase(&slip))}</strong>
                " "
                {words().slip_gives(answer)}
            </p>
            <StepList steps=steps.get_value() shown=usize::MAX chosen on_choose />
            <p class="muted small">{words().slip_legend()}</p>
        </section>
    }
}

/// Shows one more of `count` steps, and after the last the answer.
#[component]
fn NextStep(
    shown: Memo<usize>,
    count: usize,
    reveal: RwSignal<bool>,
    on_choose: Callback<usize>,
) -> impl IntoView {
    let next = move |_| {
        let shown = shown.get_untracked();
        if shown == count {
            reveal.set(true);
            return place::show_soon(".working .ending");
        }
        app().set("steps", Some((shown + 1).to_string()));
        on_choose.run(shown);
        request_animation_frame(|| {
            if let Some(step) = browser::find(".worked > li:last-child") {
                browser::reveal(&step);
            }
        });
    };
    let label = move || match shown.get() {
        shown if shown == count => words().show_outcome(),
        0 => words().first_step(),
        _ => words().next_step(),
    };
    view! {
        <button data-key="n" on:click=next>
            {label}
        </button>
    }
}

#[component]
fn LoadedWorking(
    case: Arc<Case>,
    working: Working,
    revealed: Signal<bool>,
    reveal: Option<RwSignal<bool>>,
    reply: Option<(String, String)>,
) -> impl IntoView {
    let (outcome, count) = (working.outcome, working.steps.len());
    let (case, working) = (StoredValue::new(case), StoredValue::new(working));
    let steps = app().checked("steps", move |text| {
        text == ALL_STEPS || text.parse().is_ok_and(|n: usize| n <= count)
    });
    let wanted = Memo::new(move |_| steps.get()?.parse::<usize>().ok());
    // A slip's working may have more steps than the right one.
    let most = if reply.is_some() { usize::MAX } else { count };
    let step = app().number("step", 1, move || most);
    let shown = Memo::new(move |_| match (revealed.get(), reveal) {
        (true, _) => count,
        (false, Some(_)) => wanted.get().unwrap_or(0).min(count),
        (false, None) => 0,
    });
    let chosen = Memo::new(move |_| {
        step.get()?
            .checked_sub(1)
            .filter(|index| revealed.get() || *index < shown.get())
    });
    let on_choose =
        Callback::new(move |index| choose(&case.read_value(), &working.read_value().steps, index));

    let highlight: Highlight = use_context().unwrap_or_default();
    Effect::new(move || {
        let working = working.read_value();
        let step = chosen.get().and_then(|index| working.steps.get(index));
        highlight.marks.set(match step {
            Some(step) => step.marks.clone(),
            None if revealed.get() => working.answer_marks(),
            None => Vec::new(),
        });
        let mut notes = words().numbered(&working.steps[..shown.get()]);
        notes.extend(revealed.get().then(|| words().verdict(&working)));
        highlight.notes.set(notes);
        highlight.inset.set(step.and_then(inset_of));
    });

    let slip = reply.filter(|_| outcome == Outcome::Agrees).map(|(run, id)| view! {
        <Load call=move || call::diagnosis(run.clone(), id.clone()) let:diagnosis>
            {diagnosis
                .map(|diagnosis| view! { <SlipSteps case=case.get_value() diagnosis chosen /> })}
        </Load>
    });
    let is_unopened = move || shown.get() == 0 && !revealed.get();
    let needs_hint = move || shown.get() > 0 && chosen.get().is_none();
    view! {
        {slip}
        <section
            class="working"
            class:unopened=is_unopened
            data-working=outcome.name()
            hidden=move || reveal.is_none() && !revealed.get()
        >
            <h2 class:unseen=is_unopened>{words().working()}</h2>
            <StepList steps=working.read_value().steps.clone() shown chosen on_choose />
            <ShowLet some=move || reveal.filter(|_| !revealed.get()) let:reveal>
                <NextStep shown count reveal on_choose />
            </ShowLet>
            <Show when=move || revealed.get()>
                <Verdict working=working.get_value() />
            </Show>
            <Show when=needs_hint>
                <p class="muted small">{words().choose_a_step()}</p>
            </Show>
        </section>
    }
}

/// The working of the question whose screen this stands in, if it has one.
#[component]
pub fn WorkingOf(
    #[prop(into)] revealed: Signal<bool>,
    /// Lets the reader go through the steps one at a time, and is set after the last.
    #[prop(optional)]
    reveal: Option<RwSignal<bool>>,
    /// A run and the question's id, to look for a slip in that run's reply.
    #[prop(optional)]
    reply: Option<(String, String)>,
) -> impl IntoView {
    let OpenCase(open) = use_context().unwrap_or_default();
    let loaded = move |case: Option<Arc<Case>>| {
        let case = case?;
        let working = case.working.clone()?;
        Some(view! { <LoadedWorking case working revealed reveal reply=reply.clone() /> })
    };
    view! { <Rebuild with=move || open.get() children=loaded /> }
}
