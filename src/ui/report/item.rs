//! One item of a report: the question, the gold, the reply, the working of its score, and its
//! evidence.

use crate::service::{ItemView, ReaderCall, decode};
use crate::ui::client;
use crate::ui::list::{List, Stepper};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::card::{OptionList, QuestionBesideRecord};
use crate::ui::questions::reading::{MarkedReply, Readings};
use crate::ui::questions::solution::{GoldAnswer, GoldDetails};
use crate::ui::questions::working::WorkingOf;
use vitalscope_scoring::{Grade, Rule};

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

#[component]
fn GradedReply(reply: String, grade: Grade, as_markdown: RwSignal<bool>) -> impl IntoView {
    let reply = StoredValue::new(reply);
    let read = grade
        .official
        .span
        .clone()
        .or(grade.careful.span.clone())
        .unwrap_or_default();
    let plain = move || view! { <MarkedReply reply=reply.get_value() read=read.clone() /> };
    view! {
        <Show when=move || as_markdown.get() fallback=plain>
            <MarkdownReply reply=reply.get_value() />
        </Show>
        <Readings grade />
    }
}

/// The replies to one question, and how they were scored.
#[component]
pub fn Replies(item: ItemView) -> impl IntoView {
    let ItemView {
        item,
        replies,
        replaced,
        ..
    } = item;
    let as_markdown = RwSignal::new(false);
    let count = item.attempts.len();
    let repeats = (count > 1).then(|| {
        let mean = figures::rounded(item.score.unwrap_or(f64::NAN), 3);
        view! { <p class="muted">{words().mean_of_repeats(count, mean)}</p> }
    });
    let recorded = item.recorded.map(
        |score| view! { <p class="notice">{words().harness_gave(figures::rounded(score, 3))}</p> },
    );
    let graded = item
        .attempts
        .into_iter()
        .zip(replies)
        .take(MAX_REPLIES_SHOWN)
        .map(|(attempt, reply)| {
            view! { <GradedReply reply grade=attempt.grade as_markdown /> }
        });
    let replaced = replaced
        .into_iter()
        .take(MAX_REPLIES_SHOWN)
        .map(|(line, reply)| {
            view! {
                <Details summary=words().replaced_reply(line)>
                    <Preformatted text=reply />
                </Details>
            }
        });
    view! {
        <div class="row">
            <h2>{words().reply()}</h2>
            <OutcomeTag outcome=item.outcome.name() />
            <span class="grow"></span>
            {(count > 0).then(|| view! { <Toggle label="Markdown" flag=as_markdown /> })}
        </div>
        {(count == 0).then(|| view! { <p>{words().say(&Rule::Missing.into())}</p> })}
        {repeats}
        {recorded}
        {graded.collect_view()}
        {replaced.collect_view()}
    }
}

#[component]
fn LoadedItem(run: String, item: ItemView) -> impl IntoView {
    let from = item.view.from.clone();
    let question = item.view.question.clone();
    let reply = (run, question.id.clone());
    let solution = item.view.solution.clone();
    let gold = solution.as_ref().map(|solution| {
        view! {
            <h2>{words().gold()}</h2>
            <GoldAnswer answer=solution.answer.clone() />
        }
    });
    let details = solution
        .filter(|solution| solution.tolerance.is_some())
        .map(|solution| {
            view! {
                <Details summary=words().gold_details()>
                    <GoldDetails solution />
                </Details>
            }
        });
    view! {
        <QuestionBesideRecord from question revealed=true>
            <OptionList asked=item.view.clone() revealed=true />
            {gold}
            {details}
            <Replies item />
            <WorkingOf revealed=true reply />
        </QuestionBesideRecord>
    }
}

/// `name` is the run's, and `list` holds its items.
#[component]
pub fn ItemScreen(run: String, name: String, list: List, id: String) -> impl IntoView {
    let run = StoredValue::new(run);
    let crumbs = vec![
        Crumb::new(Page::Score.href(), words().nav_score()),
        Crumb::new(list.href(None), name),
    ];
    view! {
        <div class="row spread">
            <Heading crumbs title=id.clone() />
            <Stepper list id=id.clone() />
        </div>
        <Load call=move || call::item(run.get_value(), id.clone()) let:item>
            <LoadedItem run=run.get_value() item />
        </Load>
    }
}
