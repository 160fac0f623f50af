//! A prompt to read and copy.

use crate::ui::app::{app, words};
use leptos::prelude::*;
use vitalscope_text::figures;

#[component]
pub fn PromptText(prompt: String) -> impl IntoView {
    let length = words().characters(figures::count(prompt.chars().count()));
    // Unwrapped and in blocks that are laid out only when seen, since a prompt is some 86,000
    // characters.
    let lines: Vec<_> = prompt.split_inclusive('\n').collect();
    let blocks = lines
        .chunks(20)
        .map(|lines| view! { <span class="lines">{lines.concat()}</span> })
        .collect_view();
    view! {
        <div class="prompt">
            <div class="row">
                <button on:click=move |_| app().copy(prompt.clone())>{words().copy()}</button>
                <span class="muted">{length}</span>
            </div>
            <pre tabindex="0">{blocks}</pre>
        </div>
    }
}
