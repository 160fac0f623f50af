//! One item of a report: the question, the gold, the reply, the working of its score, and its evidence.

use crate::report::Attempt;
use crate::service::{ItemView, RareCall, ReportView, decode};
use crate::ui::client;
use crate::ui::prelude::*;
use crate::ui::questions::card::{self, Options};
use crate::ui::questions::list::List;
use crate::ui::questions::reading::{marked, outcome_class, readings};

fn markdown(reply: String) -> AnyView {
    let task = Task::new();
    let html = RwSignal::new(String::new());
    task.start(async move {
        html.try_set(decode(&client::send_rare(RareCall::Markdown(reply), &[], None).await?)?);
        Ok(())
    });
    // The worker made this HTML, and it holds nothing from the reply but text.
    view! { {task.status()}<div class="markdown scrolls" tabindex="0" role="group" aria-label=text::reply() inner_html=html></div> }.into_any()
}

fn attempt(attempt: &Attempt, reply: String, as_markdown: RwSignal<bool>) -> AnyView {
    let grade = attempt.grade.clone();
    let shown = move || {
        if as_markdown.get() { markdown(reply.clone()) } else { marked(&reply, &grade) }
    };
    all([live(shown), readings(&attempt.grade)])
}

/// The replies to one question, and how they were scored.
pub fn replies(view: &ItemView) -> AnyView {
    let item = &view.item;
    let as_markdown = RwSignal::new(false);
    let outcome = tag(outcome_class(item.outcome.name()), text::facet_value("outcome", item.outcome.name()));
    let replaced = |(line, reply): &(usize, String)| {
        let reply = reply.clone();
        details(text::replaced_reply(line), move || preformatted(reply.clone()))
    };
    all([
        row([
            words("h2", "", text::reply()),
            outcome,
            el("span", "grow", ()),
            when(!item.attempts.is_empty(), || toggle("Markdown", as_markdown).on(flip(as_markdown))),
        ]),
        when(item.attempts.is_empty(), || para(text::rule_missing())),
        when(item.attempts.len() > 1, || {
            muted(text::mean_of_repeats(item.attempts.len(), text::rounded(item.score.unwrap_or(f64::NAN), 3)))
        }),
        all(item.recorded.map(|score| notice(text::harness_gave(text::rounded(score, 3))))),
        all(item
            .attempts
            .iter()
            .zip(view.replies.clone())
            .take(20)
            .map(|(one, reply)| attempt(one, reply, as_markdown))),
        all(view.replaced.iter().take(20).map(replaced)),
    ])
}

fn content(view: ItemView) -> AnyView {
    let solution = view.view.solution.clone();
    let gold = all(solution.iter().map(|solution| all([words("h2", "", text::gold()), card::gold_answer(solution)])));
    let workings = solution
        .filter(|solution| solution.tolerance.is_some())
        .map(|solution| details(text::gold_details(), move || card::workings(&solution)));
    let aside = all([gold, all(workings), replies(&view)]);
    card::beside_evidence(view.view, Options::Shown, Signal::stored(true), aside, nothing())
}

pub fn view(report: &ReportView, list: List, item: Memo<Option<String>>) -> AnyView {
    let run = StoredValue::new(report.id.clone());
    let name = report.name.clone();
    live(move || {
        let Some(id) = item.get() else {
            return nothing();
        };
        let crumbs = vec![(Page::Score.href(), text::nav_score().into()), (list.href(None), name.clone())];
        untrack(|| {
            all([
                group("row spread", [heading(crumbs, id.clone(), ""), list.stepper(&id)]),
                load(move || call::item(run.get_value(), id.clone()), content),
            ])
        })
    })
}
