//! A question's prompt to read and copy, and a filtered set of them as a file.

use super::sources::OtherSources;
use crate::ui::browser::{self, blob};
use crate::ui::client;
use crate::ui::list::List;
use crate::ui::load::LoadWithConsent;
use crate::ui::prelude::*;
use js_sys::Array;
use vitalscope_app::wearableqa::WearableQaError;
use vitalscope_app::wearableqa::prompt::{Ending, Layout};
use vitalscope_message::{Error, Result};
use vitalscope_source::Progress;

/// About 1 MB, which the page passes on without a long task.
const QUESTIONS_A_PART: usize = 12;

/// How the user wants prompts written, as the values of the two controls.
#[derive(Clone, Copy)]
struct Style {
    layout: RwSignal<String>,
    ending: RwSignal<String>,
}

impl Style {
    fn new() -> Self {
        Self {
            layout: kept("layout", "row".into()),
            ending: kept("ending", "none".into()),
        }
    }

    fn layout(self) -> Layout {
        let name = self.layout.get();
        Layout::ALL
            .into_iter()
            .find(|layout| layout.name() == name)
            .unwrap_or_default()
    }

    fn ending(self) -> Ending {
        match self.ending.get().as_str() {
            "cot" => Ending::Cot,
            "direct" => Ending::Direct,
            _ => Ending::None,
        }
    }
}

#[component]
fn StyleControls(chosen: Style) -> impl IntoView {
    let layouts = Layout::ALL.map(|layout| Choice::plain(layout.name()));
    let endings = [
        Choice::new("none", words().no_ending()),
        Choice::new("cot", words().chain_of_thought()),
        Choice::new("direct", words().direct()),
    ];
    view! {
        <SelectField label=words().layout() choices=layouts value=chosen.layout />
        <SelectField label=words().ending() choices=endings value=chosen.ending />
    }
}

#[component]
pub fn QuestionPrompt(id: String, is_raw: bool) -> impl IntoView {
    let chosen = Style::new();
    let call = move |consent| call::prompt(id.clone(), chosen.layout(), chosen.ending(), consent);
    view! {
        <div class="row">
            <StyleControls chosen />
        </div>
        {(!is_raw).then(|| view! { <p class="muted">{words().layouts_need_raw()}</p> })}
        <LoadWithConsent call let:prompt>
            <PromptText prompt />
        </LoadWithConsent>
    }
}

async fn save_prompts(task: Task, ids: Vec<String>, layout: Layout, ending: Ending) -> Result<()> {
    // Each part becomes a blob at once, which the browser may keep on disk.
    let parts = Array::new();
    let mut done = 0;
    for part in ids.chunks(QUESTIONS_A_PART) {
        task.progress.set(Progress {
            label: Some(words().one_of(done, ids.len()).into()),
            done: done as f64,
            total: ids.len() as f64,
        });
        let lines = client::ask(call::prompt_lines(part.to_vec(), layout, ending), None).await?;
        let saved = blob(&Array::of1(&lines.into()))
            .ok_or_else(|| Error::input(words().export_failed()))?;
        parts.push(&saved);
        done += part.len();
    }
    browser::save_parts(&format!("WearableQA-{}.jsonl", layout.name()), &parts);
    Ok(())
}

/// Saves the prompts of the questions that pass the list's filters.
#[component]
pub fn PromptExport(list: List, is_raw: bool) -> impl IntoView {
    if !is_raw && app().settings.read_untracked().local.is_none() {
        return view! {
            <p class="muted">{words().say(&WearableQaError::NeedsRaw.into())}</p>
            <div class="row">
                <OtherSources />
            </div>
        }
        .into_any();
    }
    let chosen = Style::new();
    let task = Task::new();
    let start = move |_| {
        task.start(save_prompts(
            task,
            list.found_ids(),
            chosen.layout(),
            chosen.ending(),
        ))
    };
    let label = move || words().export_count(figures::count(list.found.read().rows.len()));
    view! {
        <div class="row">
            <StyleControls chosen />
            <button class="primary" disabled=move || list.is_empty() on:click=start>
                {label}
            </button>
        </div>
        <TaskStatus task />
    }
    .into_any()
}
