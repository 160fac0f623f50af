//! Which of several files are one run. Files that answer the same questions are separate runs, and
//! shards or retries are one. Anything between the two is left for the user to say.

use crate::intake::{Part, Setup};
use crate::tools;
use std::collections::{BTreeSet, HashSet};
use vitalscope_model::{Format, Reply};

/// Two files ask the same questions if they share this much of the larger one's.
const SAME_QUESTIONS: f64 = 0.9;
/// More files than this are not compared pair by pair, which would take too long.
const MAX_FILES_COMPARED: usize = 300;

/// In order of which decides, where two groups of files have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    Together,
    Unclear,
    Apart,
}

/// A question's id or else its row, and which repeat of it.
type Key<'a> = (&'a str, Option<usize>, u32);

/// What a file is compared by.
struct Outline<'a> {
    part: &'a Part,
    models: BTreeSet<&'a str>,
    /// None for a file that has only row numbers.
    benchmark: Option<&'static str>,
    asked: HashSet<Key<'a>>,
    /// Those that need no retry.
    answered: HashSet<Key<'a>>,
}

fn key<'a>(reply: &'a Reply, format: Format, has_ids: bool) -> Key<'a> {
    // What evalscope's replies have as their epoch is their place in the file.
    let (row, epoch) = match format {
        Format::Evalscope => (reply.epoch.map(|index| index as usize), None),
        _ => (reply.row, reply.epoch),
    };
    match row.filter(|_| !has_ids) {
        Some(row) => ("", Some(row), epoch.unwrap_or(1)),
        None => (&reply.id, None, epoch.unwrap_or(1)),
    }
}

impl<'a> Outline<'a> {
    fn new(part: &'a Part, setup: Setup) -> Self {
        let replies = || part.replies.iter();
        let benchmark = replies().find_map(|reply| (setup.benchmark_of)(&reply.id));
        let key = |reply| key(reply, part.note.format, benchmark.is_some());
        let models = replies().filter_map(|reply| Some(reply.trace.as_ref()?.model.as_str()));
        Self {
            part,
            models: models.filter(|model| !model.is_empty()).collect(),
            benchmark,
            asked: replies().map(key).collect(),
            answered: replies()
                .filter(|reply| !(setup.needs_retry)(reply))
                .map(key)
                .collect(),
        }
    }

    fn folder(&self) -> &'a str {
        self.part
            .note
            .name
            .rsplit_once('/')
            .map_or("", |(folder, _)| folder)
    }

    /// Without the filters of `--only`, by which one run is cut into shards.
    fn bank(&self) -> Option<&'a str> {
        self.part.named_bank.as_ref()?.split("~only-").next()
    }

    fn relation(&self, other: &Self) -> Relation {
        let both_name_models = !self.models.is_empty() && !other.models.is_empty();
        let banks = self.bank().zip(other.bank());
        if both_name_models && self.models.is_disjoint(&other.models)
            || banks.is_some_and(|(a, b)| a != b)
        {
            return Relation::Apart;
        }
        if tools::belong_together(&self.part.note, &other.part.note) {
            return Relation::Together;
        }
        match (self.benchmark, other.benchmark) {
            (Some(a), Some(b)) if a != b => return Relation::Apart,
            (Some(_), None) | (None, Some(_)) => return Relation::Unclear,
            _ => {}
        }
        if self.answered.is_disjoint(&other.answered) {
            return Relation::Together;
        }
        let shared = self.asked.intersection(&other.asked).count() as f64;
        if shared >= SAME_QUESTIONS * self.asked.len().max(other.asked.len()) as f64 {
            Relation::Apart
        } else {
            Relation::Unclear
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Grouping {
    /// For each file, its run's number, from 0.
    pub runs: Vec<usize>,
    /// If not, `runs` is only a proposal.
    pub is_clear: bool,
}

/// How each file stands to each other.
struct Relations(Vec<Vec<Relation>>);

impl Relations {
    fn between(&self, a: &[usize], b: &[usize]) -> Relation {
        let pairs = a.iter().flat_map(|a| b.iter().map(|b| self.0[*a][*b]));
        pairs.max().unwrap_or(Relation::Together)
    }

    fn are_together(&self, a: &[usize], b: &[usize]) -> bool {
        self.between(a, b) == Relation::Together
    }
}

/// The files of each folder as one group if they fit together, and otherwise each by itself.
fn by_folder(outlines: &[Outline], relations: &Relations) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    for folder in BTreeSet::from_iter(outlines.iter().map(Outline::folder)) {
        let files = (0..outlines.len()).filter(|file| outlines[*file].folder() == folder);
        let files: Vec<_> = files.collect();
        if relations.are_together(&files, &files) {
            groups.push(files);
        } else {
            groups.extend(files.into_iter().map(|file| vec![file]));
        }
    }
    groups.sort();
    groups
}

/// So many files are one run if no question is answered twice, and otherwise the user must say.
fn group_many(outlines: &[Outline]) -> Grouping {
    let mut seen = HashSet::new();
    let mut answered = outlines.iter().flat_map(|outline| &outline.answered);
    Grouping {
        runs: vec![0; outlines.len()],
        is_clear: answered.all(|key| seen.insert(key)),
    }
}

pub fn group(parts: &[Part], setup: Setup) -> Grouping {
    if parts.len() == 1 {
        return Grouping {
            runs: vec![0],
            is_clear: true,
        };
    }
    let outlines: Vec<_> = parts.iter().map(|part| Outline::new(part, setup)).collect();
    if parts.len() > MAX_FILES_COMPARED {
        return group_many(&outlines);
    }
    let mut relations = Relations(vec![vec![Relation::Together; parts.len()]; parts.len()]);
    for (a, outline) in outlines.iter().enumerate() {
        for (b, earlier) in outlines[..a].iter().enumerate() {
            let relation = outline.relation(earlier);
            (relations.0[a][b], relations.0[b][a]) = (relation, relation);
        }
    }

    let groups = by_folder(&outlines, &relations);
    let mut members: Vec<Vec<usize>> = Vec::new();
    let mut runs = vec![0; parts.len()];
    for group in &groups {
        let fitting = members
            .iter()
            .position(|run| relations.are_together(run, group));
        let run = fitting.unwrap_or(members.len());
        members.resize(members.len().max(run + 1), Vec::new());
        members[run].extend(group);
        for file in group {
            runs[*file] = run;
        }
    }
    // A group that could as well have joined another run has only been guessed into its own.
    let is_settled = |a: &Vec<usize>, b: &Vec<usize>| {
        runs[a[0]] == runs[b[0]] || relations.between(a, b) == Relation::Apart
    };
    let is_clear = groups
        .iter()
        .all(|a| groups.iter().all(|b| is_settled(a, b)));
    Grouping { runs, is_clear }
}
