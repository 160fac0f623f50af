//! WearableQA as the rest of the program sees it.

use super::about::ABOUT;
use super::context::Context;
use super::error::WearableQaError;
use super::loader::Loader;
use super::question::{gold_letter, question, rule_of};
use super::raw::Raw;
use super::{careful, details, evidence, letter, parse, prompt, table, working};
use crate::rule::WearableQaRule;
use async_trait::async_trait;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::rc::Rc;
use vitalscope_message::{Message, Result};
use vitalscope_model::Facets;
use vitalscope_model::{Bank, BankId, Predictions, Provenance, Question, Record};
use vitalscope_scoring::statement::Stated;
use vitalscope_scoring::subset;
use vitalscope_scoring::{
    About, BankError, Benchmark, Case, Concern, Grade, Opening, Quiz, Reading, Rule, Solution,
    Status,
};
use vitalscope_scoring::{Explained, GivenRecord, Published, Quizzes, Workings};
use vitalscope_source::made::Recipe;
use vitalscope_source::parquet::{Local, Parquet, Table};
use vitalscope_source::{Damage, Datasets, Input, Remote, Sink};
use vitalscope_text::json;

/// About one page of prompts with its dictionary.
const BYTES_A_PROMPT: u64 = 1_000_000;

/// WearableQA, which implements each of the benchmark traits.
pub struct WearableQa;

fn read_raw(mut file: impl Read) -> Result<Raw, Damage> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Raw::read(&bytes)
}

/// The rendered file is some 350 MB, so it is not held whole.
fn read_rendered(file: impl Read) -> Result<Vec<Question>, Damage> {
    let mut lines = table::Lines::fed_from(file)?;
    lines.end_line()?;
    Ok(lines.questions)
}

/// A made question's answer was computed from the readings as its prompt rounds them.
fn as_asked(question: &Question, context: Context) -> Context {
    match rule_of(question) {
        Some(_) => context.as_written(),
        None => context,
    }
}

fn explained(question: &Question, context: Context) -> Explained {
    let context = as_asked(question, context);
    let record = context.record(question.person());
    Explained::new(
        question,
        working::explain(question, &context.stem, context.window, &record),
    )
}

fn explain_raw(file: impl Read) -> Result<Vec<Explained>, Damage> {
    let raw = read_raw(file)?;
    let mut all = Vec::new();
    for (index, question) in raw.questions().iter().enumerate() {
        all.push(explained(question, raw.entry(index)?.context()));
    }
    Ok(all)
}

fn explain_line(line: &[u8]) -> Result<Explained, Damage> {
    let row: Value = json::parse(line).map_err(|error| Damage::of_json_line(&error))?;
    let question = question(&row);
    let context = parse::context(&question.id, json::string(&row["question"]));
    Ok(explained(
        &question,
        context.ok_or_else(|| Damage::lacks_key(prompt::QUESTION))?,
    ))
}

fn explain_rendered(file: impl Read) -> Result<Vec<Explained>, Damage> {
    let mut all = Vec::new();
    for (line, number) in BufReader::new(file).split(b'\n').zip(1..) {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            all.push(explain_line(&line).map_err(|damage| damage.at_line(number))?);
        }
    }
    Ok(all)
}

#[async_trait(?Send)]
impl Benchmark for WearableQa {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, opening: &Opening) -> bool {
        matches!(opening, Opening::Parquet) || opening.has_key("choices") || opening.has_key("mcqs")
    }

    async fn read_bank(&self, file: Input, opening: &Opening) -> Result<Vec<Question>> {
        let read = match opening {
            Opening::Parquet => {
                let file = Local::new(&file.name, file.size, file.reader);
                return table::questions(&Parquet::open(&file).await?, &file).await;
            }
            _ if opening.has_key("choices") => read_rendered(file.reader),
            _ => read_raw(file.reader).map(|raw| raw.questions()),
        };
        Ok(read.map_err(|damage| BankError::not_a_bank(&file.name, damage))?)
    }

    fn grade(&self, question: &Question, reply: &str) -> Grade {
        let gold = gold_letter(question).unwrap_or_default();
        let official = match letter::official(reply) {
            Some((letter, at, rule)) => {
                let reading = Reading::right_if(
                    letter == gold,
                    WearableQaRule::Letter {
                        letter,
                        how: rule,
                        gold,
                    },
                );
                Reading {
                    span: Some(at),
                    ..reading.read(letter.to_string())
                }
            }
            None if reply.is_empty() => Reading::new(0.0, Rule::Empty),
            None => Reading::new(0.0, WearableQaRule::NoLetter),
        };
        Grade::scored(official, self.mark(question, reply))
    }

    fn failed(&self) -> Grade {
        Grade::alike(
            Status::Scored,
            Reading::new(0.0, WearableQaRule::FailedIsWrong),
        )
    }

    fn solution(&self, question: &Question) -> Option<Solution> {
        Some(Solution {
            answer: vec![gold_letter(question)?.to_string()],
            ..Solution::default()
        })
    }

    /// A model that favours some letters fails where the gold is another.
    fn traits(&self, question: &Question) -> Facets {
        let mut traits = Facets::default();
        traits.add("gold", &self.gold(question).unwrap_or_default());
        traits
    }

    fn advise(&self, question: &Question, reply: &str) -> Vec<Concern> {
        let official = letter::official(reply).map(|(letter, ..)| letter);
        match careful::letter(reply, &question.options) {
            Stated::One(meant) if official != Some(meant) => vec![Concern::UnseenAnswer],
            Stated::One(_) | Stated::Unsure if official.is_some() => Vec::new(),
            _ => vec![Concern::NoAnswerLine],
        }
    }
}

#[async_trait(?Send)]
impl Published for WearableQa {
    async fn bank(&self, datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        let loader = Loader::new(datasets);
        let dataset = match Recipe::named(&id.name) {
            Some(recipe) => loader.made(recipe).await?,
            None => loader.dataset(commit).await?,
        };
        Ok(Rc::clone(&dataset.bank))
    }

    async fn likely_banks(
        &self,
        datasets: &Datasets<'_>,
        predictions: &Predictions,
    ) -> Result<Vec<Rc<Bank>>> {
        if let Some(bank) = Loader::new(datasets).made_bank(predictions).await? {
            return Ok(vec![bank]);
        }
        if !predictions
            .replies
            .iter()
            .any(|reply| (ABOUT.person_of)(&reply.id).is_some())
        {
            return Ok(Vec::new());
        }
        Ok(vec![self.bank(datasets, &ABOUT.only_bank(), "").await?])
    }

    async fn details(&self, datasets: &Datasets<'_>, bank: &Bank) -> Table {
        details::table(datasets, bank).await
    }

    async fn files(&self, datasets: &Datasets<'_>, id: &BankId) -> Result<Vec<Remote>> {
        if let Some(recipe) = Recipe::named(&id.name) {
            return Err(WearableQaError::NotADownload {
                name: recipe.name(),
            }
            .into());
        }
        Loader::new(datasets).table_files().await
    }

    async fn wording(
        &self,
        datasets: &Datasets<'_>,
        bank: &Bank,
        consent: bool,
    ) -> Result<BTreeMap<String, String>> {
        Loader::new(datasets).wording(bank, consent).await
    }

    async fn record(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        person: &str,
    ) -> Result<Record> {
        if let Some(recipe) = Recipe::named(subset::split(&from.bank.name).0) {
            return Loader::new(datasets)
                .made(recipe)
                .await?
                .participant(person);
        }
        // Only the raw file has whole histories.
        let mut datasets = datasets.clone();
        datasets.settings.use_raw = true;
        Loader::new(&datasets).participant(person.into()).await
    }

    async fn bank_file(&self, datasets: &Datasets<'_>, bank: &Bank) -> Result<Option<String>> {
        let ids = bank
            .questions
            .iter()
            .map(|question| question.id.clone())
            .collect();
        let lines = Loader::new(datasets)
            .prompt_lines(ids, prompt::Layout::Row, prompt::Ending::None)
            .await?;
        Ok(Some(lines))
    }
}

#[async_trait(?Send)]
impl Workings for WearableQa {
    async fn case(
        &self,
        datasets: &Datasets<'_>,
        from: &Provenance,
        question: &Question,
        consent: bool,
    ) -> Result<Case> {
        let context = Loader::new(datasets)
            .context(&question.id, &from.commit, consent)
            .await?;
        let context = as_asked(question, context);
        let notices = context.notices().into_iter().map(Message::from).collect();
        let record = Record {
            notices,
            ..context.record(question.person())
        };
        Ok(Case {
            part: None,
            evidence: evidence::link(question, &context, &record),
            with_gold: None,
            working: working::explain(question, &context.stem, context.window, &record),
            text: context.stem,
            record: record.into(),
        })
    }

    async fn explain(
        &self,
        file: Input,
        opening: &Opening,
        _person: Option<GivenRecord>,
    ) -> Result<Vec<Explained>> {
        let explained = match opening {
            Opening::Parquet => return Err(WearableQaError::NeedsWholePrompts.into()),
            _ if opening.has_key("choices") => explain_rendered(file.reader),
            _ => explain_raw(file.reader),
        };
        Ok(explained.map_err(|damage| BankError::not_a_bank(&file.name, damage))?)
    }

    fn has_working(&self, question: &Question) -> bool {
        working::can_recompute(question)
    }
}

#[async_trait(?Send)]
impl Quizzes for WearableQa {
    fn mark(&self, question: &Question, reply: &str) -> Reading {
        let gold = gold_letter(question).unwrap_or_default();
        careful::letter(reply, &question.options).reading(|letter| {
            Reading::right_if(
                letter == gold,
                Rule::Reads {
                    given: letter.to_string(),
                    gold: gold.to_string(),
                },
            )
            .read(letter.to_string())
        })
    }

    async fn quiz_bytes(&self, quiz: &Quiz<'_>, questions: &[&Question]) -> Result<u64> {
        let is_at_hand = quiz.datasets.settings.demo || Provenance::of(quiz.bank).is_raw_file();
        Ok(if is_at_hand {
            0
        } else {
            questions.len() as u64 * BYTES_A_PROMPT
        })
    }
}
