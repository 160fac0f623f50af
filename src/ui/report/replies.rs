//! The replies to one question: their text, how they were scored, and how they came about.

use crate::ui::client;
use crate::ui::prelude::*;
use crate::ui::questions::reading::{MarkedReply, Readings};
use crate::ui::questions::trace::{HowItCameAbout, cost_of};
use vitalscope_app::service::{ItemView, ReaderCall, ReplyView, decode};
use vitalscope_scoring::Grade;

const MAX_REPLIES_SHOWN: usize = 20;

#[component]
fn MarkdownReply(reply: String) -> impl IntoView {
    let task = Task::new();
    let html = RwSignal::new(String::new());
    task.start(async move {
        html.try_set(decode(
            &client::send_to_reader(ReaderCall::Markdown(reply), &[], None).await?,
        )?);
        Ok(())
    });
    // The worker made this HTML, and it holds nothing from the reply but text.
    view! {
        <TaskStatus task />
        <div
            class="markdown scrolls"
            tabindex="0"
            role="group"
            aria-label=words().reply()
            inner_html=html
        ></div>
    }
}

/// `grade` is None where the answer is withheld.
#[component]
fn OneReply(reply: ReplyView, grade: Option<Grade>, as_markdown: RwSignal<bool>) -> impl IntoView {
    let mut facts = cost_of(&reply.trace);
    facts.push(words().reply_place(&reply.file, reply.line));
    let text = StoredValue::new(reply.text);
    let read = grade
        .as_ref()
        .and_then(|grade| grade.official.span.clone().or(grade.careful.span.clone()));
    let plain = move || view! { <MarkedReply reply=text.get_value() read=read.clone().unwrap_or_default() /> };
    view! {
        <Show when=move || as_markdown.get() fallback=plain>
            <MarkdownReply reply=text.get_value() />
        </Show>
        <p class="muted small">{facts.join(" · ")}</p>
        <HowItCameAbout trace=reply.trace />
        {grade.map(|grade| view! { <Readings grade /> })}
    }
}

/// Its children are its heading.
#[component]
pub fn Replies(item: ItemView, children: Children) -> impl IntoView {
    let ItemView {
        view,
        item,
        replies,
        replaced,
        ..
    } = item;
    let has_gold = view.solution.is_some();
    let as_markdown = RwSignal::new(false);
    let count = item.attempts.len();
    let repeats = (count > 1 && has_gold).then(|| {
        let mean = figures::rounded(item.score.unwrap_or(f64::NAN), 3);
        view! { <p class="muted">{words().mean_of_repeats(count, mean)}</p> }
    });
    let recorded = item.recorded.map(
        |score| view! { <p class="notice">{words().harness_gave(figures::rounded(score, 3))}</p> },
    );
    let attempts = item
        .attempts
        .into_iter()
        .zip(replies)
        .take(MAX_REPLIES_SHOWN);
    let graded = attempts.map(|(attempt, reply)| {
        view! { <OneReply reply grade=has_gold.then_some(attempt.grade) as_markdown /> }
    });
    let replaced = replaced.into_iter().take(MAX_REPLIES_SHOWN).map(|reply| {
        view! {
            <Details summary=words().replaced_reply(reply.line)>
                <Preformatted text=reply.text />
            </Details>
        }
    });
    view! {
        <div class="row">
            {children()} {has_gold.then(|| view! { <OutcomeTag outcome=item.outcome.name() /> })}
            <span class="grow"></span>
            {(count > 0).then(|| view! { <Toggle label="Markdown" flag=as_markdown /> })}
        </div>
        {(count == 0)
            .then(|| view! { <p>{words().say(&vitalscope_scoring::Rule::Missing.into())}</p> })}
        {repeats}
        {recorded}
        {graded.collect_view()}
        {replaced.collect_view()}
    }
}
