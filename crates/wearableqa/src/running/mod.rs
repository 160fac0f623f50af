//! WearableQA as a model is asked it: the paper's prompt as one message, with the record as text,
//! as a picture or behind tools. The paper does not publish its prompts for the last two, or for
//! statistics, so those are ours.

mod picture;
mod statistics;
#[cfg(test)]
mod tests;
mod tools;

use crate::context::Context;
use crate::loader::Loader;
use crate::prompt::{Ending, Layout, QUESTION, SENSOR};
use crate::{ABOUT, WearableQa, parse};
use async_trait::async_trait;
use serde_json::Value;
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::Question;
use vitalscope_runner::{Materials, Prompt, Runnable, Settings, Tools};
use vitalscope_source::Damage;

/// Readings take far more tokens than prose. These were measured with `o200k_base`.
fn characters_a_token(layout: Layout) -> f64 {
    match layout {
        Layout::Row => 2.06,
        Layout::Col => 1.46,
        Layout::Csv => 1.48,
        Layout::Markdown => 1.51,
    }
}

/// What the authors' script renders when every metric is blank.
fn without_time_series(prompt: &str) -> Option<String> {
    let (before, section) = prompt.split_once(&format!("\n\n{SENSOR} ("))?;
    let (_, after) = section.split_once("\n\n")?;
    Some(format!("{before}\n\n\n{after}"))
}

/// The prompt with a section of ours before its question.
fn with_section(prompt: &str, section: &str) -> String {
    match prompt.rsplit_once(QUESTION) {
        Some((before, after)) => format!("{before}{section}\n\n{QUESTION}{after}"),
        None => prompt.into(),
    }
}

/// What a prompt shows. Our own inputs are made of this, so they hold no more than the text does.
fn shown_by(id: &str, prompt: &str) -> Result<Context> {
    Ok(parse::context(id, prompt).ok_or_else(|| Damage::lacks_key(QUESTION).in_file(id))?)
}

/// `text` is the paper's prompt, and `input` one of the values of the choice `time_series`.
fn with_input(id: &str, text: &str, layout: Layout, input: &str) -> Result<Prompt> {
    let density = characters_a_token(layout);
    let shown = || shown_by(id, text);
    let bare = || without_time_series(text).unwrap_or(text.into());
    let with_picture = |text: &str| {
        Ok(match picture::address(&shown()?) {
            Some(picture) => {
                Prompt::with_picture(&picture, &with_section(text, picture::SECTION), density)
            }
            None => Prompt::of_user(text, density),
        })
    };
    let text = match input {
        "chart" => return with_picture(text),
        "chart-only" => return with_picture(&bare()),
        "without" => bare(),
        "stats" => {
            statistics::section(&shown()?).map_or(text.into(), |own| with_section(text, &own))
        }
        "tools" => with_section(&bare(), &tools::section(&shown()?)),
        _ => text.into(),
    };
    Ok(Prompt::of_user(&text, density))
}

#[async_trait(?Send)]
impl Runnable for WearableQa {
    async fn prompt(
        &self,
        materials: &Materials<'_>,
        question: &Question,
        settings: &Settings,
    ) -> Result<Prompt> {
        let input = settings.choice("time_series");
        let has_text = !["without", "chart-only", "tools"].contains(&input);
        let is_chosen = |layout: &Layout| has_text && layout.name() == settings.choice("format");
        let layout = Layout::ALL.into_iter().find(is_chosen).unwrap_or_default();
        let ending = match settings.choice("ending") {
            "direct" => Ending::Direct,
            _ => Ending::Cot,
        };
        let mut datasets = materials.datasets.clone();
        // The Hub's table is read in one layout alone, and the others are rendered from the raw file.
        datasets.settings.use_raw |= layout != Layout::Row;
        let text = Loader::new(&datasets)
            .prompt(question.id.clone(), layout, ending, true)
            .await?;
        with_input(&question.id, &text, layout, input)
    }

    fn tool_definitions(&self, settings: &Settings) -> Vec<Value> {
        match ABOUT.gives_tools(&settings.choices) {
            true => tools::definitions(),
            false => Vec::new(),
        }
    }

    /// The raw file has the answers, so a question's record is its prompt.
    async fn raw_files(
        &self,
        materials: &Materials<'_>,
        question: &Question,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let text = Loader::new(&materials.datasets)
            .stored_text(&question.id)
            .await?;
        Ok(vec![("prompt.txt", text.into())])
    }

    /// Each question shows its own days, and may withhold a signal.
    fn record_name<'q>(&self, question: &'q Question) -> &'q str {
        &question.id
    }

    async fn tools(
        &self,
        materials: &Materials<'_>,
        question: &Question,
    ) -> Result<Option<Arc<dyn Tools>>> {
        let text = Loader::new(&materials.datasets)
            .stored_text(&question.id)
            .await?;
        Ok(Some(Arc::new(tools::Toolbox::new(shown_by(
            &question.id,
            &text,
        )?))))
    }
}
