//! `manifest.json`, and which of a batch's files are banks.

use super::bank::{PER_PERSON, is_per_person_file};
use crate::RECORD_FILES;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_model::{WITH_ANSWERS, bank_name};
use vitalscope_source::{Damage, Entry};
use vitalscope_text::json;

/// One release of people and banks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Its folder's name, such as `202604`.
    pub id: String,
    /// Their ids.
    pub people: Vec<String>,
    /// The bank that the leaderboard uses.
    pub leaderboard_bank: Option<String>,
    /// The banks whose answers the manifest announces. An old bank may carry answers without being
    /// listed.
    pub released: Vec<String>,
}

/// Newest first.
pub fn read(bytes: &[u8]) -> Result<Vec<Batch>, Damage> {
    let manifest: Value = json::parse(bytes).map_err(Damage::from)?;
    let batches = manifest["batches"]
        .as_object()
        .ok_or_else(|| Damage::lacks_key("batches"))?;
    let strings = |value: &Value| match value {
        Value::String(one) => vec![one.clone()],
        many => json::list(many)
            .iter()
            .filter_map(Value::as_str)
            .map(str::to_owned)
            .collect(),
    };
    let batch = |(id, batch): (&String, &Value)| Batch {
        id: id.clone(),
        people: strings(&batch["users"]),
        leaderboard_bank: batch["eval_dataset"]
            .as_str()
            .map(|name| bank_name(name).into()),
        released: strings(&batch["released_answers"])
            .iter()
            .map(|name| bank_name(name).into())
            .collect(),
    };
    let mut batches: Vec<_> = batches.iter().map(batch).collect();
    batches.sort_by(|a, b| b.id.cmp(&a.id));
    Ok(batches)
}

/// The batch of the files whose folder is not named as a batch is.
const LOCAL_BATCH: &str = "local";

/// The records and banks in a folder that has no manifest, each under the path that the dataset
/// would give it. Empty unless there is a record.
pub fn loose_files(files: &[Entry]) -> Vec<Entry> {
    let batch = |folder: Option<&&str>| match folder {
        Some(name) if name.len() == 6 && name.parse::<u32>().is_ok() => (*name).to_owned(),
        _ => LOCAL_BATCH.to_owned(),
    };
    let placed = |file: &Entry| {
        let path = match file.path.split('/').collect::<Vec<_>>()[..] {
            [ref above @ .., person, name]
                if RECORD_FILES.contains(&name) || is_per_person_file(name) =>
            {
                format!("data/{}/{person}/{name}", batch(above.last()))
            }
            [ref above @ .., name] if name.ends_with(".jsonl") => {
                format!("data/{}/{name}", batch(above.last()))
            }
            _ => return None,
        };
        Some(Entry {
            path,
            ..file.clone()
        })
    };
    let files: Vec<_> = files.iter().filter_map(placed).collect();
    if of_listing(&files).is_empty() {
        Vec::new()
    } else {
        files
    }
}

/// The batches that a manifest of these files would list, newest first.
pub(crate) fn of_listing(files: &[Entry]) -> Vec<Batch> {
    let mut people = BTreeMap::<&str, BTreeSet<String>>::new();
    for file in files {
        if let ["data", batch, person, "timeline.json"] =
            file.path.split('/').collect::<Vec<_>>()[..]
        {
            people.entry(batch).or_default().insert(person.into());
        }
    }
    let batch = |(id, people): (&str, BTreeSet<String>)| Batch {
        id: id.into(),
        people: Vec::from_iter(people),
        ..Batch::default()
    };
    people.into_iter().rev().map(batch).collect()
}

/// A bank and the files that it is read from.
#[derive(Clone, Debug, PartialEq)]
pub struct BankFiles {
    /// Without its file's ending.
    pub name: String,
    /// One file, or one for each person.
    pub files: Vec<Entry>,
    /// Whether the file's name alone shows that it has answers.
    pub(crate) surely_answered: bool,
}

/// The banks among a batch folder's files, each by its twin with answers where there is one.
pub fn banks(folder: &str, listing: &[Entry]) -> Vec<BankFiles> {
    let mut banks = Vec::<BankFiles>::new();
    let mut per_person = Vec::<Entry>::new();
    let mut listing: Vec<_> = listing.iter().collect();
    listing.sort_by(|a, b| a.path.cmp(&b.path));
    for entry in listing {
        let inside = entry
            .path
            .strip_prefix(folder)
            .unwrap_or_default()
            .trim_start_matches('/');
        match inside.split_once('/') {
            Some((person, file)) if is_per_person_file(file) => {
                // Dated copies reuse the same ids, so only a person's latest counts.
                per_person.retain(|earlier| earlier.path.rsplit('/').nth(1) != Some(person));
                per_person.push(entry.clone());
            }
            None if inside.ends_with(".jsonl") => {
                let name = bank_name(inside);
                let surely_answered = inside.contains(WITH_ANSWERS);
                // A twin sorts before its bank, as `-` does before `.`.
                if !banks.iter().any(|bank| bank.name == name) {
                    banks.push(BankFiles {
                        name: name.into(),
                        files: vec![entry.clone()],
                        surely_answered,
                    });
                }
            }
            _ => {}
        }
    }
    if !per_person.is_empty() {
        banks.push(BankFiles {
            name: PER_PERSON.into(),
            files: per_person,
            surely_answered: true,
        });
    }
    banks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn released_answers_may_be_names_or_paths() {
        let batches = read(br#"{"batches":{"1":{"users":["u"],"released_answers":["data/1/a-with-answers.jsonl","b-with-answers"]},"2":{}}}"#);
        let batches = batches.unwrap();
        assert_eq!(
            (&*batches[0].id, &batches[1].released),
            ("2", &vec!["a".to_owned(), "b".to_owned()])
        );
    }

    #[test]
    fn a_bank_and_its_twin_are_one() {
        let files = [
            "a.jsonl",
            "a-with-answers.jsonl",
            "b.jsonl",
            "u/kg_evaluation_queries.json",
            "u/kg_evaluation_queries_20260301.json",
            "u/x.jsonl",
        ];
        let listing = files.map(|file| Entry {
            path: format!("data/1/{file}"),
            ..Entry::default()
        });
        let found: Vec<_> = banks("data/1", &listing)
            .into_iter()
            .flat_map(|bank| bank.files)
            .map(|f| f.path)
            .collect();
        assert_eq!(
            found,
            [
                "data/1/a-with-answers.jsonl",
                "data/1/b.jsonl",
                "data/1/u/kg_evaluation_queries_20260301.json"
            ]
        );
    }

    #[test]
    fn a_folder_without_a_manifest_is_a_batch_of_its_records() {
        let placed = |paths: &[&str]| {
            let entry = |path: &&str| Entry {
                path: (*path).into(),
                ..Entry::default()
            };
            let files = loose_files(&Vec::from_iter(paths.iter().map(entry)));
            Vec::from_iter(files.into_iter().map(|file| file.path))
        };
        assert_eq!(
            placed(&["u1/timeline.json", "u1/notes.json"]),
            ["data/local/u1/timeline.json"]
        );
        assert_eq!(
            placed(&["x/202604/u1/timeline.json", "x/202604/full.jsonl"]),
            ["data/202604/u1/timeline.json", "data/202604/full.jsonl"]
        );
        assert!(placed(&["runs/out.jsonl"]).is_empty());
    }
}
