//! The data check's list of published answers, each with what recomputing it gave.

use super::draft::{Draft, DraftDetails, reference};
use crate::ui::prelude::*;
use crate::ui::questions::working::Verdict;
use std::collections::BTreeMap;
use vitalscope_app::esl::ABOUT;
use vitalscope_app::esl::audit::Recomputed;
use vitalscope_model::working::Outcome;

#[component]
fn Entry(answer: Recomputed, batch: String, commit: String) -> impl IntoView {
    let page = Page::Bank(ABOUT.bank_id(&batch, &answer.bank), Some(answer.id.clone()));
    let link = Address::from(page).with("steps", "all");
    let outcome = answer.working.outcome;
    let draft = (outcome == Outcome::Differs).then(|| {
        let subset = format!("{batch}/{}", answer.bank);
        let draft = Draft::of_answer(&answer, reference(&subset, &commit), subset);
        view! { <DraftDetails summary=words().draft_report() draft /> }
    });
    let steps = words().numbered(&answer.working.steps).into_iter();
    view! {
        <div class="finding working" data-working=outcome.name()>
            <a href=link.href()>{format!("{} ({})", answer.id, answer.bank)}</a>
            <p>{answer.text}</p>
            {steps.map(|step| view! { <p class="muted small">{step}</p> }).collect_view()}
            <Verdict working=answer.working />
            {draft}
        </div>
    }
}

/// It opens on the answers that differ, and the address holds any other choice.
#[component]
pub fn RecomputedAnswers(answers: Vec<Recomputed>, batch: String, commit: String) -> impl IntoView {
    let mut counts = BTreeMap::from([(Outcome::Agrees, 0), (Outcome::Differs, 0)]);
    for answer in &answers {
        *counts.entry(answer.working.outcome).or_default() += 1;
    }
    let tally = words().recomputed_tally(
        answers.len(),
        counts[&Outcome::Agrees],
        counts[&Outcome::Differs],
    );
    let choice = |(outcome, count): (&Outcome, &usize)| {
        Choice::new(
            outcome.name(),
            format!(
                "{} ({})",
                words().facet_value("working", outcome.name()),
                figures::count(*count)
            ),
        )
    };
    let choices: Vec<_> = counts.iter().map(choice).collect();
    let wanted = app().parameter("working");
    let chosen = Memo::new(move |_| wanted.get().unwrap_or(Outcome::Differs.name().into()));
    let passing = move || {
        let chosen = chosen.get();
        let passing = answers
            .iter()
            .filter(|answer| answer.working.outcome.name() == chosen);
        passing.cloned().collect::<Vec<_>>()
    };
    let (batch, commit) = (StoredValue::new(batch), StoredValue::new(commit));
    let entry =
        move |answer| view! { <Entry answer batch=batch.get_value() commit=commit.get_value() /> };
    view! {
        <section class="card" id="recomputed">
            <h2>{words().recomputed_title()}</h2>
            <p>{tally}</p>
            <div class="filters">
                <Select
                    label=words().facet_name("working")
                    choices
                    value=chosen
                    on_change=|outcome| app().set("working", Some(outcome))
                />
            </div>
            <Rebuild with=passing let:answers>
                <Paged
                    items=answers
                    size=10
                    keep=format!("recomputed {}", chosen.get_untracked())
                    let:page
                >
                    {page.into_iter().map(entry).collect_view()}
                </Paged>
            </Rebuild>
        </section>
    }
}
