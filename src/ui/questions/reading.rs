//! A reply and its two readings, with their working.

use crate::ui::client;
use crate::ui::prelude::*;
use std::ops::Range;
use vitalscope_model::{BankId, Question};
use vitalscope_scoring::{Grade, Reading, Status};

/// One thing that the gold asks for, and whether the reply has it.
#[component]
fn Fact(fact: String, is_found: bool) -> impl IntoView {
    let (class, label) = if is_found {
        ("tag good", words().found())
    } else {
        ("tag bad", words().not_there())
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
        _ if reading.unsure => words().facet_value("gap", "unsure"),
        Some(score) => figures::rounded(score, 3),
        None => figures::NO_VALUE.into(),
    };
    let read = reading.read.map(
        |read| view! { <p class="muted">{words().read_as(figures::shortened(&read, 200))}</p> },
    );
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
            <p>{words().say_all(&reading.rules)}</p>
            {facts}
        </div>
    }
}

/// An estimate or a judge's verdict is one reading, not two.
#[component]
pub fn Readings(grade: Grade) -> impl IntoView {
    if grade.status != Status::Scored {
        let title = words().facet_value("status", grade.status.name());
        return view! { <OneReading title reading=grade.official /> }.into_any();
    }
    view! {
        <OneReading title=words().official_reading() reading=grade.official />
        <OneReading title=words().careful_reading() reading=grade.careful />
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
    if reply.trim().is_empty() {
        return view! { <p class="muted">{words().empty_reply()}</p> }.into_any();
    }
    view! { <pre tabindex="0">{before} {marked} {after}</pre> }.into_any()
}

/// Scores whatever is typed. Its explanations name the gold, so typing a reply reveals it.
#[component]
pub fn TryScorer(bank: BankId, question: Question, revealed: RwSignal<bool>) -> impl IntoView {
    let reply = kept(
        format!("tried {} {}", bank.name, question.id),
        String::new(),
    );
    let grade = RwSignal::new(None::<Grade>);
    let task = Task::new();
    Effect::new(move |before: Option<()>| {
        if reply.with(String::is_empty) {
            return grade.set(None);
        }
        let call = call::try_reply(bank.clone(), question.clone(), reply.get());
        if before.is_some() {
            revealed.set(true);
        }
        task.start(async move {
            grade.try_set(Some(client::ask(call, None).await?));
            Ok(())
        });
    });
    let error = move || {
        task.error
            .get()
            .map(|error| view! { <p class="notice">{words().say(&error.message)}</p> })
    };
    view! {
        <TextArea label=words().your_reply() value=reply />
        <Show when=move || !revealed.get()>
            <p class="muted">{words().trying_reveals()}</p>
        </Show>
        <div aria-live="polite">
            <ShowLet some=move || grade.get().filter(|_| revealed.get()) let:grade>
                <Readings grade />
            </ShowLet>
            {error}
        </div>
    }
}
