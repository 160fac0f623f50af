//! Recomputes each kind of answer from the files, as its question words it, with no recipe.

use crate::plain::{Event, Person, Series, cut, day, mean, sd};
use crate::{KINDS, lines, list, text};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_esl::made::MadeId;
use vitalscope_esl_maker::Life;
use vitalscope_model::Day;

fn date(day: i32) -> Value {
    json!([Day(day).to_string()])
}

/// The key that has the highest value.
fn top<K>(pairs: impl IntoIterator<Item = (K, f64)>) -> K {
    pairs
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap()
        .0
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

fn lowest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MAX, f64::min)
}

pub fn percent(from: f64, to: f64) -> f64 {
    (to - from) / from * 100.0
}

fn days_where(series: &Series, holds: impl Fn(f64) -> bool) -> BTreeSet<i32> {
    series
        .iter()
        .filter(|(_, value)| holds(**value))
        .map(|(day, _)| *day)
        .collect()
}

fn longest_run(days: &BTreeSet<i32>) -> usize {
    let run_from = |first: &i32| (*first..).take_while(|day| days.contains(day)).count();
    days.iter().map(run_from).max().unwrap()
}

fn beyond(series: &Series, sds: f64) -> BTreeSet<i32> {
    let all = Vec::from_iter(series.values().copied());
    let (middle, reach) = (mean(&all), sds * sd(&all));
    days_where(series, |value| (value - middle).abs() > reach)
}

fn grouped(series: &Series, key: impl Fn(i32) -> String) -> BTreeMap<String, Vec<f64>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (day, value) in series {
        groups.entry(key(*day)).or_default().push(*value);
    }
    groups
}

fn iso_week(day: i32) -> String {
    let (year, week, _) = time::Date::from_julian_day(day + 2_440_588)
        .unwrap()
        .to_iso_week_date();
    format!("{year}-W{week:02}")
}

pub fn shift(series: &Series, event: &Event) -> f64 {
    mean(&cut(series, event.days())) - mean(&cut(series, event.week_before()))
}

fn affected<'a>(person: &'a Person, event: &Event) -> BTreeSet<&'a String> {
    let has_moved = |name: &&String| {
        let pooled = |days: std::ops::RangeInclusive<i32>| {
            let both = [&person.devices, &person.labs]
                .into_iter()
                .filter_map(|all| all.get(*name));
            mean(&Vec::from_iter(
                both.flat_map(|series| cut(series, days.clone())),
            ))
        };
        let change = percent(pooled(event.week_before()), pooled(event.days()));
        change.is_finite() && change.abs() >= 10.0
    };
    person
        .devices
        .keys()
        .chain(person.labs.keys())
        .filter(has_moved)
        .collect()
}

fn events_on(person: &Person, day: i32) -> Value {
    let events = person
        .events
        .iter()
        .filter(|event| event.days().contains(&day));
    events
        .map(|event| format!("{} ({})", event.name, Day(event.first)))
        .collect()
}

fn abnormal(exam: &Value) -> Vec<&String> {
    let results = exam["indicators"].as_object().unwrap().iter();
    results
        .filter(|(_, result)| result["status"] == "abnormal")
        .map(|(name, _)| name)
        .collect()
}

fn forecast_error(series: &Series) -> f64 {
    let all = Vec::from_iter(series.iter().map(|(day, value)| (f64::from(*day), *value)));
    let (known, rest) = all.split_at(all.len() * 2 / 3);
    let (from, to) = (known[0], known[known.len() - 1]);
    let line = |day: f64| from.1 + (to.1 - from.1) * (day - from.0) / (to.0 - from.0);
    mean(&Vec::from_iter(
        rest.iter().map(|(day, value)| (value - line(*day)).abs()),
    ))
}

fn recompute(person: &Person, slots: &Value) -> Value {
    let name = || text(&slots["indicator_name"]);
    let (x, y) = (
        || &person.devices[name()],
        || &person.devices[text(&slots["ind_b"])],
    );
    let all = || Vec::from_iter(x().values().copied());
    let (on, limit) = (
        || day(&slots["date"]),
        || slots["threshold"].as_f64().unwrap(),
    );
    let span =
        |name: &str| day(&slots[format!("{name}_start")])..=day(&slots[format!("{name}_end")]);
    let (window, later) = (
        || cut(x(), span("window")),
        || cut(x(), span("later_window")),
    );
    let event = || person.event(&slots["event_id"]);
    let events = || Vec::from_iter(list(&slots["candidates"]).iter().map(|id| person.event(id)));
    let (during, before) = (
        || cut(x(), event().days()),
        || mean(&cut(x(), event().week_before())),
    );
    let steps = || {
        x().iter()
            .filter_map(|(day, value)| Some((*day, value - x().get(&(day - 1))?)))
    };
    let by_effect = || {
        let mut events = events();
        events.sort_by(|a, b| shift(x(), b).abs().total_cmp(&shift(x(), a).abs()));
        Vec::from_iter(events.iter().map(|event| &event.id))
    };
    match text(&slots["data_type"]) {
        "device_value_on_date" => json!(x()[&on()]),
        "exam_value_on_date" => json!(person.labs[name()][&on()]),
        "cross_source_deviation" => json!((person.labs[name()][&on()] - x()[&on()]).abs()),
        "event_duration_days" => json!(event().days().count()),
        "event_start_date" => date(event().first),
        "event_end_date" => date(event().last),
        "event_interruption_date" => date(event().stop.unwrap()),
        "event_interrupted_boolean" => json!(event().stop.is_some().to_string()),
        "profile_condition_check" => {
            let mut conditions =
                list(&person.profile["health_profile"]["chronic_conditions"]).iter();
            json!(
                conditions
                    .any(|own| own["diagnosis"] == slots["condition_queried"])
                    .to_string()
            )
        }
        "event_overlap_days" => json!(
            events()[0]
                .days()
                .filter(|day| events()[1].days().contains(day))
                .count()
        ),
        "gap_days_between_events" => json!(events()[1].first - events()[0].last - 1),
        "year_health_event_count" => {
            let window = span("window");
            let illnesses = person
                .events
                .iter()
                .filter(|event| event.event_type == "health_event");
            json!(
                illnesses
                    .filter(|event| event.days().any(|day| window.contains(&day)))
                    .count()
            )
        }
        "indicator_mean_in_window" => json!(mean(&window())),
        "peak_date_recent_window" => date(top(x()
            .range(span("window"))
            .map(|(day, value)| (*day, *value)))),
        "device_extreme_low_date" => date(top(x().iter().map(|(day, value)| (*day, -value)))),
        "device_drop_date" => date(top(steps().map(|(day, step)| (day, -step)))),
        "device_spike_date" => date(top(steps())),
        "delta_two_windows_mean" => json!(mean(&later()) - mean(&window())),
        "indicator_change_percentage" => json!(percent(mean(&window()), mean(&later()))),
        "indicator_volatility_cv" => json!(sd(&window()) / mean(&window()) * 100.0),
        "indicator_streak_above_mean" => {
            let middle = mean(&all());
            json!(longest_run(&days_where(x(), |value| value > middle)))
        }
        "weekly_peak_aggregation" => json!([top(grouped(x(), iso_week)
            .into_iter()
            .map(|(week, own)| (week, mean(&own))))]),
        "indicator_month_with_highest_variability" => {
            let months = grouped(x(), |day| Day(day).to_string()[..7].into()).into_iter();
            json!([top(months
                .filter(|(_, own)| own.len() >= 5)
                .map(|(month, own)| (month, sd(&own))))])
        }
        "indicator_forecast_error" => json!(forecast_error(x())),
        "event_window_peak_value" => json!(highest(&during())),
        "event_window_min_value" => json!(lowest(&during())),
        "event_window_mean" => json!(mean(&during())),
        "event_window_range" => json!(highest(&during()) - lowest(&during())),
        "event_window_stddev_value" => json!(sd(&during())),
        "event_window_median_value" => {
            let mut values = during();
            values.sort_by(f64::total_cmp);
            json!(mean(&[
                values[(values.len() - 1) / 2],
                values[values.len() / 2]
            ]))
        }
        "delta_pre_vs_event_mean" => json!(mean(&during()) - before()),
        "event_window_count_above_pre_mean" => {
            json!(during().iter().filter(|value| **value > before()).count())
        }
        "indicator_baseline_deviation_during_event" => json!(percent(before(), mean(&during()))),
        "indicator_recovery_timeline" => json!(percent(
            mean(&during()),
            mean(&cut(x(), event().last + 1..=event().last + 30))
        )),
        "event_indicator_comparison" => json!([top(events()
            .iter()
            .map(|event| (&event.name, mean(&cut(x(), event.days())))))]),

        "multi_indicator_conditional_mean" => {
            let mean_when = |is_above: bool| {
                let days = days_where(x(), |value| (value > limit()) == is_above);
                mean(&Vec::from_iter(
                    days.iter().filter_map(|day| y().get(day).copied()),
                ))
            };
            json!(mean_when(true) - mean_when(false))
        }
        "threshold_crossing_count" => json!(days_where(x(), |value| value > limit()).len()),
        "consecutive_threshold_days" => {
            json!(longest_run(&days_where(x(), |value| value > limit())))
        }
        "first_abnormal_exam_date" => {
            let has_it = |exam: &&Value| abnormal(exam).iter().any(|own| *own == name());
            json!([list(&person.exams).iter().find(has_it).unwrap()["exam_date"]])
        }
        "exam_abnormal_count_volatility" => json!(sd(&Vec::from_iter(
            list(&person.exams)
                .iter()
                .map(|exam| abnormal(exam).len() as f64)
        ))),
        "device_outlier_count_2sigma" => json!(beyond(x(), 2.0).len()),
        "device_anomaly_free_longest_period" => json!(longest_run(
            &(&days_where(x(), |_| true) - &beyond(x(), 1.5))
        )),
        "device_two_indicator_anomaly_cooccurrence" => {
            json!((&beyond(x(), 2.0) & &beyond(y(), 2.0)).len())
        }
        "device_cascade_anomaly_detection" => {
            let (own, other) = (beyond(x(), 2.0), beyond(y(), 2.0));
            let followed = own
                .iter()
                .filter(|day| other.range(*day + 1..=*day + 7).next().is_some());
            json!(followed.count() as f64 / own.len() as f64 * 100.0)
        }
        "events_active_on_date" => events_on(person, on()),
        "indicator_event_count" => json!(
            person
                .events
                .iter()
                .filter(|event| affected(person, event).iter().any(|own| *own == name()))
                .count()
        ),
        "event_affected_indicator_direction" => json!((shift(x(), event()) > 0.0).to_string()),
        "counterfactual_indicator_prediction" => {
            json!((x()[&on()] - shift(x(), event()) > limit()).to_string())
        }
        "event_attribution_top_event_on_date" | "dominant_event_for_indicator" => {
            json!(by_effect()[..1])
        }
        "event_attribution_ranking_on_date" => json!(by_effect()[..2]),
        kind => panic!("{kind} has no plain code"),
    }
}

/// Half a unit of the last decimal that a question asks for.
fn rounding(question: &str) -> f64 {
    if question.contains("2 decimal") || question.contains("2 位小数") {
        0.005_001
    } else {
        0.000_050_1
    }
}

#[test]
fn every_answer_follows_from_the_files_by_plain_code() {
    let people = [
        MadeId::new(7, 1),
        MadeId::new(8, 2),
        MadeId {
            is_chinese: true,
            ..MadeId::new(9, 3)
        },
        MadeId {
            years: 1,
            ..MadeId::new(10, 4)
        },
    ];
    let check = |id| {
        let life = Life::new(id);
        let (person, mut kinds) = (Person::of(&life), Vec::new());
        for line in lines(&life, false) {
            let (slots, gold) = (
                &line["eval"]["source_data"],
                &line["eval"]["expected_value"],
            );
            let ours = recompute(&person, slots);
            match ours.as_f64().zip(gold.as_f64()) {
                Some((ours, gold)) => assert!(
                    (ours - gold).abs() <= rounding(text(&line["description"])),
                    "{ours} for {line}"
                ),
                None => assert_eq!(ours, *gold, "{line}"),
            }
            kinds.push(text(&slots["data_type"]).to_owned());
        }
        kinds
    };
    let kinds: BTreeSet<_> = people.into_par_iter().flat_map(check).collect();
    assert_eq!(kinds.len(), KINDS);
}
