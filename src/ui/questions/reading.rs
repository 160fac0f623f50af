//! A reply and its two readings, with their working.

use crate::benchmark::Benchmark;
use crate::grading::{Grade, Reading, Status};
use crate::model::Question;
use crate::ui::client;
use crate::ui::prelude::*;
use std::ops::Range;

pub fn outcome_class(outcome: &str) -> &'static str {
    match outcome {
        "right" => "good",
        "partial" | "ungraded" => "warn",
        _ => "bad",
    }
}

#[component]
pub fn OutcomeTag(#[prop(into)] outcome: String) -> impl IntoView {
    view! {
        <span class=format!(
            "tag {}",
            outcome_class(&outcome),
        )>{text::facet_value("outcome", &outcome)}</span>
    }
}

/// One thing that the gold asks for, and whether the reply has it.
#[component]
fn Fact(fact: String, is_found: bool) -> impl IntoView {
    let (class, label) = if is_found {
        ("tag good", text::found())
    } else {
        ("tag bad", text::not_there())
    };
    view! {
        <li>
            <span class=class>{label}</span>
            {fact}
        </li>
    }
}

#[component]
fn OneReading(#[prop(into)] title: String, reading: Reading) -> impl IntoView {
    let score = match reading.score {
        _ if reading.unsure => text::facet_value("gap", "unsure"),
        Some(score) => text::rounded(score, 3),
        None => text::NO_VALUE.into(),
    };
    let read = reading
        .read
        .map(|read| view! { <p class="muted">{text::read_as(text::shortened(&read, 200))}</p> });
    let facts = (!reading.facts.is_empty()).then(|| {
        let facts = reading
            .facts
            .into_iter()
            .map(|(fact, is_found)| view! { <Fact fact is_found /> });
        view! {
            <ul class="bare scrolls" tabindex="0" aria-label=title.clone()>
                {facts.collect_view()}
            </ul>
        }
    });
    view! {
        <div class="reading">
            <div class="row spread">
                <h3>{title}</h3>
                <strong>{score}</strong>
            </div>
            {read}
            <p>{reading.rule}</p>
            {facts}
        </div>
    }
}

/// An estimate or a judge's verdict is one reading, not two.
#[component]
pub fn Readings(grade: Grade) -> impl IntoView {
    if grade.status != Status::Scored {
        let title = text::facet_value("status", grade.status.name());
        return view! { <OneReading title reading=grade.official /> }.into_any();
    }
    view! {
        <OneReading title=text::official_reading() reading=grade.official />
        <OneReading title=text::careful_reading() reading=grade.careful />
    }
    .into_any()
}

/// The reply as it is, with the bytes in `read` marked.
#[component]
pub fn MarkedReply(reply: String, read: Range<usize>) -> impl IntoView {
    let [before, marked, after] = [0..read.start, read.clone(), read.end..reply.len()]
        .map(|part| reply.get(part).unwrap_or_default().to_owned());
    // The answer is usually at the end of a long reply, so the box starts scrolled to it.
    let mark = NodeRef::<leptos::html::Mark>::new();
    Effect::new(move || {
        if let Some(mark) = mark.get()
            && let Some(scroller) = mark.parent_element()
        {
            scroller.set_scroll_top(mark.offset_top() - 120);
        }
    });
    let marked = (!marked.is_empty()).then(|| view! { <mark node_ref=mark>{marked}</mark> });
    view! { <pre tabindex="0">{before} {marked} {after}</pre> }
}

/// Scores whatever is typed. Its explanations name the gold, so typing a reply reveals it.
#[component]
pub fn TryScorer(
    benchmark: Benchmark,
    question: Question,
    revealed: RwSignal<bool>,
) -> impl IntoView {
    let reply = RwSignal::new(String::new());
    let grade = RwSignal::new(None::<Grade>);
    let task = Task::new();
    Effect::new(move || {
        if reply.with(String::is_empty) {
            return grade.set(None);
        }
        let call = call::try_reply(benchmark, question.clone(), reply.get());
        revealed.set(true);
        task.start(async move {
            grade.try_set(Some(client::ask(call, None).await?));
            Ok(())
        });
    });
    let error = move || {
        task.error
            .get()
            .map(|error| view! { <p class="notice">{error.message}</p> })
    };
    view! {
        <TextArea label=text::your_reply() value=reply />
        <Show when=move || !revealed.get()>
            <p class="muted">{text::trying_reveals()}</p>
        </Show>
        <div aria-live="polite">
            <Rebuild with=move || grade.get().filter(|_| revealed.get()) let:grade>
                {grade.map(|grade| view! { <Readings grade /> })}
            </Rebuild>
            {error}
        </div>
    }
}
