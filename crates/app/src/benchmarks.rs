//! The one list of benchmarks, and banks by their ids and names.

use crate::AppError;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, Provenance, Question, Record, filter};
use vitalscope_runner::{Runnable, Selection};
use vitalscope_scoring::subset::{self, Cut};
use vitalscope_scoring::{About, Benchmark, Published, Quizzes, Workings};
use vitalscope_source::Datasets;
use vitalscope_source::made::{self, Recipe};
use vitalscope_source::parquet::Table;

/// Makes a function for each trait of one list, so that a program links only what it asks for: the
/// page no scorer, and the main worker no agent.
macro_rules! register {
    ($($benchmark:expr,)*) => {
        /// The facts about each benchmark.
        pub fn abouts() -> Vec<&'static About> {
            vec![$($benchmark.about()),*]
        }

        /// Each benchmark's rules.
        pub fn all() -> Vec<&'static dyn Benchmark> {
            vec![$(&$benchmark),*]
        }

        pub(crate) fn all_published() -> Vec<&'static dyn Published> {
            vec![$(&$benchmark),*]
        }

        pub(crate) fn workings(bank: &BankId) -> &'static dyn Workings {
            [$(&$benchmark as &dyn Workings),*][place(bank)]
        }

        pub(crate) fn quizzes(bank: &BankId) -> &'static dyn Quizzes {
            [$(&$benchmark as &dyn Quizzes),*][place(bank)]
        }

        pub(crate) fn runnable(bank: &BankId) -> &'static dyn Runnable {
            [$(&$benchmark as &dyn Runnable),*][place(bank)]
        }
    };
}

register! {
    vitalscope_esl::Esl,
    vitalscope_wearableqa::WearableQa,
}

/// Whether a bank's benchmark is registered.
pub fn is_known(bank: &BankId) -> bool {
    abouts().iter().any(|about| about.id == bank.benchmark)
}

/// A run of an unknown benchmark is refused as it is opened, so every bank has one.
fn place(bank: &BankId) -> usize {
    let place = abouts().iter().position(|about| about.id == bank.benchmark);
    place.unwrap_or(0)
}

/// The rules of a bank's benchmark.
pub fn of(bank: &BankId) -> &'static dyn Benchmark {
    all()[place(bank)]
}

pub(crate) fn published(bank: &BankId) -> &'static dyn Published {
    all_published()[place(bank)]
}

/// The facts about a bank's benchmark, which are blank if it is not registered.
pub fn about(bank: &BankId) -> &'static About {
    let own = abouts()
        .into_iter()
        .find(|about| about.id == bank.benchmark);
    own.unwrap_or(&About::BLANK)
}

/// The benchmark whose addresses begin so.
pub fn with_slug(slug: &str) -> Option<&'static About> {
    abouts().into_iter().find(|about| about.slug == slug)
}

/// A bank as addresses and the command line name it, such as `esl/202604/full` or, for a
/// subset, `wearableqa~200-1`.
pub fn path_of(bank: &BankId) -> String {
    let about = about(bank);
    let mut parts = vec![about.slug];
    if about.has_batches {
        parts.extend([bank.batch.as_str(), &bank.name]);
    } else if recipe_of(bank).is_some() {
        parts.push(subset::split(&bank.name).0);
    }
    if made::seed_of(&bank.batch).is_some() && bank.name == made::BANK {
        parts.pop();
    }
    parts.retain(|part| !part.is_empty());
    match subset::of(bank).filter(|_| !about.has_batches) {
        Some(subset) => format!("{}{}{subset}", parts.join("/"), subset::SEPARATOR),
        None => parts.join("/"),
    }
}

/// How a bank is made of its benchmark's one published bank, if it is.
pub fn recipe_of(bank: &BankId) -> Option<Recipe> {
    Recipe::named(subset::split(&bank.name).0).filter(|_| !about(bank).has_batches)
}

/// Whether it is a bank of twins, or a subset of one.
pub fn is_twins(bank: &BankId) -> bool {
    matches!(recipe_of(bank), Some(Recipe::Twins(_)))
}

/// For twins, the same part of the bank that they are twins of. Any other bank is its own.
pub fn original(bank: &BankId) -> BankId {
    let published = about(bank).only_bank();
    match (is_twins(bank), subset::of(bank)) {
        (false, _) => bank.clone(),
        (true, Some(subset)) => subset.of_bank(&published),
        (true, None) => published,
    }
}

/// The bank that [`path_of`] names so.
pub fn bank_at(path: &str) -> Option<BankId> {
    let (path, subset) = subset::split(path);
    let parts: Vec<_> = path.split('/').collect();
    let about = with_slug(parts[0])?;
    let whole = match (about.has_batches, &parts[1..]) {
        (false, []) => about.only_bank(),
        (false, [name]) if Recipe::named(name).is_some() => about.bank_id("", name),
        (true, [batch]) if made::seed_of(batch).is_some() => about.bank_id(batch, made::BANK),
        (true, [batch, name]) => about.bank_id(batch, name),
        _ => return None,
    };
    Some(subset.map(|subset| subset.of_bank(&whole)).unwrap_or(whole))
}

/// A bank or a subset of one. An empty commit means the latest.
pub async fn bank(datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
    let whole = published(id)
        .bank(datasets, &subset::whole(id), commit)
        .await?;
    Ok(match subset::of(id) {
        Some(subset) => Rc::new(subset.draw(&whole)?),
        None => whole,
    })
}

/// A bank's questions as a file in its benchmark's own form.
pub async fn bank_file(datasets: &Datasets<'_>, bank: &Bank) -> Result<String> {
    let file = published(&bank.id).bank_file(datasets, bank).await?;
    Ok(file.ok_or(AppError::NoBankFile)?)
}

/// The further columns that a bank's table of questions has.
pub async fn details(datasets: &Datasets<'_>, bank: &Bank) -> Table {
    published(&bank.id).details(datasets, bank).await
}

/// The whole record of each person that a bank asks about.
pub async fn records(datasets: &Datasets<'_>, bank: &Bank) -> Result<Vec<Record>> {
    let (dataset, from) = (published(&bank.id), Provenance::of(bank));
    let mut records = Vec::new();
    for person in BTreeSet::from_iter(bank.questions.iter().map(Question::person)) {
        records.push(dataset.record(datasets, &from, person).await?);
    }
    Ok(records)
}

/// The words of those questions that came without them, by id. `consent` allows a large download.
pub async fn wording(
    datasets: &Datasets<'_>,
    bank: &Bank,
    consent: bool,
) -> Result<BTreeMap<String, String>> {
    if bank
        .questions
        .iter()
        .all(|question| !question.text.is_empty())
    {
        return Ok(BTreeMap::new());
    }
    published(&bank.id).wording(datasets, bank, consent).await
}

/// The name of the subset that a run asks, or else that of its bank.
pub(crate) fn name_asked(bank: &Bank, selection: &Selection) -> Result<String> {
    let mut id = bank.id.clone();
    let passing = filter::places(&bank.questions, &selection.filters)?.len();
    if passing < bank.questions.len() {
        let filters = BTreeSet::from_iter(selection.filters.clone());
        id = Cut::Only(Vec::from_iter(filters)).of_bank(&id);
    }
    if let Some(size) = selection.sample.filter(|size| *size < passing) {
        let (seed, facet) = (selection.seed, None);
        id = Cut::Sample { size, seed, facet }.of_bank(&id);
    }
    Ok(id.name)
}

/// A bank's name in full, for a reader.
pub fn name_of(bank: &BankId) -> String {
    about(bank).name_of(bank)
}

/// The benchmark that has a question with this id.
pub(crate) fn of_question(id: &str) -> Option<&'static About> {
    let mut abouts = abouts().into_iter();
    abouts
        .find(|about| (about.person_of)(id).is_some())
        .filter(|_| !id.trim().contains(' '))
}

/// Whether any benchmark's ids have this form.
pub fn is_question_id(text: &str) -> bool {
    of_question(text).is_some()
}

/// A person's id without what its benchmark ends every such id with.
pub fn short_name(person: &str) -> &str {
    let short = abouts()
        .into_iter()
        .filter_map(|about| person.strip_suffix(about.person_suffix));
    short.min_by_key(|name| name.len()).unwrap_or(person)
}

/// Whether a person is one of our own making.
pub fn is_made(person: &str) -> bool {
    vitalscope_esl::made::MadeId::parse(person).is_some()
}
