//! The data check, which looks for faults in the files of a batch or of one person.

use super::batches::crumbs;
use super::draft::{Draft, DraftDetails, reference};
use super::pages;
use super::recomputed::RecomputedAnswers;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use std::collections::BTreeMap;
use vitalscope_app::esl::audit::{Audit, Finding};
use vitalscope_app::esl::loader::BatchView;
use vitalscope_app::esl::{ABOUT, short_name};

/// `questions` are pairs of a bank's name and a question's id.
#[component]
fn QuestionLinks(batch: String, questions: Vec<(String, String)>) -> impl IntoView {
    let links = questions.into_iter().map(|(bank, id)| {
        let label = format!("{id} ({bank})");
        let page = Page::Bank(ABOUT.bank_id(&batch, &bank), Some(id));
        view! {
            <li>
                <a href=page.href()>{label}</a>
            </li>
        }
    });
    view! { <ul>{links.collect_view()}</ul> }
}

#[component]
fn FindingEntry(finding: Finding, batch: String, commit: String) -> impl IntoView {
    let draft = Draft::of(
        &finding,
        &batch,
        reference(&format!("{batch}/{}", finding.person), &commit),
    );
    let person = pages::person(&batch, &finding.person);
    let questions = finding.questions;
    let affected = (!questions.is_empty()).then(|| {
        let summary = words().affected_questions(questions.len());
        view! {
            <Details summary>
                <QuestionLinks batch questions />
            </Details>
        }
    });
    view! {
        <div class="finding">
            <div class="row">
                <a href=person.href()>{short_name(&finding.person).to_owned()}</a>
                <span>{words().say(&finding.fault.into())}</span>
            </div>
            {affected}
            <DraftDetails summary=words().draft_report() draft />
        </div>
    }
}

#[component]
fn Findings(mut findings: Vec<Finding>, batch: String, commit: String) -> impl IntoView {
    findings.sort_by_key(|finding| finding.fault.is_about_a_question());
    let entry =
        move |finding| view! { <FindingEntry finding batch=batch.clone() commit=commit.clone() /> };
    view! {
        <Paged items=findings size=20 keep="findings" let:page>
            {page.into_iter().map(&entry).collect_view()}
        </Paged>
    }
}

/// `known` is what earlier checks of this batch found, by person.
#[component]
fn Check(listing: BatchView, only: Option<String>, known: Vec<(String, Audit)>) -> impl IntoView {
    let mut bytes: u64 = listing.banks.iter().map(|bank| bank.size).sum();
    let mut people = Vec::new();
    for (id, size, _) in listing.people {
        if only
            .as_ref()
            .is_none_or(|only| *only == id || only == short_name(&id))
        {
            bytes += size;
            people.push(id);
        }
    }
    let mut known = BTreeMap::from_iter(known);
    known.retain(|person, _| people.contains(person));
    let known = RwSignal::new(known);
    let total = people.len();
    let people = StoredValue::new(people);
    let (batch, commit) = (
        StoredValue::new(listing.batch.id),
        StoredValue::new(listing.commit),
    );
    let task = Task::new();
    let start = move |_| {
        task.start(async move {
            for person in people.get_value() {
                if !known.read_untracked().contains_key(&person) {
                    let audit = task
                        .ask(call::audit(batch.get_value(), person.clone()))
                        .await?;
                    known.write().insert(person, audit);
                }
            }
            Ok(())
        });
    };
    let done = move || known.read().len();
    let can_start = move || !task.is_running() && done() < total;
    let start_label = move || {
        if done() == 0 {
            words().start_check()
        } else {
            words().resume()
        }
    };
    let findings = Memo::new(move |_| {
        let known = known.read();
        known
            .values()
            .flat_map(|audit| audit.findings.clone())
            .collect::<Vec<_>>()
    });
    let answers = move || {
        let known = known.read();
        known
            .values()
            .flat_map(|audit| audit.answers.clone())
            .collect::<Vec<_>>()
    };
    let tally =
        move || (done() > 0).then(|| words().audit_tally(done(), total, findings.with(Vec::len)));
    view! {
        <div class="card">
            <p>{words().audit_download(total, figures::size(bytes))}</p>
            <Show when=can_start>
                <button class="primary" on:click=start>
                    {start_label}
                </button>
            </Show>
            <TaskStatus task />
            <p role="status">
                <strong>{tally}</strong>
            </p>
            <Rebuild with=move || findings.get() let:findings>
                <Findings findings batch=batch.get_value() commit=commit.get_value() />
            </Rebuild>
        </div>
        <Rebuild with=answers let:answers>
            {(!answers.is_empty())
                .then(|| {
                    view! {
                        <RecomputedAnswers
                            answers
                            batch=batch.get_value()
                            commit=commit.get_value()
                        />
                    }
                })}
        </Rebuild>
    }
}

#[component]
fn ChoosePeople(listing: BatchView) -> impl IntoView {
    let person = app().parameter("person");
    let mut choices = vec![Choice::new("", words().everyone())];
    choices.extend(
        listing
            .people
            .iter()
            .map(|(id, ..)| Choice::new(id, short_name(id))),
    );
    let batch = listing.batch.id.clone();
    let call = move || {
        person.track();
        call::audited(batch.clone())
    };
    let value = Signal::derive(move || person.get().unwrap_or_default());
    let on_change =
        |person: String| app().set("person", Some(person).filter(|person| !person.is_empty()));
    view! {
        <div class="filters">
            <Select label=words().facet_name("person") choices value on_change />
        </div>
        <Load call let:known>
            <Check listing=listing.clone() only=person.get_untracked() known />
        </Load>
    }
}

#[component]
pub fn AuditPage(batch: String) -> impl IntoView {
    let crumbs = crumbs(&batch);

    view! {
        <div class="narrow">
            <Heading crumbs title=words().data_check() about=words().audit_about() />
            <Load call=move || call::batch(batch.clone()) let:listing>
                <ChoosePeople listing />
            </Load>
        </div>
    }
}
