//! Made people against the figures that are known of a real one, over 20 seeds.

use crate::plain::{mean, sd};
use crate::{file, life, list, text};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use vitalscope_model::measure::pearson;
use vitalscope_model::{Record, Series, Source};

static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(|| {
    (1..=20)
        .into_par_iter()
        .map(|seed| life(seed, 1).record())
        .collect()
});

fn devices(record: &Record) -> impl Iterator<Item = &Series> {
    record
        .series
        .iter()
        .filter(|series| series.source == Source::Device)
}

fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[(share * (values.len() - 1) as f64).round() as usize]
}

/// The median over the people of a figure of one indicator.
fn usual(key: &str, figure: fn(&Series) -> f64) -> f64 {
    quantile(
        RECORDS
            .iter()
            .map(|record| figure(record.find(Source::Device, key).unwrap())),
        0.5,
    )
}

#[track_caller]
fn assert_near(value: f64, real: f64, slack: f64) {
    assert!((value - real).abs() <= slack, "{value} is not near {real}");
}

#[test]
fn records_have_the_length_the_gaps_and_the_exams_of_real_ones() {
    for record in RECORDS.iter() {
        let count = devices(record).count();
        let readings: usize = devices(record).map(|series| series.days.len()).sum();
        assert!(record.span().unwrap().days() == 1095 && (47..=67).contains(&count));
        assert_near(1.0 - readings as f64 / (1095 * count) as f64, 0.09, 0.025);

        assert_eq!(record.exams.len(), 6);
        for exam in &record.exams {
            let sizes = if exam.kind == "routine" {
                101..=200
            } else {
                33..=52
            };
            assert!(
                sizes.contains(&exam.results.len()),
                "{}",
                exam.results.len()
            );
        }
        let results = &record.exams[0].results;
        assert!(results.iter().any(|result| result.value == "Negative"));
        for ending in ["-WBC", "-CRP"] {
            assert_eq!(
                results
                    .iter()
                    .filter(|result| result.key.ends_with(ending))
                    .count(),
                2
            );
        }
        let shared =
            devices(record).filter(|series| record.find(Source::Lab, &series.key).is_some());
        assert_eq!(shared.count(), 7);
    }
}

#[test]
fn events_are_as_many_and_as_long_as_real_ones() {
    for record in RECORDS.iter() {
        let names = BTreeSet::from_iter(record.events.iter().map(|event| &event.name));
        assert!(
            (160..=240).contains(&record.events.len()) && names.len() < record.events.len() / 2
        );
    }
    let events = || RECORDS.iter().flat_map(|record| &record.events);
    let share = |count: usize| count as f64 / events().count() as f64;
    assert_near(
        share(
            events()
                .filter(|event| event.kind == "health_event")
                .count(),
        ),
        2.0 / 3.0,
        0.03,
    );
    assert_near(
        share(events().filter(|event| event.kind == "diet_change").count()),
        0.25,
        0.03,
    );
    assert_near(
        share(events().filter(|event| event.interrupted.is_some()).count()),
        0.07,
        0.015,
    );
    assert_near(
        share(events().filter(|event| event.span.days() > 60).count()),
        0.1,
        0.02,
    );
    let days = || events().map(|event| f64::from(event.span.days()));
    assert_eq!([quantile(days(), 0.5), quantile(days(), 0.75)], [2.0, 7.0]);
}

#[test]
fn series_wander_and_vary_as_real_ones_do() {
    let lag_one = |series: &Series| {
        pearson(
            &series.values[1..],
            &series.values[..series.values.len() - 1],
        )
        .unwrap()
    };
    let lags: Vec<_> = devices(&RECORDS[0])
        .map(|series| usual(&series.key, lag_one))
        .collect();
    assert!(
        lags.iter().all(|lag| (0.34..=0.96).contains(lag)),
        "{lags:?}"
    );
    assert_near(quantile(lags, 0.5), 0.91, 0.02);
    for (key, real) in [
        ("RestingHeartRate-RHR", 0.07),
        ("TotalSleepTime-TST", 0.06),
        ("DeepSleepDuration", 0.14),
        ("MeanSpO2", 0.007),
        ("ModerateExerciseMinutes", 0.28),
    ] {
        assert_near(
            usual(key, |series| sd(&series.values) / mean(&series.values)),
            real,
            0.2 * real,
        );
    }
}

#[test]
fn what_is_defined_by_other_indicators_agrees_with_them() {
    for record in RECORDS.iter() {
        let values = |key: &str| &record.find(Source::Device, key).unwrap().values;
        let [total, deep, rem, light] = [
            "TotalSleepTime-TST",
            "DeepSleepDuration",
            "REMDuration",
            "LightSleepDuration",
        ]
        .map(values);
        assert!((0..total.len()).all(|at| total[at] == deep[at] + rem[at] + light[at]));
        for time in ["24-Hour", "Daytime", "Nighttime"] {
            let [high, low] =
                ["Systolic", "Diastolic"].map(|side| values(&format!("{time}Average{side}BP")));
            assert!(
                high.iter().zip(low).all(|(high, low)| high - low >= 15.0),
                "{time}"
            );
        }
        let profile = record.profile.as_ref().unwrap().value();
        let metres = profile["health_profile"]["physical_measurements"]["height"]
            .as_f64()
            .unwrap()
            / 100.0;
        for (weight, bmi) in values("BodyWeight").iter().zip(values("BodyMassIndex-BMI")) {
            assert_near(*bmi, weight / metres / metres, 0.0501);
        }
        for result in record.exams.iter().flat_map(|exam| &exam.results) {
            let is_normal = match (result.value.parse::<f64>(), result.range.rsplit_once('-')) {
                (Ok(value), Some((low, high))) => {
                    (low.parse().unwrap()..=high.parse().unwrap()).contains(&value)
                }
                (Ok(_), None) => true,
                (Err(_), _) => result.value == result.range,
            };
            assert_eq!(
                result.status,
                if is_normal { "normal" } else { "abnormal" },
                "{result:?}"
            );
        }
    }
}

#[test]
fn a_diagnosis_follows_an_exam_and_a_treatment_that_works_follows_it() {
    let mut hypertensives = 0;
    for (record, seed) in RECORDS.iter().zip(1..) {
        let diagnoses: Vec<_> = record
            .events
            .iter()
            .filter(|event| event.name.starts_with("Diagnosed"))
            .collect();
        assert!(!diagnoses.is_empty());
        for diagnosis in diagnoses {
            let days_after = |day: vitalscope_model::Day| day.0 - diagnosis.span.first.0;
            assert!(
                record
                    .exams
                    .iter()
                    .any(|exam| (-20..0).contains(&days_after(exam.day)))
            );
            let lasts =
                |event: &vitalscope_model::Event| event.span.last > record.span().unwrap().last;
            assert!(
                record
                    .events
                    .iter()
                    .any(|event| (1..=7).contains(&days_after(event.span.first)) && lasts(event))
            );
        }
        if let Some(drug) = record
            .events
            .iter()
            .find(|event| event.name.starts_with("Amlodipine"))
        {
            let pressure = record
                .find(Source::Device, "24-HourAverageSystolicBP")
                .unwrap();
            let [before, during] =
                [drug.span.before(30), drug.span].map(|span| mean(pressure.within(span)));
            assert!(before > 125.0 && during < before - 5.0, "{before} {during}");
            let profile = file(&life(seed, 1), "profile.json");
            let mut conditions = list(&profile["health_profile"]["chronic_conditions"]).iter();
            assert!(conditions.any(|condition| text(&condition["diagnosis"]) == "Hypertension"));
            hypertensives += 1;
        }
    }
    assert!(hypertensives > 0);
}
