//! Drafts of reports for the publisher's discussions. The user copies a draft, and nothing is
//! posted.

use crate::ui::prelude::*;
use vitalscope_app::esl::ABOUT;
use vitalscope_app::esl::audit::{ERROR_TYPES, Finding, Recomputed};
use vitalscope_model::{Provenance, Question};
use vitalscope_source::DEFAULT_HUB;
use vitalscope_source::sha256;
use vitalscope_words::Words;

/// A discussion post in the publisher's form. Its fixed labels and our own description are English,
/// as the forum is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub subset: String,
    pub row: String,
    pub error_type: String,
    pub description: String,
    pub correction: String,
    pub reference: String,
}

impl Draft {
    pub fn of(finding: &Finding, batch: &str, reference: String) -> Self {
        let mut description = Words::ENGLISH.say(&finding.fault.clone().into());
        if !finding.questions.is_empty() {
            let ids: Vec<_> = finding
                .questions
                .iter()
                .take(20)
                .map(|(bank, id)| format!("{id} ({bank})"))
                .collect();
            description = format!(
                "{description} {}",
                Words::ENGLISH.fault_touches(finding.questions.len(), ids.join(", "))
            );
        }

        let subset = batch.into();
        let row = finding.person.clone();
        let error_type = finding.fault.error_type().into();
        Self {
            subset,
            row,
            error_type,
            description,
            correction: String::new(),
            reference,
        }
    }

    /// For an answer that its working differs from.
    pub fn of_answer(answer: &Recomputed, reference: String, subset: String) -> Self {
        let (words, working) = (Words::ENGLISH, &answer.working);
        let steps = words.numbered(&working.steps).join("\n");
        Self {
            subset,
            row: answer.id.clone(),
            error_type: "Q&A".into(),
            description: format!(
                "{}\n\n> {}\n\n{steps}\n\n{}",
                words.draft_recomputed(),
                answer.text,
                words.verdict(working)
            ),
            correction: working.answer.clone().unwrap_or_default(),
            reference,
        }
    }

    pub fn text(&self) -> String {
        let Self {
            subset,
            row,
            error_type,
            description,
            correction,
            reference,
        } = self;
        format!(
            "[Data Bounty] {error_type}: {row}\n\n**Subset:** {subset}\n**Row/ID:** {row}\n**Error Type:** {error_type}\n\
             **Description:** {description}\n**Correction:** {correction}\n**Reference:** {reference}\n"
        )
    }
}

/// Names a path of the dataset, at a commit if that is known.
pub fn reference(path: &str, commit: &str) -> String {
    let at = if commit.is_empty() { "" } else { " @ " };
    format!("{}/data/{path}{at}{commit}", ABOUT.dataset.repository)
}

pub fn draft_for_question(from: &Provenance, question: &Question) -> Draft {
    let subset = format!("{}/{}", from.bank.batch, from.bank.name);
    Draft {
        reference: reference(&subset, &from.commit),
        subset,
        row: question.id.clone(),
        error_type: "Q&A".into(),
        description: format!("> {}", question.text),
        correction: String::new(),
    }
}

/// A draft behind its summary. It stays open, with what has been typed into it, for as long as the tab.
#[component]
pub fn DraftDetails(summary: &'static str, draft: Draft) -> impl IntoView {
    // A person can have several findings, so the text is part of what tells a draft apart.
    let name = format!("draft {}", &sha256(draft.text().as_bytes())[..16]);
    view! {
        <Details summary keep=name.clone()>
            <DraftEditor name draft />
        </Details>
    }
}

#[component]
fn DraftEditor(name: String, draft: Draft) -> impl IntoView {
    let error_type = kept(format!("{name} type"), draft.error_type.clone());
    let description = kept(format!("{name} description"), draft.description.clone());
    let correction = kept(format!("{name} correction"), draft.correction.clone());
    let post = Memo::new(move |_| {
        let edited = Draft {
            error_type: error_type.get(),
            description: description.get(),
            correction: correction.get(),
            ..draft.clone()
        };
        edited.text()
    });
    let about = if app().is_demo() {
        words().draft_of_demo()
    } else {
        words().draft_about()
    };
    let discussions = format!(
        "{DEFAULT_HUB}/datasets/{}/discussions",
        ABOUT.dataset.repository
    );
    view! {
        <p class="muted">{about}</p>
        <SelectField
            label=words().error_type()
            choices=ERROR_TYPES.map(Choice::plain)
            value=error_type
        />
        <TextArea label=words().description() value=description />
        <TextArea label=words().correction() value=correction />
        <Preformatted text=post />
        <div class="row">
            <button on:click=move |_| app().copy(post.get_untracked())>{words().copy()}</button>
            <OutsideLink href=discussions>{words().discussions()}</OutsideLink>
        </div>
    }
}
