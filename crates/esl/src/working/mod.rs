//! Recomputes a published answer from its person's record, step by step.
//!
//! `kinds` has a recipe for each kind of question, in the language of `recipe`. `slots` finds what a
//! question asks about, and `solver` runs the recipe on those and the record. Only `comparison`
//! sees the published answer.

mod answer;
mod comparison;

mod diagnosis;
mod facts;
mod figures;
mod items;
mod kinds;
mod lists;
mod made_kinds;
mod marks;
mod narration;
mod operations;
mod partial;
mod phrases;
mod recipe;
mod sentences;
mod slips;
mod slots;
mod solver;
#[cfg(test)]
mod tests;

use crate::gold::{AnswerType, Gold};
use crate::unpublished;
use facts::Facts;
pub use items::Lack;
use recipe::{Op, Recipe};
pub use sentences::{Counted, Phrase, Said};

use slots::{Hints, Slots};
use solver::{Attempt, Misreadings, Solver, solve};
use vitalscope_message::{Message, messages};
use vitalscope_model::working::{Diagnosis, Outcome, Working};
use vitalscope_model::{Question, Record};

messages! {
    /// What a working adds about its outcome.
    pub enum Note {
        NeedsModel = "working-needs-model",
        NeedsAffected = "working-needs-affected",
        NeedsGroups = "working-needs-groups",
        NoRecipe = "working-no-recipe",
        UnknownLimit = "working-unknown-limit",
        Alternative { nth: usize, all: usize } = "working-alternative",
        NoAlternative { all: usize } = "working-no-alternative",
        Namesakes = "working-namesakes",
        Sparse { indicator: String, n: usize, days: usize } = "working-sparse",
    }
}

/// What a question's recipe gives, and what it took the question to be about.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    /// Each item of the answer. A number is the only one.
    pub items: Vec<String>,
    /// To how many decimals a number is rounded.
    pub decimals: Option<usize>,
    /// The ids of the events that the question names.
    pub events: Vec<String>,
    /// The keys of the indicators that it names.
    pub indicators: Vec<String>,
}

/// Explains the questions about one person.
pub struct Explainer<'a> {
    facts: Facts<'a>,
}

fn kind_of(question: &Question) -> &str {
    question.facets.get("kind").unwrap_or_default()
}

fn recipe_for(question: &Question, slots: &Slots) -> Result<Recipe, Note> {
    let kind = kind_of(question);

    let recipe = kinds::recipe(kind, slots)
        .or_else(|| made_kinds::recipe(kind).filter(|_| question.is_made()));
    let needs_affected = |op: &Op| matches!(op, Op::Affected | Op::Where(recipe::Test::Affects(_)));
    match recipe {
        Some(recipe)
            if recipe.uses(&needs_affected) && !unpublished::defines_affected(question) =>
        {
            Err(Note::NeedsAffected)
        }
        Some(recipe) => Ok(recipe),
        None if unpublished::needs_hidden_fields(question) => Err(Note::NeedsModel),
        None if unpublished::needs_groups(question) => Err(Note::NeedsGroups),
        None => Err(Note::NoRecipe),
    }
}

/// Whether the question has a recipe, and an answer of a sort that a slip can be matched with.
pub fn can_diagnose(question: &Question) -> bool {
    question.gold.is_some()
        && matches!(
            AnswerType::of(question),
            AnswerType::Number | AnswerType::List
        )
        && has_recipe(question)
}

pub(crate) fn has_recipe(question: &Question) -> bool {
    recipe_for(question, &Slots::default()).is_ok()
}

/// What a question's recipe does, by the names that reports use. Empty if it has none.
pub(crate) fn operations(question: &Question) -> Vec<&'static str> {
    recipe_for(question, &Slots::default()).map_or(Vec::new(), |recipe| operations::of(&recipe))
}

impl<'a> Explainer<'a> {
    /// For the questions about this record.
    pub fn new(record: &'a Record) -> Self {
        Self {
            facts: Facts::new(record),
        }
    }

    /// The keys of the series that its workings so far depend on.
    pub(crate) fn read_keys(&self) -> Vec<&'a str> {
        self.facts.read_keys()
    }

    /// The steps that can be shown where no answer can be reached.
    fn without_answer(&self, question: &Question, slots: &Slots, why: Note) -> Working {
        let (outcome, note, recipes) = match (partial::measure(kind_of(question)), why) {
            (Some(recipe), _) => (Outcome::Measured, Note::UnknownLimit, vec![recipe]),
            (None, Note::NoRecipe) => (Outcome::None, Note::NoRecipe, Vec::new()),
            (None, why) => (Outcome::NeedsUnpublished, why, partial::background(slots)),
        };
        let mut solver = Solver::new(&self.facts, slots, Misreadings::default(), true);
        for recipe in &recipes {
            // A step for which the record has nothing is simply not shown.
            let _ = solver.run(recipe);
        }
        Working {
            outcome,
            steps: solver.into_steps(),
            notes: vec![note.into()],
            ..Working::default()
        }
    }

    /// Every way of working the question, with the likeliest first, and how many rules they follow.
    fn attempts(
        &self,
        question: &Question,
        choices: &[Slots],
    ) -> Result<(Vec<Attempt>, usize), Note> {
        let recipe = recipe_for(question, &choices[0])?;
        let alternatives = recipe.alternatives();
        let mut attempts = Vec::new();
        for recipe in &alternatives {
            for slots in choices {
                attempts.push(Attempt {
                    recipe: (*recipe).clone(),
                    slots: slots.clone(),
                    misreadings: Misreadings::default(),
                });
            }
        }
        Ok((attempts, alternatives.len()))
    }

    fn first_agreeing(&self, attempts: &[Attempt], gold: &Gold) -> Option<usize> {
        attempts.iter().position(|attempt| {
            let (answer, _) = solve(&self.facts, attempt, false);
            answer.is_ok_and(|answer| comparison::agrees(&answer, gold))
        })
    }

    /// The series of a working that lack most of their days, which may be why it differs.
    fn gaps(&self, attempt: &Attempt) -> Vec<Note> {
        let mut notes = Vec::new();
        for (nth, key) in attempt.slots.indicators.iter().enumerate() {
            let is_used = attempt.recipe.uses(&|op| *op == Op::Series(nth));
            let Some(readings) = self.facts.readings(key).ok().filter(|_| is_used) else {
                continue;
            };
            let (n, days) = (
                readings.all.len(),
                readings.span().unwrap_or_default().days() as usize,
            );
            if 2 * n < days {
                notes.push(Note::Sparse {
                    indicator: key.clone(),
                    n,
                    days,
                });
            }
        }
        notes
    }

    /// For a maker. None unless the question can be read in only one way, and the record answers it.
    pub fn solve(&self, question: &Question) -> Option<Solved> {
        let record = self.facts.record;
        let choices = slots::read(&question.text, &Hints::of(&Gold::of(question)), record);
        let [slots] = &choices[..] else { return None };
        let (attempts, _) = self.attempts(question, &choices).ok()?;
        let answer = solve(&self.facts, attempts.first()?, false).0.ok()?;
        Some(Solved {
            items: answer.lines(),
            decimals: answer.number().map(|(_, decimals)| decimals),
            events: slots
                .events
                .iter()
                .map(|at| record.events[*at].id.clone())
                .collect(),
            indicators: slots.indicators.clone(),
        })
    }

    /// None where the answer is withheld: nothing is worked out for such a question.
    pub fn explain(&self, question: &Question) -> Option<Working> {
        question.gold.as_ref()?;
        let gold = Gold::of(question);
        let choices = slots::read(&question.text, &Hints::of(&gold), self.facts.record);
        let (attempts, rules) = match self.attempts(question, &choices) {
            Ok(found) => found,
            Err(why) => return Some(self.without_answer(question, &choices[0], why)),
        };
        let chosen = match attempts.len() {
            1 => 0,
            _ => self.first_agreeing(&attempts, &gold).unwrap_or(0),
        };
        let (answer, steps) = solve(&self.facts, &attempts[chosen], true);
        let mut working = Working {
            steps,
            ..Working::default()
        };
        comparison::confirm(&mut working.steps, &gold);
        // What is wrong with the files may be why a working fails.
        let faults = &self.facts.record.notices;
        let answer = match answer {
            Ok(answer) => answer,
            Err(lack) => {
                working.outcome = if lack == Lack::Slot {
                    Outcome::None
                } else {
                    Outcome::LacksData
                };
                working.notes.push(lack.into());
                working.notes.extend_from_slice(faults);
                return Some(working);
            }
        };
        let agrees = comparison::agrees(&answer, &gold);
        working.outcome = if agrees {
            Outcome::Agrees
        } else {
            Outcome::Differs
        };
        working.answer = Some(answer.to_string());
        working.published = Some(comparison::published(&gold));
        match (rules, agrees) {
            (1, _) => {}
            (all, true) => working.notes.push(
                Note::Alternative {
                    nth: chosen / choices.len() + 1,
                    all,
                }
                .into(),
            ),
            (all, false) => working.notes.push(Note::NoAlternative { all }.into()),
        }
        if !agrees {
            working.notes.extend_from_slice(faults);
            working
                .notes
                .extend(self.gaps(&attempts[chosen]).into_iter().map(Message::from));
        }
        if choices.len() > 1 {
            working.notes.push(Note::Namesakes.into());
        }
        Some(working)
    }

    /// Only a question whose working agrees with its published answer gets a diagnosis.
    pub fn diagnose(&self, question: &Question, reply: &str) -> Option<Diagnosis> {
        question.gold.as_ref()?;
        let gold = Gold::of(question);
        let choices = slots::read(&question.text, &Hints::of(&gold), self.facts.record);
        let (attempts, _) = self.attempts(question, &choices).ok()?;
        let right = &attempts[self.first_agreeing(&attempts, &gold)?];
        diagnosis::diagnose(&self.facts, right, &question.text, gold.answer_type, reply)
    }
}
