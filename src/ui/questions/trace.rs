//! How a reply came about: its reasoning, its tool calls and its cost.

use crate::ui::prelude::*;
use vitalscope_model::{ToolCall, Trace};

/// Calls may be added while it is shown.
#[component]
pub fn ToolCalls(#[prop(into)] calls: Signal<Vec<ToolCall>>) -> impl IntoView {
    let entry = |call: ToolCall| {
        view! {
            <li>
                <code>
                    <b>{call.name}</b>
                    " "
                    {call.arguments}
                </code>
                {(!call.result.is_empty()).then(|| view! { <Preformatted text=call.result /> })}
            </li>
        }
    };
    view! { <ol class="calls">{move || calls.get().into_iter().map(entry).collect_view()}</ol> }
}

/// Whichever of the model, the tokens and the time are known.
pub fn cost_of(trace: &Trace) -> Vec<String> {
    let count = |tokens: u64| figures::count(tokens as usize);
    let facts = [
        Some(trace.model.clone()).filter(|model| !model.is_empty()),
        trace.tokens.map(|tokens| words().n_tokens(count(tokens))),
        trace
            .output_tokens
            .map(|tokens| words().n_tokens_written(count(tokens))),
        trace.seconds.map(|seconds| words().duration(seconds)),
    ];
    facts.into_iter().flatten().collect()
}

#[component]
pub fn HowItCameAbout(trace: Trace) -> impl IntoView {
    let Trace {
        reasoning,
        tool_calls: calls,
        ..
    } = trace;
    let reasoning = (!reasoning.is_empty()).then(|| {
        view! {
            <Details summary=words().reasoning() keep="reasoning">
                <Preformatted text=reasoning />
            </Details>
        }
    });
    let calls = (!calls.is_empty()).then(|| {
        view! {
            <Details summary=words().tool_calls(calls.len()) keep="calls">
                <ToolCalls calls />
            </Details>
        }
    });
    view! {
        {reasoning}
        {calls}
    }
}
