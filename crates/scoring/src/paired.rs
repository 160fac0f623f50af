//! Two runs' scores on the same questions, from which every difference between runs is worked out.

use crate::item::{Graded, Item};
use crate::power::Noise;
use crate::statistics::Figure;
use foldhash::HashMap;
use vitalscope_model::{Question, Run};

/// For each id that both runs' banks have, in the first one's order: each run's question and item.
pub(crate) fn shared_items<'a>(
    (first, first_graded): (&'a Run, &'a Graded),
    (second, second_graded): (&'a Run, &'a Graded),
) -> Vec<[(&'a Question, &'a Item); 2]> {
    let others = second.bank.questions.iter().zip(&second_graded.items);
    let others: HashMap<_, _> = others.map(|other| (&other.0.id, other)).collect();
    let own = first.bank.questions.iter().zip(&first_graded.items);
    own.filter_map(|own| Some([own, *others.get(&own.0.id)?]))
        .collect()
}

/// Questions, each with the first run's score and the second's.
#[derive(Default)]
pub struct Paired<'a>(pub Vec<(&'a Question, f64, f64)>);

impl Paired<'_> {
    fn by_person(&self) -> Vec<(&str, f64)> {
        let pairs = self.0.iter();
        pairs
            .map(|(question, a, b)| (question.person(), a - b))
            .collect()
    }

    /// The first less the second, with an interval over people that allows for so many comparisons.
    pub fn difference(&self, comparisons: usize) -> Figure {
        Figure::of_differences(&self.by_person(), comparisons)
    }

    /// The same with an interval over questions, for where there are too few people.
    pub(crate) fn difference_by_question(&self) -> Figure {
        let pooled: Vec<_> = self.0.iter().map(|(_, a, b)| ("", a - b)).collect();
        Figure::of_differences(&pooled, 1)
    }

    pub fn noise(&self) -> Option<Noise> {
        Noise::of_differences(&self.by_person())
    }
}
