//! All that an agent may see of a question: its words, its prompt, its record and the tools over that.

use crate::benchmarks;
use crate::disk::banks;
use crate::disk::output::{unwritable, write_file};
use serde_json::Value;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, Facets, Provenance, Question};
use vitalscope_runner::{Materials, Settings, Tools};
use vitalscope_scoring::{BankError, Case, PersonFiles};
use vitalscope_source::{Datasets, Input};

/// Where one person's questions end and the next one's begin, both are being asked.
const RECORDS_KEPT: usize = 2;

/// The question without its gold, and without the facets that hint at it.
pub fn blind(bank: &BankId, question: &Question) -> Question {
    let plain = benchmarks::about(bank).plain_facets;
    let facets = question
        .facets
        .0
        .iter()
        .filter(|(facet, _)| plain.contains(&facet.as_str()));
    Question {
        gold: None,
        facets: Facets(facets.cloned().collect()),
        ..question.clone()
    }
}

/// The page draws what a prompt withholds, and marks it. To an agent it would give the answer away.
fn without_withheld(mut case: Case) -> Case {
    if case
        .record
        .series
        .iter()
        .all(|series| series.withheld.is_none())
    {
        return case;
    }
    let all = &mut Arc::make_mut(&mut case.record).series;
    for series in all.iter_mut() {
        series.drop_withheld();
    }
    all.retain(|series| !series.days.is_empty());
    case
}

/// Questions for which this is the same share a record.
pub fn record_name<'q>(bank: &BankId, question: &'q Question) -> &'q str {
    benchmarks::runnable(bank).record_name(question)
}

fn usual_settings(bank: &BankId) -> Settings {
    Settings {
        choices: benchmarks::about(bank).default_choices(),
        ..Settings::default()
    }
}

/// The tools over a bank's records, as a chat request lists them.
pub fn tool_definitions(bank: &BankId) -> Vec<Value> {
    let (mut settings, choice) = (
        usual_settings(bank),
        benchmarks::about(bank).tools_by_choice,
    );
    settings
        .choices
        .extend(choice.map(|(name, value)| (name.into(), value.into())));
    benchmarks::runnable(bank).tool_definitions(&settings)
}

/// What was read last, by its name.
struct Recent<T>(VecDeque<(String, T)>);

impl<T: Clone> Recent<T> {
    async fn get(&mut self, name: &str, read: impl Future<Output = Result<T>>) -> Result<T> {
        if let Some((_, known)) = self.0.iter().find(|(own, _)| own == name) {
            return Ok(known.clone());
        }
        self.0.truncate(RECORDS_KEPT - 1);
        let value = read.await?;
        self.0.push_front((name.into(), value.clone()));
        Ok(value)
    }
}

/// Reads for the questions of one bank.
pub struct Desk<'a> {
    materials: Materials<'a>,
    local_cases: Recent<Case>,
    copies: HashMap<String, Vec<PathBuf>>,
    tools: Recent<Option<Arc<dyn Tools>>>,
}

impl<'a> Desk<'a> {
    /// The folder of a bank's file, if its people's folders stand beside it, as in a dataset.
    pub fn records_beside(file: &Path, bank: &Bank) -> Option<PathBuf> {
        let folder = std::path::absolute(file).ok()?.parent()?.to_owned();
        let person = bank.questions.first()?.person();
        let has_folder = |name: &str| !name.is_empty() && folder.join(name).is_dir();
        let is_there = has_folder(person) || has_folder(benchmarks::short_name(person));
        (file.is_file() && is_there).then_some(folder)
    }

    /// `records` has a folder for each person, in place of the dataset's.
    pub fn new(datasets: Datasets<'a>, from: Provenance, records: Option<&'a Path>) -> Self {
        let records = records.filter(|_| benchmarks::about(&from.bank).has_batches);
        Self {
            materials: Materials {
                datasets,
                from,
                records,
            },
            local_cases: Recent(VecDeque::new()),
            copies: HashMap::new(),
            tools: Recent(VecDeque::new()),
        }
    }

    /// The messages that open the conversation, as a chat request has them.
    pub async fn prompt(&self, question: &Question) -> Result<Vec<Value>> {
        let bank = &self.materials.from.bank;
        let prompt = benchmarks::runnable(bank)
            .prompt(&self.materials, question, &usual_settings(bank))
            .await;
        Ok(prompt?.messages)
    }

    /// Copies its record's files, once, into a new folder below another, and gives their paths.
    pub async fn copy_files(&mut self, question: &Question, below: &Path) -> Result<Vec<PathBuf>> {
        let runnable = benchmarks::runnable(&self.materials.from.bank);
        let record = runnable.record_name(question);
        if let Some(paths) = self.copies.get(record) {
            return Ok(paths.clone());
        }
        let files = runnable.raw_files(&self.materials, question).await?;
        let folder = tempfile::tempdir_in(below)
            .map_err(|error| unwritable(below, error))?
            .keep();
        for (name, bytes) in &files {
            write_file(&folder.join(name), bytes)?;
        }
        let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
        self.copies.insert(record.into(), paths.clone());
        Ok(paths)
    }

    /// Its words, its record and what it names in that.
    pub async fn case(&mut self, question: &Question) -> Result<Case> {
        let materials @ Materials {
            datasets,
            from,
            records,
        } = &self.materials;
        let Some(records) = records else {
            return benchmarks::workings(&from.bank)
                .case(datasets, from, question, true)
                .await
                .map(without_withheld);
        };
        let (name, folder) = (question.person(), records.join(question.person()));
        let read = async {
            let files = benchmarks::runnable(&from.bank)
                .raw_files(materials, question)
                .await?;
            let input =
                |(name, bytes)| Input::bytes(&folder.join(name).display().to_string(), bytes);
            let record = banks::read_record(PersonFiles {
                path: folder.display().to_string(),
                name: name.into(),
                files: files.into_iter().map(input).collect(),
            });
            Ok(Case {
                record: record?.into(),
                ..Case::default()
            })
        };
        Ok(Case {
            text: question.text.clone(),
            ..self.local_cases.get(name, read).await?
        })
    }

    /// The tools over its record.
    pub async fn tools(&mut self, question: &Question) -> Result<Arc<dyn Tools>> {
        let runnable = benchmarks::runnable(&self.materials.from.bank);
        let read = runnable.tools(&self.materials, question);
        let tools = self.tools.get(runnable.record_name(question), read).await?;
        let person = question.person().into();
        Ok(tools.ok_or(BankError::NoSuchPerson { person })?)
    }
}
