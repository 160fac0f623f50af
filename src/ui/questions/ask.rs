//! Puts one question to a model of the user's, and scores its reply.

use super::reading::{MarkedReply, Readings};
use super::sent::WhatIsSent;
use super::trace::{HowItCameAbout, ToolCalls, cost_of};
use crate::ui::client;
use crate::ui::endpoint::{Candidate, CandidateForm, get_leave_to_reach};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::Notice;
use vitalscope_app::service::{AgentCall, Asked};
use vitalscope_model::{BankId, Question, ToolCall};
use vitalscope_runner::Step;
use vitalscope_scoring::Grade;

/// `grade` is None where the answer is withheld, or hidden.
#[component]
fn ModelReply(asked: Asked, grade: Option<Grade>) -> impl IntoView {
    let read = grade.as_ref().and_then(|grade| grade.official.span.clone());
    let warning = asked
        .prompt_seems_cut
        .then(|| view! { <p class="notice">{words().tell(Notice::PromptSeemsCut)}</p> });
    let cut_off = asked
        .is_cut_off
        .then(|| view! { <p class="notice">{words().reply_was_cut_off()}</p> });
    view! {
        <MarkedReply reply=asked.reply read=read.unwrap_or_default() />
        <p class="muted small">{cost_of(&asked.trace).join(" · ")}</p>
        {warning}
        {cut_off}
        {grade.map(|grade| view! { <Readings grade /> })}
        <HowItCameAbout trace=asked.trace />
    }
}

#[component]
fn ScoredReply(bank: BankId, question: Question, asked: Asked) -> impl IntoView {
    let reply = asked.reply.clone();
    let call = move || call::try_reply(bank.clone(), question.clone(), reply.clone());
    view! {
        <Load call let:grade>
            <ModelReply asked=asked.clone() grade=Some(grade) />
        </Load>
    }
}

/// A score names the gold, so a reply reveals it, and with it the working.
#[component]
pub fn AskModel(bank: BankId, question: Question, revealed: RwSignal<bool>) -> impl IntoView {
    let candidate = Candidate::new(&bank);
    let name = format!(
        "asked {} {} {} {}",
        app().is_demo(),
        bank.batch,
        bank.name,
        question.id
    );
    let asked = kept(name, None::<Asked>);
    let calls = RwSignal::new(Vec::<ToolCall>::new());
    let written = RwSignal::new(String::new());
    let on_step = Callback::new(move |step| match step {
        Step::Wrote(more) => written.write().push_str(&more),
        Step::Used(call) => {
            written.write().clear();
            calls.write().push(call);
        }
    });
    let task = Task::new();
    let has_gold = question.gold.is_some();
    let (bank, question) = (StoredValue::new(bank), StoredValue::new(question));

    let ask = move |_| {
        let job = candidate.job(bank.get_value());
        let call = AgentCall::One(question.read_value().id.clone());
        asked.set(None);
        calls.set(Vec::new());
        written.set(String::new());
        task.start(async move {
            let job = job?;
            get_leave_to_reach(&job.provider.endpoint).await;
            asked.try_set(Some(
                client::ask_agent(job, call, task.progress, Some(on_step)).await?,
            ));
            if has_gold {
                revealed.try_set(true);
            }
            Ok(())
        });
    };
    let outcome = move |(asked, is_revealed)| match asked {
        None => view! {
            <ToolCalls calls />
            <p class="being-written" aria-live="off">
                {written}
            </p>
        }
        .into_any(),
        Some(asked) if is_revealed && has_gold => {
            view! { <ScoredReply bank=bank.get_value() question=question.get_value() asked /> }
                .into_any()
        }
        Some(asked) => view! { <ModelReply asked grade=None /> }.into_any(),
    };
    view! {
        <div class="asking">
            <CandidateForm candidate />
            <p class="muted small">{words().asking_sends()}</p>
            <Details summary=words().what_is_sent() keep="sent">
                <WhatIsSent candidate bank=bank.get_value() id=question.get_value().id />
            </Details>
            <button class="primary" disabled=move || task.is_running() on:click=ask>
                {words().ask()}
            </button>
            <div aria-live="polite">
                <Rebuild with=move || (asked.get(), revealed.get()) children=outcome />
            </div>
            <TaskStatus task />
        </div>
    }
}
