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
use vitalscope_message::Kind;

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

/// A data check of some of a batch's people, which can be stopped and resumed.
#[derive(Clone, Copy)]
struct Checking {
    batch: StoredValue<String>,
    people: StoredValue<Vec<String>>,
    known: RwSignal<BTreeMap<String, Audit>>,
    /// Why each of these people could not be checked.
    failed: RwSignal<Vec<(String, String)>>,
    task: Task,
}

impl Checking {
    fn start(self) {
        self.failed.set(Vec::new());
        self.task.start(async move {
            let mut people = self.people.get_value();
            people.retain(|person| !self.known.read_untracked().contains_key(person));
            for person in people {
                match self
                    .task
                    .ask(call::audit(self.batch.get_value(), person.clone()))
                    .await
                {
                    Ok(audit) => drop(self.known.write().insert(person, audit)),
                    // Asking on would only make the wait longer.
                    Err(error) if error.kind == Kind::RateLimited => return Err(error),
                    Err(error) => self
                        .failed
                        .write()
                        .push((person, words().say(&error.message))),
                }
            }
            Ok(())
        });
    }

    fn done(self) -> usize {
        self.known.read().len()
    }

    /// One part of what was found, of everyone who has been checked.
    fn gathered<T: Clone>(self, part: fn(&Audit) -> &Vec<T>) -> Vec<T> {
        self.known.read().values().flat_map(part).cloned().collect()
    }
}

#[component]
fn StartButton(check: Checking) -> impl IntoView {
    let label = move || match check.done() {
        0 => words().start_check(),
        _ => words().resume(),
    };
    view! {
        <Show when=move || !check.task.is_running() && check.done() != check.people.read_value().len()>
            <button class="primary" on:click=move |_| check.start()>
                {label}
            </button>
        </Show>
    }
}

#[component]
fn Check(listing: BatchView, only: Option<String>, known: Vec<(String, Audit)>) -> impl IntoView {
    let mut listed = listing.people;
    listed.retain(|(id, ..)| {
        only.as_ref()
            .is_none_or(|only| only == id || only == short_name(id))
    });
    let sizes = listed.iter().map(|(_, size, _)| *size);
    let bytes = sizes
        .chain(listing.banks.iter().map(|bank| bank.size))
        .sum();
    let people: Vec<_> = listed.into_iter().map(|(id, ..)| id).collect();
    let known = known
        .into_iter()
        .filter(|(person, _)| people.contains(person));
    let total = people.len();
    let check = Checking {
        known: RwSignal::new(known.collect()),
        failed: RwSignal::default(),
        batch: StoredValue::new(listing.batch.id),
        people: StoredValue::new(people),
        task: Task::new(),
    };
    let (batch, commit) = (check.batch, StoredValue::new(listing.commit));
    let findings = Memo::new(move |_| check.gathered(|audit| &audit.findings));
    let answers =
        move || Some(check.gathered(|audit| &audit.answers)).filter(|all| !all.is_empty());
    let tally = move || {
        (check.done() > 0).then(|| words().audit_tally(check.done(), total, findings.read().len()))
    };
    view! {
        <div class="card">
            <p>{words().audit_download(total, figures::size(bytes))}</p>
            <StartButton check />
            <TaskStatus task=check.task />
            <For each=move || check.failed.get() key=Clone::clone let((person, reason))>
                <ErrorLine message=words().not_checked(short_name(&person), reason) />
            </For>
            <p role="status">
                <strong>{tally}</strong>
            </p>
            <Rebuild with=move || findings.get() let:findings>
                <Findings findings batch=batch.get_value() commit=commit.get_value() />
            </Rebuild>
        </div>
        <For each=answers key=Vec::len let:answers>
            <RecomputedAnswers answers batch=batch.get_value() commit=commit.get_value() />
        </For>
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
