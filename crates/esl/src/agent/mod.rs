//! An agent over one person's record. Its tools are those of the publisher's harness, described in
//! our own words. What a model is told is in English, whatever the user's language.

mod arguments;
mod definitions;
mod documents;
mod expression;
mod lookup;
mod path;
mod preview;
#[cfg(not(target_arch = "wasm32"))]
mod sql;
#[cfg(test)]
mod tests;
mod toolbox;

use crate::loader::Loader;
use crate::{Esl, EslError, RECORD_FILES, short_name};
use async_trait::async_trait;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toolbox::Toolbox;
use vitalscope_message::Result;
use vitalscope_model::Question;
use vitalscope_runner::tools::HAS_SQL;
use vitalscope_runner::{Materials, Prompt, Runnable, Settings, Tools};
use vitalscope_scoring::BankError;
use vitalscope_source::{Damage, Download, Remote, refuse_lfs_pointer};
use vitalscope_text::json;

/// The harness ends every question with these words, even one that already asks for the line.
const ANSWER_LINE: &str = "Please end your response with a structured answer line: ANSWER: <value>";
const IN_CHINESE: &str = "Reply in Chinese (请用中文回答).";
const CHARACTERS_A_TOKEN: f64 = 4.0;

const ROLE: &str = "\
You answer questions about one person's health record. Base every answer on what the tools return, and never guess.

The record is three files:
- timeline.json has `entries` in order of time: daily device readings, exam readings and events.
- exam_data.json lists the exams, with their results and reference ranges.
- profile.json has the person's background.

Events are the timeline's entries whose entry_type is \"event\".";

/// Each is given only with its tool.
const HINTS: [(&str, &str); 3] = [
    ("lookup_indicator", " For one value, use lookup_indicator."),
    (
        "query_json",
        " For a long list, use query_json, and ask only for what you need.",
    ),
    (
        "query_sql",
        " For means, counts and ranges of dates, use query_sql.",
    ),
];

const METHOD: &str = "\
No field states a cause. To explain a change or to compare events, first find the events' dates, and then the readings around them. \
An empty result does not mean that the answer is \"None\": try another name or another tool.

The last line of your reply must be `ANSWER: <value>`, as in these examples:
ANSWER: 72.5
ANSWER: true
ANSWER: first item; second item
ANSWER: One sentence that states the finding.";

fn messages(question: &Question, settings: &Settings) -> Vec<Value> {
    let is_offered = |tool| settings.offers(tool) && (HAS_SQL || tool != "query_sql");
    let hints = HINTS.into_iter().filter(|(tool, _)| is_offered(*tool));
    let hints: String = hints.map(|(_, hint)| hint).collect();
    let mut system = format!("{ROLE}{hints}\n\n{METHOD}");
    if question
        .text
        .contains(|c| ('\u{4e00}'..='\u{9fff}').contains(&c))
    {
        system = format!("{system}\n\n{IN_CHINESE}");
    }
    let mut messages = vec![json!({"role": "system", "content": system})];
    for turn in &question.history {
        messages.push(json!({"role": turn.role, "content": turn.content}));
    }
    let asked = format!("{}\n\n{ANSWER_LINE}", question.text);
    messages.push(json!({"role": "user", "content": asked}));
    messages
}

/// A person's id comes from a bank, so it may only ever name a folder directly inside `records`.
fn local_folder(records: &Path, person: &str) -> Result<PathBuf, EslError> {
    let is_plain = |name: &&str| Path::new(name).file_name().is_some_and(|own| own == *name);
    let names = [person, short_name(person)].into_iter().filter(is_plain);
    let mut folders = names.map(|name| records.join(name));
    folders
        .find(|folder| RECORD_FILES.iter().any(|file| folder.join(file).is_file()))
        .ok_or_else(|| EslError::NoRecordInFolder {
            folder: records.display().to_string(),
            person: person.into(),
        })
}

/// A file with no bytes is an empty one, as the dataset has some.
fn parse(bytes: &[u8]) -> Result<Value, Damage> {
    match bytes {
        [] => Ok(Value::Null),
        _ => Ok(json::parse(bytes)?),
    }
}

fn read_local<T>(
    folder: &Path,
    parse: fn(&[u8]) -> Result<T, Damage>,
) -> Result<Vec<(&'static str, T)>> {
    let mut files = Vec::new();
    for name in RECORD_FILES
        .into_iter()
        .filter(|name| folder.join(name).is_file())
    {
        let path = folder.join(name).display().to_string();
        let bytes = std::fs::read(&path).map_err(|error| Damage::from(error).in_file(&path))?;
        refuse_lfs_pointer(&path, &bytes)?;
        files.push((name, parse(&bytes).map_err(|damage| damage.in_file(&path))?));
    }
    Ok(files)
}

async fn remote_files(
    materials: &Materials<'_>,
    person: &str,
) -> Result<Vec<(&'static str, Remote)>> {
    let from = &materials.from;
    let folder = Loader::new(&materials.datasets)
        .folder_of(&from.bank.batch, person, &from.commit)
        .await?;
    let files = folder.record_files(person);
    if files.is_empty() {
        let person = person.into();
        return Err(BankError::NoSuchPerson { person }.into());
    }
    Ok(files)
}

/// Each of a person's files, from the user's folder or else from the dataset.
async fn read_files<T>(
    materials: &Materials<'_>,
    person: &str,
    parse: fn(&[u8]) -> Result<T, Damage>,
) -> Result<Vec<(&'static str, T)>> {
    if let Some(records) = materials.records {
        return read_local(&local_folder(records, person)?, parse);
    }
    let mut files = Vec::new();
    for (name, remote) in remote_files(materials, person).await? {
        let download = Download::new(materials.datasets.host, &remote);
        files.push((name, download.read(parse).await?));
    }
    Ok(files)
}

#[async_trait(?Send)]
impl Runnable for Esl {
    async fn prompt(
        &self,
        _: &Materials<'_>,
        question: &Question,
        settings: &Settings,
    ) -> Result<Prompt> {
        Ok(Prompt::new(
            messages(question, settings),
            CHARACTERS_A_TOKEN,
        ))
    }

    fn tool_definitions(&self, _: &Settings) -> Vec<Value> {
        definitions::all()
    }

    async fn tools(
        &self,
        materials: &Materials<'_>,
        question: &Question,
    ) -> Result<Option<Arc<dyn Tools>>> {
        let person = question.person();
        let files = read_files(materials, person, parse).await?;
        Ok(Some(Arc::new(Toolbox::new(person, files))))
    }

    async fn raw_files(
        &self,
        materials: &Materials<'_>,
        question: &Question,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        read_files(materials, question.person(), |bytes| Ok(bytes.to_vec())).await
    }

    async fn record_size(&self, materials: &Materials<'_>, person: &str) -> Result<u64> {
        if let Some(records) = materials.records {
            local_folder(records, person)?;
            return Ok(0);
        }
        let files = remote_files(materials, person).await?;
        Ok(files.iter().filter_map(|(_, file)| file.size).sum())
    }
}
