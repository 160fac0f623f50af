//! A bank of fresh questions, from a cohort to its file.

use crate::candidates::{Candidate, Discovery, Funnel};
use crate::cohort::Person;
use crate::error::MakeError;
use crate::kinds::{KINDS, kind_of};
use crate::options::{self, OPTIONS};
use crate::survey::{Findings, Survey};
use crate::{balance, file, wording};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vitalscope_dice::Dice;
use vitalscope_message::Result;
use vitalscope_source::sha256;
use vitalscope_text::json;
use vitalscope_wearableqa::ABOUT;
use vitalscope_wearableqa::made::{Category, Rule, fresh_prefix};
use vitalscope_wearableqa::raw::{Raw, WINDOW_DAYS};

/// How many questions a seed's bank has, if its cohort gives so many.
pub const QUESTIONS: usize = 4000;
/// Reading, the survey, and the discovery.
const STAGES: u32 = 3;
/// Progress is told after so many people.
const PEOPLE_AT_ONCE: usize = 16;

/// Which bank to make.
pub struct Request<'a> {
    /// The people.
    pub cohort: &'a Raw,
    /// The name of their file, for messages.
    pub file: &'a str,
    /// It decides every byte.
    pub seed: u64,
    /// The most questions to make.
    pub questions: usize,
    /// What opens each id, in place of the seed and the maker's number.
    pub prefix: Option<&'a str>,
}

/// A made bank.
pub struct Made {
    /// In the shape of the authors' raw file.
    pub file: Vec<u8>,
    /// How many questions it has.
    pub questions: usize,
    /// What became of each category's candidates. Twins have none.
    pub funnels: BTreeMap<Category, Funnel>,
    /// Why it has no correlation questions, if it has none.
    pub shortfall: Option<MakeError>,
}

/// Does a stage's work for each person, on all cores.
fn stage<'a, T: Sync, U: Send>(
    nth: u32,
    people: &'a [T],
    work: impl Fn(&'a T) -> U + Sync + Send,
    on_progress: &dyn Fn(f64),
) -> Vec<U> {
    let mut done = Vec::new();
    for some in people.chunks(PEOPLE_AT_ONCE) {
        on_progress((f64::from(nth) + done.len() as f64 / people.len() as f64) / f64::from(STAGES));
        done.par_extend(some.par_iter().map(&work));
    }
    done
}

/// For each name, the numbers below ten in a fresh order each time round.
struct Decks(Dice, BTreeMap<&'static str, Vec<usize>>);

impl Decks {
    fn deal(&mut self, name: &'static str) -> usize {
        let deck = self.1.entry(name).or_default();
        if deck.is_empty() {
            *deck = self.0.shuffled(0..OPTIONS);
        }
        deck.pop().unwrap_or(0)
    }
}

/// An entry of the raw file, without its id. None unless exactly one of its ten options holds.
fn entry(candidate: &Candidate, decks: &mut Decks, dice: &mut Dice) -> Option<Value> {
    let Candidate {
        person,
        window,
        asks,
        answer,
        gates,
    } = candidate;
    let rank = if answer.is_number() {
        decks.deal("ranks")
    } else {
        0
    };
    let values = options::values(candidate, rank, dice)?;
    let mut values = dice.shuffled(values);
    let holding: Vec<_> = (0..values.len())
        .filter(|nth| values[*nth] == *answer)
        .collect();
    let ([right], OPTIONS) = (&holding[..], values.len()) else {
        return None;
    };
    let [group, signal, grounding] = kind_of(asks.category).axes;
    let gold = decks.deal(group);
    values.swap(*right, gold);

    let values: BTreeMap<_, _> = ABOUT.letters.iter().copied().zip(values).collect();
    let option = |(letter, value): (&char, _)| (letter.to_string(), wording::option(asks, value));
    let is_prediction = asks.category == Category::CrossSignalPrediction;
    Some(json!({
        "id": null,
        "user_id": person.id,
        "stem": wording::stem(asks, *window, dice),
        "options": Value::from_iter(values.iter().map(option)),
        "gt_letter": ABOUT.letters[gold],
        "question_type": asks.category,
        "reasoning_group": group,
        "signal": signal,
        "grounding": grounding,
        "context": if person.context.is_object() { person.context.clone() } else { json!({}) },
        "end_date": window.last.to_string(),
        "window_size": WINDOW_DAYS,
        "full_dropped_metrics": [],
        "window_dropped_metrics": if is_prediction { &asks.signals[1..] } else { &[] },
        "no_cohort": false,
        "rule": Rule { asks: asks.clone(), values, gates: *gates },
    }))
}

fn give_ids(entries: &mut [Value], request: &Request) {
    let digest = sha256(json!(entries).to_string().as_bytes());
    let own = fresh_prefix(request.seed, &digest[..6]);
    let mut counts = BTreeMap::<_, u32>::new();
    for entry in entries {
        let [person, end] = ["user_id", "end_date"].map(|key| json::string(&entry[key]));
        let name = format!("{}_{person}_{end}", request.prefix.unwrap_or(&own));
        let count = counts.entry(name.clone()).or_default();
        *count += 1;
        entry["id"] = json!(format!("{name}_{count}"));
    }
}

/// Makes fresh questions. `on_progress` is given the share that is done.
pub fn fresh(request: &Request, on_progress: &dyn Fn(f64)) -> Result<Made> {
    let Request {
        cohort: raw, seed, ..
    } = *request;
    let ids: Vec<_> = raw.histories().map(|(id, _)| id).collect();
    let people = stage(0, &ids, |id| Person::read(raw, id, seed), on_progress);
    let people: Result<Vec<_>, _> = people.into_iter().collect();
    let mut people = people.map_err(|damage| damage.in_file(request.file))?;
    if let Some((person, misread)) = raw.misread() {
        return Err(MakeError::Misread {
            file: request.file.into(),
            person: person.into(),
            row: misread.row,
            key: misread.key.clone(),
            text: misread.text.clone(),
        }
        .into());
    }
    people.retain(|person| !person.windows.is_empty());

    let findings = stage(
        1,
        &people,
        |person| Findings::of(person, &people, seed),
        on_progress,
    );
    let survey = Survey::new(&findings);
    let surveyed: Vec<_> = people.iter().zip(&findings).collect();
    let found = stage(
        2,
        &surveyed,
        |(person, own)| Discovery::of(person, own, &survey, seed),
        on_progress,
    );

    let mut funnels: BTreeMap<_, _> = KINDS
        .iter()
        .map(|kind| (kind.category, Funnel::default()))
        .collect();
    for (category, funnel) in found.iter().flat_map(|own| &own.funnels) {
        funnels.entry(*category).or_default().add(*funnel);
    }
    let candidates = found.into_iter().flat_map(|own| own.candidates);
    let mut chosen = balance::choose(candidates, request.questions, seed);
    chosen.sort_by_key(|candidate| (&candidate.person.id, candidate.window.last));

    let mut decks = Decks(Dice::new(seed, "decks"), BTreeMap::new());
    let (mut dice, mut entries) = (Dice::new(seed, "wording"), Vec::new());
    for candidate in &chosen {
        if let Some(entry) = entry(candidate, &mut decks, &mut dice) {
            funnels.entry(candidate.asks.category).or_default().kept += 1;
            entries.push(entry);
        }
    }
    if entries.is_empty() {
        return Err(MakeError::NoWindows.into());
    }
    give_ids(&mut entries, request);
    let what = format!("fresh questions from the seed {seed}");
    let file = file::write(raw, &what, raw.histories().collect(), &entries)?;
    on_progress(1.0);
    Ok(Made {
        file,
        questions: entries.len(),
        funnels,
        shortfall: survey.shortfall(&people),
    })
}
