//! The words of the questions and their options. A stem states every convention that its answer
//! depends on.

use serde_json::Value;
use vitalscope_dice::Dice;
use vitalscope_model::Span;
use vitalscope_text::{figures, json};
use vitalscope_wearableqa::made::{
    Asks, CHANGE, Category, HALVES_DIFFER, LEAST_RHO, STRONG, Statistic, WEEKLY_CHANGE,
};

/// The signals that are asked about, by names that a reader can match to a prompt's labels.
pub const SIGNALS: [(&str, &str); 16] = [
    ("active_burn", "active calories"),
    ("avg_stress_level", "stress"),
    ("bed_time_std", "bedtime variability"),
    ("calories_bmr", "BMR calories"),
    ("deep_percentage", "deep sleep share"),
    ("exercise_avg_hr", "exercise heart rate"),
    ("exercise_count", "exercise count"),
    ("exercise_hours", "exercise hours"),
    ("exercise_mets", "exercise METs"),
    ("hrv", "HRV"),
    ("rem_percentage", "REM sleep share"),
    ("rhr", "resting heart rate"),
    ("sleep_duration", "sleep duration"),
    ("sleep_efficiency", "sleep efficiency"),
    ("steps", "step count"),
    ("vo2_max", "VO2max"),
];

const BAND: &str =
    "The band is the mean of those days plus or minus 1.5 sample standard deviations.";
const RUN: &str = "A run is one or more consecutive days outside it on one side, and a day without a reading ends a run.";
const WEEKS: &str = "Weeks 1 to 4 are its four blocks of 7 days.";
const SPEARMAN: &str =
    "Use Spearman's correlation over the days on which both signals have a reading.";
const BASELINE: &str = "The baseline is the 28 days before that.";

fn name(key: &str) -> &str {
    SIGNALS
        .iter()
        .find(|(own, _)| *own == key)
        .map_or(key, |(_, name)| name)
}

fn listed(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// Three ways to ask. `{0}` and `{1}` stand for the first two signals, `{all}` for all of them, and
/// `{figure}` for a statistic.
#[rustfmt::skip]
fn questions(category: Category) -> [&'static str; 3] {
    use Category::*;
    match category {
        SignalSummary => [
            "What is the {figure}?",
            "Which option gives this person's {figure}?",
            "What does the {figure} come to?",
        ],
        ExcursionCount => [
            "On how many days was {0} outside its band, in each half of the period?",
            "How do the days with an unusual {0} reading divide between the two halves of the period?",
            "Which option counts the excursions of {0} from its band rightly?",
        ],
        AnomalyEpisodes => [
            "Which option describes the runs of {0} outside its band?",
            "How many episodes of unusual {0} were there, and what was the longest like?",
            "How often did {0} leave its band, and for how long at most?",
        ],
        RecoveryTime => [
            "How did {0} recover from its largest run outside its band?",
            "After its largest disturbance, how long did {0} take to return to its band?",
            "Which option describes the largest multi-day event in {0}, and its recovery?",
        ],
        TrendShape => [
            "What shape do the weekly means of {0} take?",
            "How does {0} move from week to week?",
            "Which option describes the trend of {0}?",
        ],
        SignedCorrelation => [
            "How are {0} and {1} correlated?",
            "Which option describes the relation between {0} and {1}?",
            "In what way, and how steadily, does {0} move with {1}?",
        ],
        StrongestPair => [
            "Which two of {all} are most strongly correlated?",
            "Among {all}, which pair is most closely related?",
            "Which pair drawn from {all} has the largest correlation?",
        ],
        StrongestTriplet => [
            "Which three of {all} are most strongly correlated with each other?",
            "Among {all}, which three signals are most closely related?",
            "Which trio drawn from {all} moves together most?",
        ],
        CrossSignalPrediction => [
            "Going by {0}, in which weeks was the mean of {1} highest and lowest?",
            "What does {0} suggest about the weekly means of {1}?",
            "Judging from {0}, when did {1} have its highest week, and when its lowest?",
        ],
        CohortRelativeRisk => [
            "Where does the mean of {0} stand in the cohort, and against this person's baseline?",
            "How does this person's {0} compare with the cohort, and with their own baseline?",
            "Which option places the mean of {0} rightly among the cohort's percentiles?",
        ],
        FitnessPrediction => [
            "Which picture of fitness do {0} and {1} give?",
            "How have two markers of fitness, {0} and {1}, changed from this person's baseline?",
            "Which option fits this person's {0} and {1}?",
        ],
        SignalConcordance => [
            "How far do {all} agree in their change from the baseline?",
            "Which way has each of {all} moved from this person's baseline?",
            "Which option describes the changes in {all}?",
        ],
        MultimodalPhenotype => [
            "Which phenotype fits this person's {0}, {1} and blood panel?",
            "Which profile do {0}, {1} and the blood markers make together?",
            "Which description fits {0}, {1} and the lab results?",
        ],
    }
}

fn figure(asks: &Asks) -> &'static str {
    match (asks.statistic, asks.signals[0].as_str()) {
        (Some(Statistic::PerThousand), _) => "daily heart rate per step (DHRPS)",
        (Some(Statistic::Median), _) => "median daily step count",
        (_, "steps") => "mean daily step count",
        (_, "sleep_duration") => "mean nightly sleep duration",
        _ => "mean resting heart rate",
    }
}

fn conventions(asks: &Asks) -> String {
    use Category::*;
    match asks.category {
        SignalSummary if asks.statistic == Some(Statistic::PerThousand) => {
            "DHRPS is 1000 times the mean resting heart rate, divided by the mean step count. Round it to the nearest 0.1.".into()
        }
        SignalSummary => format!("Round it to the nearest {}.", asks.precision()),
        ExcursionCount => format!("{BAND} Each half has 14 days."),
        AnomalyEpisodes => format!("{BAND} {RUN}"),
        RecoveryTime => format!(
            "{BAND} {RUN} Of the runs of two days or more, the largest has the greatest sum of distances from the mean. \
             Count the days from its farthest reading to the first later reading inside the band."
        ),
        TrendShape => format!(
            "{WEEKS} A weekly mean rises or falls if it differs from the one before by at least {WEEKLY_CHANGE} \
             sample standard deviations of the period's readings, and otherwise it holds."
        ),
        SignedCorrelation => format!(
            "{SPEARMAN} It is moderate from {LEAST_RHO} in size, and strong from {STRONG}. It is stronger in one \
             half of 14 days if its size there is at least {HALVES_DIFFER} greater than in the other."
        ),
        StrongestPair => format!("{SPEARMAN} Ignore its sign."),
        StrongestTriplet => format!("{SPEARMAN} Rank each trio by the mean size of its three correlations."),
        CrossSignalPrediction => format!(
            "{WEEKS} The readings of {{1}} are withheld there. Suppose that the two signals are related as they were from {}.",
            asks.earlier().map(dates).unwrap_or_default()
        ),
        CohortRelativeRisk | FitnessPrediction => {
            format!("{BASELINE} Compare means with the baseline's, and with the cohort reference.")
        }
        SignalConcordance => format!(
            "{BASELINE} A signal is steady if its mean differs from the baseline's by less than {CHANGE} of the \
             baseline's sample standard deviation."
        ),
        MultimodalPhenotype => "Compare each mean with the cohort's p50. Three markers can be flagged: HbA1c \
             (hgba1c) from 5.7, glucose (glu) from 100, and triglycerides (tg) from 150."
            .into(),
    }
}

fn dates(span: Span) -> String {
    format!("{} to {}", span.first, span.last)
}

pub fn stem(asks: &Asks, window: Span, dice: &mut Dice) -> String {
    let names: Vec<_> = asks.signals.iter().map(|key| name(key)).collect();
    let question = dice.pick(questions(asks.category)).unwrap_or_default();
    format!(
        "{question} The period is {}. {}",
        dates(window),
        conventions(asks)
    )
    .replace("{0}", names[0])
    .replace("{1}", names.get(1).unwrap_or(&""))
    .replace("{all}", &listed(&names))
    .replace("{figure}", figure(asks))
}

fn counted(count: &str, noun: &str) -> String {
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

fn placed(place: &str) -> String {
    match place.split_once(" to ") {
        Some((low, high)) => format!("between {low} and {high}"),
        None => place.into(),
    }
}

/// The option that states this value.
pub fn option(asks: &Asks, value: &Value) -> String {
    use Category::*;
    let parts: Vec<_> = json::list(value).iter().map(json::plain).collect();
    let parts: Vec<_> = parts.iter().map(String::as_str).collect();
    let signal = |nth: usize| name(&asks.signals[nth]);
    match (asks.category, &parts[..]) {
        (ExcursionCount, [first, second]) => {
            format!(
                "{} in the first half, and {} in the second",
                counted(first, "day"),
                counted(second, "day")
            )
        }
        (AnomalyEpisodes, [side, longest, runs]) => {
            format!(
                "{} in all, of which the longest is {longest} days {side} the band",
                counted(runs, "run")
            )
        }
        (RecoveryTime, [side, days]) => {
            format!(
                "it goes {side} the band, and is back inside after {}",
                counted(days, "day")
            )
        }
        (TrendShape, [a, b, c]) => {
            format!("it {a} into week 2, {b} into week 3, and {c} into week 4")
        }
        (SignedCorrelation, [sign, size, halves]) => {
            let halves = match *halves {
                "earlier" => "stronger in the first half",
                "later" => "stronger in the second half",
                _ => "about as strong in both halves",
            };
            format!("{size} and {sign}, and {halves}")
        }
        (StrongestPair | StrongestTriplet, keys) => {
            listed(&Vec::from_iter(keys.iter().map(|key| name(key))))
        }
        (CrossSignalPrediction, [high, low]) => {
            format!("highest in week {high}, and lowest in week {low}")
        }
        (CohortRelativeRisk, [place, way]) => {
            format!("{}, and {way} than the baseline", placed(place))
        }
        (FitnessPrediction, [heart, steps, place]) => format!(
            "{} is {heart} than the baseline and {}, and {} is {steps}",
            signal(0),
            placed(place),
            signal(1)
        ),
        (SignalConcordance, [a, b, c]) => {
            format!("{}: {a}; {}: {b}; {}: {c}", signal(0), signal(1), signal(2))
        }
        (MultimodalPhenotype, [heart, steps, flags]) => {
            let flags = match *flags {
                "none" => "no marker",
                "one" => "one marker",
                _ => "two or three markers",
            };
            format!(
                "{} {heart} p50, {} {steps} p50, and {flags} flagged",
                signal(0),
                signal(1)
            )
        }
        _ => {
            let decimals = usize::from(asks.precision() < 1.0);
            format!(
                "it is {}",
                figures::fixed(value.as_f64().unwrap_or_default(), decimals)
            )
        }
    }
}
