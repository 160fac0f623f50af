//! What would go wrong if this run were submitted. Needs no gold, so it serves banks whose answers
//! are withheld.

use super::benchmark::Benchmark;
use super::concern::Concern;
use super::matching::{Matched, Slot};
use super::worth::Worth;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use vitalscope_message::{Message, messages};
use vitalscope_model::{Flaw, Format, Provenance, Question, Reply, Run};
use vitalscope_text::figures;

/// How many places a finding lists. Its count is always whole.
const MAX_PLACES: usize = 200;
/// How many lines are listed for one id.
const MAX_LINES: usize = 10;

/// One thing that the checks found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// What kind of thing.
    pub concern: Concern,
    /// Whether it stands in the way of submitting.
    pub blocking: bool,
    /// How many replies or questions it is about.
    pub count: usize,
    /// Where it was found.
    pub places: Vec<Place>,
}

/// A line of one of the run's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// None where the run has only one file.
    pub file: Option<String>,
    /// From 1.
    pub number: usize,
    /// The reply that stands on it, as an index into the run's.
    pub reply: Option<usize>,
}

/// Where a finding applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// One line.
    Line(Line),
    /// By its id.
    Question(String),
    /// Several replies to one question.
    Replies {
        /// The question's id.
        id: String,
        /// Where each stands.
        lines: Vec<Line>,
    },
    /// A reply whose id is not in the bank.
    Foreign {
        /// Where it stands.
        line: Line,
        /// Its id.
        id: String,
    },
    /// A line that could not be read, or with no line a whole file.
    Skipped {
        /// Where it is.
        line: Option<Line>,
        /// What was wrong, in words.
        detail: String,
    },
    /// A reason why the file cannot be uploaded.
    Obstacle(Message),
}

messages! {
    /// How a run differs from what a publisher takes: one plain JSONL file, with an `id` and an
    /// `answer` on each line.
    pub enum Obstacle {
        SeveralFiles = "upload-several-files",
        NotJsonl = "upload-not-jsonl",
        OtherNames = "upload-other-names",
        Repeats = "upload-repeats",
        BadLines = "upload-bad-lines",
    }
}

fn upload_obstacles(run: &Run, matched: &Matched) -> Vec<Obstacle> {
    let files = &run.predictions.files;
    let mut obstacles = Vec::new();
    if files.len() > 1 {
        obstacles.push(Obstacle::SeveralFiles);
    }
    if files.iter().any(|file| file.format != Format::Jsonl) {
        obstacles.push(Obstacle::NotJsonl);
    } else if files
        .iter()
        .any(|file| file.id_field != "id" || file.answer_field != "answer")
    {
        obstacles.push(Obstacle::OtherNames);
    }
    if matched.slots.iter().any(|slot| slot.counted.len() > 1) {
        obstacles.push(Obstacle::Repeats);
    }
    if run
        .predictions
        .problems
        .iter()
        .any(|problem| problem.line > 0)
    {
        obstacles.push(Obstacle::BadLines);
    }
    obstacles
}

/// One thing that is wrong, in one place.
struct Note {
    concern: Concern,
    blocking: bool,
    place: Place,
}

impl Note {
    fn warning(concern: Concern, place: Place) -> Self {
        Self {
            concern,
            blocking: false,
            place,
        }
    }
}

struct Checker<'a> {
    benchmark: &'a dyn Benchmark,
    run: &'a Run,
    matched: &'a Matched,
}

impl Checker<'_> {
    fn reply(&self, index: usize) -> &Reply {
        &self.run.predictions.replies[index]
    }

    fn line_in(&self, file: &str, number: usize) -> Line {
        let has_several_files = self.run.predictions.files.len() > 1;
        Line {
            file: has_several_files.then(|| file.to_owned()),
            number,
            reply: None,
        }
    }

    fn line_of(&self, index: usize) -> Line {
        let reply = self.reply(index);
        let file = self.run.predictions.files.get(reply.file);
        Line {
            reply: Some(index),
            ..self.line_in(file.map_or("", |file| &file.name), reply.line)
        }
    }

    fn is_in_submission(&self, reply: &Reply) -> bool {
        let file = self.run.predictions.files.get(reply.file);
        self.benchmark.about().upload_site.is_some()
            && file.is_some_and(|file| file.format.is_plain())
    }

    fn check_files(&self, notes: &mut Vec<Note>) {
        for problem in &self.run.predictions.problems {
            let line = (problem.line > 0).then(|| self.line_in(&problem.file, problem.line));
            notes.push(Note::warning(
                Concern::BadLines,
                Place::Skipped {
                    line,
                    detail: problem.detail.clone(),
                },
            ));
        }
        let from = Provenance::of(&self.run.bank);
        if self.benchmark.about().takes_uploads(&from) && self.matched.answered() > 0 {
            for obstacle in upload_obstacles(self.run, self.matched) {
                notes.push(Note::warning(
                    Concern::NotUploadable,
                    Place::Obstacle(obstacle.into()),
                ));
            }
        }
    }

    fn check_bank(&self, notes: &mut Vec<Note>) {
        let mut ids = HashSet::new();
        for question in &self.run.bank.questions {
            if !ids.insert(&question.id) {
                notes.push(Note::warning(
                    Concern::RepeatedInBank,
                    Place::Question(question.id.clone()),
                ));
            }
        }
    }

    fn check_matching(&self, notes: &mut Vec<Note>) {
        let matched = self.matched;
        let nothing_matches = matched.answered() == 0 && !matched.rows_refused;
        let concern = if nothing_matches {
            Concern::NothingMatches
        } else {
            Concern::Foreign
        };
        for index in &matched.foreign {
            let id = figures::shortened(&self.reply(*index).id, 60);
            notes.push(Note {
                concern,
                blocking: true,
                place: Place::Foreign {
                    line: self.line_of(*index),
                    id,
                },
            });
        }
        let concern = if matched.rows_refused {
            Concern::RowsRefused
        } else {
            Concern::GoldDiffers
        };
        for index in &matched.gold_differs {
            notes.push(Note {
                concern,
                blocking: matched.rows_refused,
                place: Place::Line(self.line_of(*index)),
            });
        }
        if !matched.rows_refused {
            for index in &matched.by_row {
                notes.push(Note::warning(
                    Concern::ByRow,
                    Place::Line(self.line_of(*index)),
                ));
            }
        }
    }

    /// For a question that has more replies than count.
    fn check_replaced(&self, question: &Question, slot: &Slot) -> Note {
        let all = slot.replaced.iter().chain(&slot.counted);
        let lines = all
            .take(MAX_LINES)
            .map(|index| self.line_of(*index))
            .collect();
        let place = Place::Replies {
            id: question.id.clone(),
            lines,
        };
        let replaced: Vec<_> = slot
            .replaced
            .iter()
            .map(|index| self.reply(*index))
            .collect();
        if replaced
            .iter()
            .any(|reply| Worth::of(self.benchmark, reply) == Worth::Complete)
        {
            return Note {
                concern: Concern::Repeated,
                blocking: true,
                place,
            };
        }
        // To run a failed request again is what is advised. It blocks only a file that would be
        // uploaded.
        let blocking = self.run.predictions.files.len() == 1
            && replaced.iter().any(|reply| self.is_in_submission(reply));
        Note {
            concern: Concern::Retried,
            blocking,
            place,
        }
    }

    /// What is wrong with one reply, and whether that blocks.
    fn reply_concerns(&self, question: &Question, reply: &Reply) -> Vec<(Concern, bool)> {
        let is_submission = self.is_in_submission(reply);
        // Whatever the reason, this would reach the leaderboard as an empty answer.
        let submits_nothing = is_submission && reply.text.is_empty();
        match (Worth::of(self.benchmark, reply), reply.flaw) {
            (Worth::Failed, _) => vec![(Concern::Failed, submits_nothing)],
            (Worth::OutOfSteps, _) => vec![(Concern::OutOfSteps, submits_nothing)],
            (Worth::Unfinished, _) => vec![(Concern::CutOff, false)],
            (Worth::Empty, Some(Flaw::CutOff)) if !submits_nothing => {
                vec![(Concern::CutOff, false)]
            }
            (Worth::Empty, _) => vec![(Concern::Empty, is_submission)],
            (_, Some(Flaw::NotText)) if is_submission => vec![(Concern::NotText, true)],
            _ => {
                let advice = self.benchmark.advise(question, &reply.text);
                advice.into_iter().map(|concern| (concern, false)).collect()
            }
        }
    }

    fn check_question(&self, question: &Question, slot: &Slot) -> Vec<Note> {
        let mut notes = Vec::new();
        if slot.counted.is_empty() {
            notes.push(Note::warning(
                Concern::Missing,
                Place::Question(question.id.clone()),
            ));
        }
        if !slot.replaced.is_empty() {
            notes.push(self.check_replaced(question, slot));
        }
        for index in &slot.counted {
            for (concern, blocking) in self.reply_concerns(question, self.reply(*index)) {
                let line = self.line_of(*index);
                let place = match concern {
                    // These must be run again, which takes their ids.
                    Concern::Failed | Concern::Empty | Concern::CutOff => Place::Replies {
                        id: question.id.clone(),
                        lines: vec![line],
                    },
                    _ => Place::Line(line),
                };
                notes.push(Note {
                    concern,
                    blocking,
                    place,
                });
            }
        }
        notes
    }
}

/// Gathers the notes of each kind into one finding, with the blocking ones first.
fn findings(notes: Vec<Note>) -> Vec<Finding> {
    let mut findings = BTreeMap::new();
    for Note {
        concern,
        blocking,
        place,
    } in notes
    {
        let finding = findings.entry((!blocking, concern)).or_insert(Finding {
            concern,
            blocking,
            count: 0,
            places: Vec::new(),
        });
        finding.count += 1;
        if finding.places.len() < MAX_PLACES {
            finding.places.push(place);
        }
    }
    findings.into_values().collect()
}

/// What would go wrong if the run were submitted.
pub fn check(benchmark: &dyn Benchmark, run: &Run, matched: &Matched) -> Vec<Finding> {
    let checker = Checker {
        benchmark,
        run,
        matched,
    };
    let mut notes = Vec::new();
    checker.check_files(&mut notes);
    checker.check_bank(&mut notes);
    checker.check_matching(&mut notes);
    if matched.answered() > 0 {
        let questions = run.bank.questions.par_iter().zip(&matched.slots);
        notes.par_extend(
            questions.flat_map_iter(|(question, slot)| checker.check_question(question, slot)),
        );
    }
    findings(notes)
}
