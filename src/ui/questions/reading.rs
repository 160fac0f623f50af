//! A reply and its two readings, with their working.

use crate::benchmark::Benchmark;
use crate::grading::{Grade, Reading, Status};
use crate::model::Question;
use crate::ui::client;
use crate::ui::prelude::*;

pub fn outcome_class(outcome: &str) -> &'static str {
    match outcome {
        "right" => "good",
        "partial" | "ungraded" => "warn",
        _ => "bad",
    }
}

fn reading(title: &str, reading: &Reading) -> AnyView {
    let score = match reading.score {
        _ if reading.unsure => text::facet_value("gap", "unsure"),
        Some(score) => text::rounded(score, 3),
        None => text::NO_VALUE.into(),
    };
    let fact = |(fact, found): &(String, bool)| {
        el(
            "li",
            "",
            all([
                if *found { tag("good", text::found()) } else { tag("bad", text::not_there()) },
                fact.clone().into_any(),
            ]),
        )
    };
    let facts = || {
        view! { <ul class="bare scrolls" tabindex="0" aria-label=title.to_owned()>{all(reading.facts.iter().map(fact))}</ul> }.into_any()
    };
    group(
        "reading",
        [
            group("row spread", [words("h3", "", title), words("strong", "", score)]),
            all(reading.read.iter().map(|read| muted(text::read_as(text::shortened(read, 200))))),
            para(&reading.rule),
            when(!reading.facts.is_empty(), facts),
        ],
    )
}

/// An estimate or a judge's verdict is one reading, not two.
pub fn readings(grade: &Grade) -> AnyView {
    match grade.status {
        Status::Scored => {
            all([reading(text::official_reading(), &grade.official), reading(text::careful_reading(), &grade.careful)])
        }
        status => reading(&text::facet_value("status", status.name()), &grade.official),
    }
}

/// The reply as it is, with what was read marked.
pub fn marked(reply: &str, grade: &Grade) -> AnyView {
    let span = grade.official.span.clone().or(grade.careful.span.clone()).unwrap_or_default();
    let [before, read, after] =
        [0..span.start, span.clone(), span.end..reply.len()].map(|part| reply.get(part).unwrap_or_default().to_owned());
    // The answer is usually at the end of a long reply, so the box starts scrolled to it.
    let mark = NodeRef::<leptos::html::Mark>::new();
    Effect::new(move || {
        if let Some((mark, scroller)) =
            mark.get().and_then(|mark| mark.parent_element().map(|scroller| (mark, scroller)))
        {
            scroller.set_scroll_top(mark.offset_top() - 120);
        }
    });
    preformatted(view! { {before}{(!read.is_empty()).then(|| view! { <mark node_ref=mark>{read}</mark> })}{after} })
}

/// Its explanations name the gold, so typing a reply reveals it.
pub fn try_scorer(benchmark: Benchmark, question: Question, revealed: RwSignal<bool>) -> AnyView {
    let reply = RwSignal::new(String::new());
    let grade = RwSignal::new(None);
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
    let shown = live(move || {
        all(grade
            .get()
            .filter(|_| revealed.get())
            .map(|grade| readings(&grade))
            .into_iter()
            .chain(task.error.get().map(|error| notice(error.message))))
    });
    view! { {text_area(text::your_reply(), reply)}{move || (!revealed.get()).then(|| muted(text::trying_reveals()))}<div aria-live="polite">{shown}</div> }.into_any()
}
