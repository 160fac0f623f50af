//! The one list of benchmarks. All else in this package reaches them through it, apart from a
//! benchmark's own screens and commands.

use std::collections::BTreeSet;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, filter};
use vitalscope_runner::{Runnable, Selection};
use vitalscope_scoring::subset::{self, Cut};
use vitalscope_scoring::{About, Benchmark};
use vitalscope_source::Datasets;

/// Makes three functions of one list. The page calls only `abouts`, and so links no scorer, and the
/// main worker links no agent.
macro_rules! register {
    ($($benchmark:expr,)*) => {
        pub fn all() -> Vec<&'static dyn Benchmark> {
            vec![$(&$benchmark),*]
        }

        pub fn abouts() -> Vec<&'static About> {
            vec![$($benchmark.about()),*]
        }

        fn runnables() -> Vec<&'static dyn Runnable> {
            vec![$(&$benchmark),*]
        }
    };
}

register! {
    vitalscope_esl::Esl,
    vitalscope_wearableqa::WearableQa,
}

pub fn is_known(bank: &BankId) -> bool {
    abouts().iter().any(|about| about.id == bank.benchmark)
}

/// A run of an unknown benchmark is refused as it is opened, so every bank has one.
pub fn of(bank: &BankId) -> &'static dyn Benchmark {
    let all = all();
    let own = all
        .iter()
        .find(|benchmark| benchmark.about().id == bank.benchmark);
    *own.unwrap_or(&all[0])
}

pub fn runnable(bank: &BankId) -> &'static dyn Runnable {
    let place = abouts().iter().position(|about| about.id == bank.benchmark);
    runnables()[place.unwrap_or_default()]
}

pub fn about(bank: &BankId) -> &'static About {
    let own = abouts()
        .into_iter()
        .find(|about| about.id == bank.benchmark);
    own.unwrap_or(&About::BLANK)
}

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
    }
    parts.retain(|part| !part.is_empty());
    match subset::of(bank).filter(|_| !about.has_batches) {
        Some(subset) => format!("{}{}{subset}", about.slug, subset::SEPARATOR),
        None => parts.join("/"),
    }
}

pub fn bank_at(path: &str) -> Option<BankId> {
    let (path, subset) = subset::split(path);
    let parts: Vec<_> = path.split('/').collect();
    let about = with_slug(parts[0])?;
    let whole = match (about.has_batches, &parts[1..]) {
        (false, []) => about.only_bank(),
        (true, [batch, name]) => about.bank_id(batch, name),
        _ => return None,
    };
    Some(subset.map(|subset| subset.of_bank(&whole)).unwrap_or(whole))
}

/// A bank or a subset of one. An empty commit means the latest.
pub async fn bank(datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
    let whole = of(id).bank(datasets, &subset::whole(id), commit).await?;
    Ok(match subset::of(id) {
        Some(subset) => Rc::new(subset.draw(&whole)?),
        None => whole,
    })
}

/// The name of the subset that a run asks, or else that of its bank.
pub fn name_asked(bank: &Bank, selection: &Selection) -> Result<String> {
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

pub fn name_of(bank: &BankId) -> String {
    about(bank).name_of(bank)
}

/// The benchmark that has a question with this id.
pub fn of_question(id: &str) -> Option<&'static About> {
    let mut abouts = abouts().into_iter();
    abouts
        .find(|about| (about.person_of)(id).is_some())
        .filter(|_| !id.trim().contains(' '))
}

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
