//! Exactly what asking a model one question would send.

use crate::ui::client;
use crate::ui::endpoint::Candidate;
use crate::ui::prelude::*;
use vitalscope_app::service::AgentCall;
use vitalscope_app::service::sent::{Part, Sent};
use vitalscope_model::BankId;

#[component]
fn Request(sent: Sent) -> impl IntoView {
    let part = |part| match part {
        Part::Text(prompt) => view! { <PromptText prompt /> }.into_any(),
        Part::Picture(address) => {
            view! { <img src=address alt=words().sent_picture() /> }.into_any()
        }
    };
    let message = move |(role, parts): (String, Vec<Part>)| {
        view! {
            <p class="muted small">{role}</p>
            {parts.into_iter().map(part).collect_view()}
        }
    };
    let tools = sent.tools.map(|prompt| {
        view! {
            <p class="muted small">{words().sent_tools()}</p>
            <PromptText prompt />
        }
    });
    view! { <div class="sent">{sent.messages.into_iter().map(message).collect_view()} {tools}</div> }
}

/// It follows the form's settings.
#[component]
pub fn WhatIsSent(candidate: Candidate, bank: BankId, id: String) -> impl IntoView {
    let (task, sent) = (Task::new(), RwSignal::new(None::<Sent>));
    let settings = Memo::new(move |_| candidate.settings());
    Effect::new(move || {
        settings.track();
        let (job, call) = (
            untrack(|| candidate.job(bank.clone())),
            AgentCall::Preview(id.clone()),
        );
        sent.set(None);
        task.start(async move {
            sent.try_set(Some(
                client::ask_agent(job?, call, task.progress, None).await?,
            ));
            Ok(())
        });
    });
    view! {
        <TaskStatus task />
        {move || sent.get().map(|sent| view! { <Request sent /> })}
    }
}
