//! Where each category stands in the benchmark's taxonomy.

use vitalscope_wearableqa::made::Category::{self, *};

pub struct Kind {
    pub category: Category,
    /// Its reasoning group, signal and grounding.
    pub axes: [&'static str; 3],
    /// How many the benchmark has, which sets its share of a made bank.
    pub published: u32,
}

const fn kind(category: Category, axes: [&'static str; 3], published: u32) -> Kind {
    Kind {
        category,
        axes,
        published,
    }
}

const SINGLE_DATA: [&str; 3] = ["data", "single", "population"];
const CROSS_DATA: [&str; 3] = ["data", "cross", "population"];
const LITERATURE: [&str; 3] = ["health", "cross", "literature"];

/// In the order of [`Category`].
pub static KINDS: [Kind; 13] = [
    kind(SignalSummary, SINGLE_DATA, 80),
    kind(ExcursionCount, SINGLE_DATA, 600),
    kind(AnomalyEpisodes, SINGLE_DATA, 212),
    kind(RecoveryTime, SINGLE_DATA, 447),
    kind(TrendShape, SINGLE_DATA, 235),
    kind(SignedCorrelation, CROSS_DATA, 774),
    kind(StrongestPair, CROSS_DATA, 270),
    kind(StrongestTriplet, CROSS_DATA, 106),
    kind(
        CrossSignalPrediction,
        ["health", "cross", "population"],
        322,
    ),
    kind(CohortRelativeRisk, ["health", "single", "population"], 108),
    kind(FitnessPrediction, LITERATURE, 115),
    kind(SignalConcordance, LITERATURE, 98),
    kind(MultimodalPhenotype, LITERATURE, 75),
];

pub fn kind_of(category: Category) -> &'static Kind {
    &KINDS[category as usize]
}
