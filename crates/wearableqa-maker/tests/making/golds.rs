//! Every gold option's words, worked out again from the file by plain code.

use super::plain::*;
use super::{BANK, gold_option, questions, raw, text};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_model::working::Outcome;
use vitalscope_wearableqa::working::explain;

fn name(key: &str) -> &str {
    match key {
        "active_burn" => "active calories",
        "avg_stress_level" => "stress",
        "deep_percentage" => "deep sleep share",
        "hrv" => "HRV",
        "rhr" => "resting heart rate",
        "sleep_duration" => "sleep duration",
        "sleep_efficiency" => "sleep efficiency",
        _ => "step count",
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first name whose limit the figure is below, or else the last.
fn class<'a>(figure: f64, limits: &[f64], names: &[&'a str]) -> &'a str {
    names[limits
        .iter()
        .position(|limit| figure < *limit)
        .unwrap_or(limits.len())]
}

struct Case<'a> {
    question: &'a Value,
    keys: Vec<&'a str>,
}

impl Case<'_> {
    fn ending(&self, nth: usize, last: i32) -> Days {
        window(
            &BANK["user_histories"][text(self.question, "user_id")],
            self.keys[nth],
            last,
        )
    }

    fn days(&self, nth: usize) -> Days {
        self.ending(nth, day_number(text(self.question, "end_date")))
    }

    fn change(&self, nth: usize) -> f64 {
        let before = self.ending(nth, day_number(text(self.question, "end_date")) - 28);
        (mean(&self.days(nth)) - mean(&before)) / sd(&before)
    }

    fn way(&self, nth: usize) -> &str {
        class(self.change(nth), &[0.0], &["lower", "higher"])
    }

    fn place<'a>(&self, nth: usize, percentiles: &[&str], names: &[&'a str]) -> &'a str {
        let level = |name: &&str| {
            BANK["cohort_reference"][self.keys[nth]][*name]
                .as_f64()
                .unwrap()
        };
        class(
            mean(&self.days(nth)),
            &Vec::from_iter(percentiles.iter().map(level)),
            names,
        )
    }

    fn summary(&self) -> String {
        let (stem, days) = (text(self.question, "stem"), self.days(0));
        match self.keys[0] {
            _ if stem.contains("DHRPS") => {
                format!("it is {:.1}", 1000.0 * mean(&days) / mean(&self.days(1)))
            }
            "steps" if stem.contains("median") => {
                format!("it is {}00", (median(&days) / 100.0).round())
            }
            "steps" => format!("it is {}00", (mean(&days) / 100.0).round()),
            "rhr" => format!("it is {:.0}", mean(&days)),
            _ => format!("it is {:.1}", mean(&days)),
        }
    }

    fn of_band(&self, category: &str) -> String {
        let days = self.days(0);
        let (sides, runs) = (sides(&days), runs(&days));
        let side = |run: &[usize]| {
            if sides[run[0]] == Some(1) {
                "above"
            } else {
                "below"
            }
        };
        let distance = |day: &usize| (days[*day].unwrap() - mean(&days)).abs();
        match category {
            "excursion_count" => {
                let first = runs.concat().iter().filter(|day| **day < 14).count();
                let [first, second] =
                    [first, runs.concat().len() - first].map(|n| counted(n, "day"));
                format!("{first} in the first half, and {second} in the second")
            }
            "anomaly_episodes" => {
                let longest = best(&runs, |run| run.len() as f64);
                let (all, side) = (counted(runs.len(), "run"), side(longest));
                format!(
                    "{all} in all, of which the longest is {} days {side} the band",
                    longest.len()
                )
            }
            _ => {
                let run = best(runs.iter().filter(|run| run.len() > 1), |run| {
                    run.iter().map(distance).sum()
                });
                let peak = best(run.iter().copied(), distance);
                let back = sides[peak..]
                    .iter()
                    .position(|side| *side == Some(0))
                    .unwrap();
                format!(
                    "it goes {} the band, and is back inside after {}",
                    side(run),
                    counted(back, "day")
                )
            }
        }
    }

    fn correlation(&self) -> String {
        let (a, b) = (self.days(0), self.days(1));
        let (whole, first, second) = (
            rho(&a, &b),
            rho(&a[..14], &b[..14]),
            rho(&a[14..], &b[14..]),
        );
        assert!(whole.abs() >= 0.549 && whole * first > 0.0 && whole * second > 0.0);
        let halves = [
            "stronger in the first half",
            "about as strong in both halves",
            "stronger in the second half",
        ];
        format!(
            "{} and {}, and {}",
            class(whole.abs(), &[0.75], &["moderate", "strong"]),
            class(whole, &[0.0], &["negative", "positive"]),
            class(second.abs() - first.abs(), &[-0.15, 0.15], &halves)
        )
    }

    /// The option whose signals have the highest mean size of ρ.
    fn strongest(&self) -> String {
        let all: Vec<_> = (0..5).map(|nth| self.days(nth)).collect();
        let strength = |option: &&str| {
            let own: Vec<_> = (0..5)
                .filter(|nth| option.contains(name(self.keys[*nth])))
                .collect();
            let pairs = own
                .iter()
                .flat_map(|a| own.iter().filter(move |b| a < *b).map(move |b| (*a, *b)));
            mean(&Vec::from_iter(
                pairs.map(|(a, b)| Some(rho(&all[a], &all[b]).abs())),
            ))
        };
        let options = self.question["options"].as_object().unwrap().values();
        let options: Vec<_> = options.map(|option| option.as_str().unwrap()).collect();
        let winner = best(options.iter().copied(), strength);
        let rivals = options.iter().filter(|option| **option != winner);
        assert!(strength(&winner) - strength(best(rivals, |option| strength(option))) > 0.149);
        winner.into()
    }

    /// From the withheld readings themselves, which the shown ones must foretell.
    fn prediction(&self) -> String {
        let weeks = |days: Days, sign: f64| {
            [sign, -sign].map(|way| best(1..=4, |week| way * mean(&days[7 * week - 7..7 * week])))
        };
        let stem = text(self.question, "stem");
        let earlier = day_number(&stem[stem.len() - 11..]);
        let related = rho(&self.ending(0, earlier), &self.ending(1, earlier));
        let [high, low] = weeks(self.days(1), 1.0);
        assert!(related.abs() > 0.5 && weeks(self.days(0), related.signum()) == [high, low]);
        assert_eq!(self.question["window_dropped_metrics"][0], self.keys[1]);
        format!("highest in week {high}, and lowest in week {low}")
    }

    fn phenotype(&self) -> String {
        let panel = &self.question["context"]["blood_panel"];
        let limits = [("hgba1c", 5.7), ("glu", 100.0), ("tg", 150.0)];
        let flagged = limits
            .iter()
            .filter(|(key, limit)| panel[key].as_f64().unwrap() >= *limit)
            .count();
        let flags = ["no marker", "one marker", "two or three markers"][flagged.min(2)];
        let [heart, steps] = [0, 1].map(|nth| self.place(nth, &["p50"], &["below", "above"]));
        format!("resting heart rate {heart} p50, step count {steps} p50, and {flags} flagged")
    }

    fn answer(&self) -> String {
        match text(self.question, "question_type") {
            "signal_summary" => self.summary(),
            "trend_shape" => {
                let days = self.days(0);
                let weeks: Vec<_> = days.chunks(7).map(|week| mean(week) / sd(&days)).collect();
                let [a, b, c] = [1, 2, 3].map(|week| {
                    class(
                        weeks[week] - weeks[week - 1],
                        &[-0.5, 0.5],
                        &["falls", "holds", "rises"],
                    )
                });
                format!("it {a} into week 2, {b} into week 3, and {c} into week 4")
            }
            "signed_correlation" => self.correlation(),
            "strongest_pair" | "strongest_triplet" => self.strongest(),
            "cross_signal_prediction" => self.prediction(),
            "cohort_relative_risk" => {
                let names = [
                    "below p10",
                    "between p10 and p25",
                    "between p25 and p75",
                    "between p75 and p90",
                    "above p90",
                ];
                let place = self.place(0, &["p10", "p25", "p75", "p90"], &names);
                format!("{place}, and {} than the baseline", self.way(0))
            }
            "fitness_prediction" => {
                let place = self.place(
                    0,
                    &["p25", "p75"],
                    &["below p25", "between p25 and p75", "above p75"],
                );
                let (heart, steps) = (self.way(0), self.way(1));
                format!(
                    "resting heart rate is {heart} than the baseline and {place}, and step count is {steps}"
                )
            }
            "signal_concordance" => {
                let way = |nth| {
                    class(
                        self.change(nth),
                        &[-0.25, 0.25],
                        &["lower", "steady", "higher"],
                    )
                };
                [0, 1, 2]
                    .map(|nth| format!("{}: {}", name(self.keys[nth]), way(nth)))
                    .join("; ")
            }
            "multimodal_phenotype" => self.phenotype(),
            category => self.of_band(category),
        }
    }
}

#[test]
fn every_gold_is_right_and_no_other_option_says_the_same() {
    for question in questions(&BANK) {
        let keys = question["rule"]["signals"].as_array().unwrap().iter();
        let case = Case {
            question,
            keys: keys.map(|key| key.as_str().unwrap()).collect(),
        };
        assert_eq!(case.answer(), gold_option(question), "{question}");
        let options = question["options"].as_object().unwrap().values();
        assert_eq!(BTreeSet::from_iter(options.map(Value::as_str)).len(), 10);
    }
}

#[test]
fn all_thirteen_categories_are_made_in_several_wordings() {
    let mut openings = BTreeMap::<_, BTreeSet<_>>::new();
    for question in questions(&BANK) {
        let opening: Vec<_> = text(question, "stem").split(' ').take(3).collect();
        openings
            .entry(text(question, "question_type"))
            .or_default()
            .insert(opening);
    }
    assert_eq!((questions(&BANK).len(), openings.len()), (3000, 13));
    assert!(openings.values().all(|own| own.len() >= 3), "{openings:?}");
}

#[test]
fn every_working_agrees_and_rules_out_nine_options() {
    let raw = raw(&BANK);
    for (place, question) in raw.questions().iter().enumerate() {
        let entry = raw.entry(place).unwrap();
        let last = entry.shown().unwrap().last;
        let record = entry.context().as_written().record(question.person());
        let window = Some(vitalscope_wearableqa::raw::window_ending(last));
        let working = explain(question, &question.text, window, &record).unwrap();
        assert_eq!(working.outcome, Outcome::Agrees, "{}", question.id);
        let said: String = working
            .steps
            .last()
            .unwrap()
            .sentences
            .iter()
            .map(ToString::to_string)
            .collect();
        let lists = said
            .split("letters=(")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        assert_eq!(lists.flat_map(|list| list.split(", ")).count(), 9);
    }
}
