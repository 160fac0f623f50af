//! The data check, and drafts for the publisher's discussions. The user copies a draft; nothing is posted.

use super::bank_id;
use crate::esl::audit::{Draft, ERROR_TYPES, Finding};
use crate::esl::{ABOUT, short_name};
use crate::model::Question;
use crate::service::{BatchView, Provenance};
use crate::source::DEFAULT_HUB;
use crate::ui::browser;
use crate::ui::prelude::*;
use crate::ui::questions::crumbs;

fn editor(draft: Draft) -> AnyView {
    let [error_type, description, correction] =
        [&draft.error_type, &draft.description, &draft.correction].map(|text| RwSignal::new(text.clone()));
    let post = Memo::new(move |_| {
        Draft {
            error_type: error_type.get(),
            description: description.get(),
            correction: correction.get(),
            ..draft.clone()
        }
        .text()
    });
    all([
        muted(if app().is_demo() { text::draft_of_demo() } else { text::draft_about() }),
        choose(text::error_type(), ERROR_TYPES.map(|name| (name.to_owned(), name.to_owned())).into(), error_type),
        text_area(text::description(), description),
        text_area(text::correction(), correction),
        preformatted(post),
        row([
            button(text::copy(), move || browser::copy(post.get_untracked())),
            link(format!("{DEFAULT_HUB}/datasets/{}/discussions", ABOUT.repository), text::discussions()),
        ]),
    ])
}

fn reference(path: &str, commit: &str) -> String {
    format!("{}/data/{path}{}{commit}", ABOUT.repository, if commit.is_empty() { "" } else { " @ " })
}

pub fn draft_for_question(from: &Provenance, question: &Question) -> AnyView {
    let subset = format!("{}/{}", from.bank.batch, from.bank.name);
    let reference = reference(&subset, &from.commit);
    let row = question.id.clone();
    editor(Draft {
        subset,
        row,
        error_type: "Q&A".into(),
        description: format!("> {}", question.text),
        correction: String::new(),
        reference,
    })
}

fn finding(finding: &Finding, batch: &str, commit: &str) -> AnyView {
    let questions = finding.questions.clone();
    let draft = Draft::of(finding, batch, reference(&format!("{batch}/{}", finding.person), commit));
    let person = link(Page::Person(batch.into(), finding.person.clone()).href(), short_name(&finding.person));
    let batch = batch.to_owned();
    let list = move || {
        let one = |(bank, id): &(String, String)| {
            el("li", "", link(Page::Bank(bank_id(&batch, bank), Some(id.clone())).href(), format!("{id} ({bank})")))
        };
        el("ul", "", all(questions.iter().map(one)))
    };
    group(
        "finding",
        [
            row([person, words("span", "", finding.fault.describe())]),
            when(!finding.questions.is_empty(), || details(text::affected_questions(finding.questions.len()), list)),
            details(text::draft_report(), move || editor(draft.clone())),
        ],
    )
}

fn check(view: BatchView) -> AnyView {
    let only = app().parameter("person").get_untracked();
    let people: Vec<_> = view
        .people
        .iter()
        .filter(|(id, ..)| only.as_ref().is_none_or(|only| only == id || only == short_name(id)))
        .collect();
    let bytes = people.iter().map(|(_, size, _)| size).chain(view.banks.iter().map(|bank| &bank.size)).sum();
    let total = people.len();
    let people = StoredValue::new(people.into_iter().map(|(id, ..)| id.clone()).collect::<Vec<_>>());
    let task = Task::new();
    let done = RwSignal::new(0);
    let findings = RwSignal::new(Vec::<Finding>::new());
    let view = StoredValue::new(view);
    let start = move || {
        task.start(async move {
            for person in people.get_value().into_iter().skip(done.get_untracked()) {
                let found = task.ask(call::audit(view.with_value(|view| view.batch.id.clone()), person)).await?;
                if !found.is_empty() {
                    findings.update(|findings| findings.extend(found));
                }
                done.update(|done| *done += 1);
            }
            Ok(())
        });
    };
    let list = move || {
        let mut found = findings.get();
        found.sort_by_key(|finding| finding.fault.is_about_a_question());
        in_steps(found, 20, move |page| {
            view.with_value(|view| all(page.iter().map(|one| finding(one, &view.batch.id, &view.commit))))
        })
    };
    let tally = move || (done.get() > 0).then(|| text::audit_tally(done.get(), total, findings.with(Vec::len)));
    group(
        "card",
        [
            para(text::audit_download(total, text::size(bytes))),
            live(move || {
                when(!task.is_running() && done.get() < total, || {
                    primary(if done.get() == 0 { text::start_check() } else { text::resume() }, start)
                })
            }),
            task.status(),
            view! { <p role="status"><strong>{tally}</strong></p> }.into_any(),
            live(list),
        ],
    )
}

pub fn view(batch: String) -> AnyView {
    let top = heading(crumbs(&bank_id(&batch, "")), text::data_check(), text::audit_about());
    let person = app().parameter("person");
    let call = move || {
        person.track();
        call::batch(batch.clone())
    };
    group("narrow", [top, load(call, check)])
}
