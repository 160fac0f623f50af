//! WearableQA as a model is asked it: the paper's prompt as one message, and no tools.

use crate::WearableQa;
use crate::loader::Loader;
use crate::prompt::{Ending, Layout, SENSOR};
use async_trait::async_trait;
use vitalscope_message::Result;
use vitalscope_model::Question;
use vitalscope_runner::{Materials, Prompt, Runnable, Settings};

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

#[async_trait(?Send)]
impl Runnable for WearableQa {
    async fn prompt(
        &self,
        materials: &Materials<'_>,
        question: &Question,
        settings: &Settings,
    ) -> Result<Prompt> {
        let has_readings = settings.choice("time_series") != "without";
        let is_chosen =
            |layout: &Layout| has_readings && layout.name() == settings.choice("format");
        let layout = Layout::ALL.into_iter().find(is_chosen).unwrap_or_default();
        let ending = match settings.choice("ending") {
            "direct" => Ending::Direct,
            _ => Ending::Cot,
        };
        let mut datasets = materials.datasets.clone();
        // The Hub's table is read in one layout alone, and the others are rendered from the raw file.
        datasets.settings.use_raw |= layout != Layout::Row;
        let mut text = Loader::new(&datasets)
            .prompt(question.id.clone(), layout, ending, true)
            .await?;
        if !has_readings {
            text = without_time_series(&text).unwrap_or(text);
        }
        Ok(Prompt::of_user(&text, characters_a_token(layout)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prompt::render;
    use crate::raw::Raw;

    #[test]
    fn a_prompt_without_time_series_is_the_one_with_every_metric_blank() {
        let files = crate::demo::files(1).unwrap();
        let (_, raw) = files
            .iter()
            .find(|(path, _)| path.ends_with("raw.json"))
            .unwrap();
        let raw = Raw::read(raw).unwrap();
        let entry = raw.entry(0).unwrap();
        let blank = entry.history.excerpt(&[], entry.shown(), usize::MAX);
        for layout in Layout::ALL {
            assert_eq!(
                without_time_series(&render(&entry, layout)),
                Some(render(&entry.with(&blank), layout))
            );
        }
    }
}
