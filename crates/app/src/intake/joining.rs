//! Joins replies to the bank that they answer. Ids repeat across banks, so files that name their
//! bank, or carry its questions, are refused on any other.

use crate::AppError;
use crate::benchmarks;
use std::collections::{HashMap, HashSet};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Predictions, Reply, Run, bank_name};
use vitalscope_runner::questions_digest;
use vitalscope_scoring::subset;

/// Whether two banks ask different questions under the same ids. A gold that was corrected here
/// and there, or a question that was reworded, does not make another bank.
fn ask_differently(own: &Bank, other: &Bank) -> bool {
    let benchmark = benchmarks::of(&own.id);
    let others: HashMap<_, _> = other.questions.iter().map(|q| (&q.id, q)).collect();
    let (mut shared, mut differing) = (0, 0);
    for question in &own.questions {
        let Some(other) = others.get(&question.id) else {
            continue;
        };
        // A harness may put words of its own around a question.
        let words_differ =
            !question.text.contains(&other.text) && !other.text.contains(&question.text);
        let golds = benchmark.gold(question).zip(benchmark.gold(other));
        let golds_differ = golds.map(|(own, other)| own != other);
        if words_differ && golds_differ == Some(true) {
            return true;
        }
        shared += 1;
        differing += usize::from(golds_differ.unwrap_or(words_differ));
    }
    2 * differing > shared
}

/// The banks that our runner may have been given, if it went on to ask the subset that its rows
/// name: this one, and what each further cut leaves of it.
fn narrowings(bank: &Bank, predictions: &Predictions) -> Vec<Bank> {
    let cuts = |name: &str| subset::split(name).1.map(|subset| subset.cuts().to_vec());
    let named = predictions.named_bank.as_deref().and_then(cuts);
    let (named, made) = (
        named.unwrap_or_default(),
        cuts(&bank.id.name).unwrap_or_default(),
    );
    let mut banks = Vec::new();
    for cut in named.strip_prefix(&made[..]).unwrap_or_default() {
        match cut.draw(banks.last().unwrap_or(bank)) {
            Ok(part) => banks.push(part),
            Err(_) => return Vec::new(),
        }
    }
    banks
}

/// Whether a name ends as those of published banks do, in `-YYYYMMDD`.
fn is_dated(name: &str) -> bool {
    let date = name.rsplit('-').next().unwrap_or_default();
    date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit())
}

/// By the digest that each of our runner's rows has of its question. None where no row has one.
fn rows_ask_differently(bank: &Bank, predictions: &Predictions) -> Option<bool> {
    let questions: HashMap<_, _> = bank.questions.iter().map(|q| (&q.id, q)).collect();
    let differs = |reply: &Reply| {
        let digest = reply.question_digest.as_ref()?;
        Some(*digest != questions_digest([*questions.get(&reply.id)?]))
    };
    let all: Vec<_> = predictions.replies.iter().filter_map(differs).collect();
    let differing = all.iter().filter(|differs| **differs).count();
    // A published bank is corrected here and there.
    (!all.is_empty()).then_some(10 * differing > all.len())
}

/// By the digest that rows have of their whole bank. None where that cannot be checked, since the
/// bank at hand may be a part of theirs, or a corrected copy.
fn bank_digest_differs(bank: &Bank, predictions: &Predictions, has_its_name: bool) -> Option<bool> {
    let replies = &predictions.replies;
    let digests: HashSet<_> = replies
        .iter()
        .flat_map(|reply| &reply.bank_digest)
        .collect();
    let replied: HashSet<_> = replies.iter().map(|reply| &reply.id).collect();
    let asked = bank.questions.iter();
    let asked: Vec<_> = asked.filter(|asked| replied.contains(&asked.id)).collect();
    let may_be_part = asked.len() == bank.questions.len() && asked.len() < replied.len();
    let is_known_by_name = !bank.origin.is_empty() || subset::of(&bank.id).is_some();
    if digests.is_empty() || may_be_part || has_its_name && is_known_by_name {
        return None;
    }
    let mut known = vec![questions_digest(&bank.questions), questions_digest(asked)];
    let parts = narrowings(bank, predictions);
    known.extend(parts.iter().map(|part| questions_digest(&part.questions)));
    Some(digests.iter().any(|digest| !known.contains(digest)))
}

/// Whether what the files say of their bank rules this one out.
pub(crate) fn is_other_bank(bank: &Bank, predictions: &Predictions) -> bool {
    if let Some(carried) = &predictions.carried_bank {
        return ask_differently(bank, carried);
    }
    let Some(named) = predictions.named_bank.as_deref() else {
        return false;
    };
    let named = bank_name(subset::split(named).0);
    let own = subset::whole(&bank.id).name;
    // A file of questions may have been renamed, so only a published bank's name proves anything.
    let names_differ =
        named != own && is_dated(named) && (!bank.origin.is_empty() || is_dated(&own));
    rows_ask_differently(bank, predictions)
        .or_else(|| bank_digest_differs(bank, predictions, named == own))
        .unwrap_or(names_differ)
}

/// The subset that our own runner says it asked, if the bank has answers and that subset holds every
/// reply. Otherwise the bank as it is.
fn narrowed(bank: Bank, predictions: &Predictions) -> Bank {
    let holds_all = |part: &Bank| {
        let ids: HashSet<_> = part.questions.iter().map(|question| &question.id).collect();
        let mut replies = predictions.replies.iter();
        replies.all(|reply| ids.contains(&reply.id))
    };
    let part = narrowings(&bank, predictions).pop();
    part.filter(|part| part.has_answers() && holds_all(part))
        .unwrap_or(bank)
}

fn refusal(file: &str, right: &str, given: &Bank) -> Error {
    Error::from(AppError::RunOfOtherBank {
        file: file.to_string(),
        right: right.to_string(),
        given: benchmarks::name_of(&given.id),
    })
}

/// The run that these predictions are on this bank.
pub fn run(bank: Bank, predictions: Predictions) -> Result<Run> {
    if is_other_bank(&bank, &predictions) {
        let file = predictions.files.first().map_or("", |file| &file.name);
        let carried = predictions.carried_bank.as_ref().map(|bank| &bank.id.name);
        let right = predictions.named_bank.as_ref().or(carried);
        return Err(refusal(file, right.map_or("", |name| name), &bank));
    }
    Ok(Run::new(narrowed(bank, &predictions), predictions))
}

/// The run of one of our reports, on another copy of its bank.
pub fn moved(run: Run, bank: Bank) -> Result<Run> {
    if run.bank.id.benchmark != bank.id.benchmark || ask_differently(&bank, &run.bank) {
        let right = benchmarks::name_of(&run.bank.id);
        return Err(refusal(&run.name, &right, &bank));
    }
    Ok(Run {
        bank: narrowed(bank, &run.predictions),
        ..run
    })
}
