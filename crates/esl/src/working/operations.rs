//! A recipe's operations in the few broad sorts by which a run's failures are grouped.

use super::recipe::{Calc, Op, Recipe, Stat, Stride, Test};

fn name(op: &Op) -> Option<&'static str> {
    Some(match op {
        Op::Stat(Stat::Count) => "count",
        Op::Stat(Stat::Mean) | Op::Smooth => "mean",
        Op::Stat(Stat::Median) => "median",
        Op::Stat(Stat::Sd | Stat::SampleSd) | Op::Where(Test::Beyond(_) | Test::Within(_)) => {
            "spread"
        }
        Op::Stat(Stat::Min | Stat::Max | Stat::Largest | Stat::Range) => "extreme",
        Op::Stat(Stat::Slope | Stat::FittedSlope) => "slope",
        Op::Runs => "streak",
        Op::Where(Test::Above | Test::AtLeast | Test::Below | Test::AtMost) => "threshold",
        Op::Calc(Calc::Percent | Calc::Change | Calc::Ratio) | Op::Steps(Stride::Percent) => {
            "ratio"
        }
        Op::Calc(Calc::Minus) | Op::Steps(Stride::Difference | Stride::DifferenceAcrossGaps) => {
            "difference"
        }
        Op::Calc(Calc::DaysBetween | Calc::Overlap) | Op::Steps(Stride::Days) => "days",
        Op::Correlate(_) => "correlation",
        Op::Sort(_) => "sorting",
        Op::Labs(_) | Op::Exams => "exams",
        Op::Profile(_) => "profile",
        _ => return None,
    })
}

pub fn of(recipe: &Recipe) -> Vec<&'static str> {
    let mut names: Vec<_> = recipe
        .inputs
        .iter()
        .flat_map(of)
        .chain(name(&recipe.op))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}
