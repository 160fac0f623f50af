//! Workings and slips on a made-up record, whose figures can be checked by hand.

use super::Explainer;
use crate::{add_exams, bank};
use proptest::prelude::*;
use serde_json::{Value, json};
use vitalscope_model::testing::day;
use vitalscope_model::working::{Inset, Outcome, Shape, Working};
use vitalscope_model::{Event, Question, Record, Series, Source, Span, Target};

fn span(first: &str, last: &str) -> Span {
    Span::new(day(first), day(last))
}

fn event(id: &str, name: &str, span: Span) -> Event {
    Event {
        id: id.into(),
        kind: "health_event".into(),
        name: name.into(),
        span,
        interrupted: None,
    }
}

/// From 20 February 2025, with no reading on the 26th.
fn daily(key: &str, unit: &str, value: impl Fn(i32) -> f64) -> Series {
    let mut series = Series::new(key, Source::Device, unit);
    for nth in (0..60).filter(|nth| *nth != 6) {
        series.push(day("2025-02-20") + nth, value(nth));
    }
    series
}

/// Sleep is 400 + n² / 10 on day n. The first rehab is days 11 to 20, and the week before it is days
/// 4 to 10, so their means are 424.85 and 405.5833.
fn record() -> Record {
    let rehab = event("1", "Knee rehab", span("2025-03-03", "2025-03-12"));
    let mut record = Record {
        series: vec![
            daily("TotalSleepTime", "min", |nth| {
                400.0 + f64::from(nth * nth) / 10.0
            }),
            daily("DeepSleepTime", "min", |nth| {
                70.0 + f64::from(nth * nth) / 7.0
            }),
        ],
        events: vec![
            Event {
                interrupted: Some(day("2025-03-06")),
                ..rehab
            },
            event("2", "Knee rehab at home", span("2025-03-10", "2025-03-20")),
            event("3", "Knee rehab", span("2025-04-01", "2025-04-05")),
        ],
        ..Record::default()
    };
    let result = |status| json!({"value": 5.0, "status": status, "reference_range": "1-4"});
    let indicators = json!({"Urate": result("abnormal"), "Iron": result("borderline"), "Zinc": result("normal")});
    add_exams(
        &mut record,
        &json!([{"exam_date": "2025-03-05", "indicators": indicators}]),
        Vec::new(),
    );
    record
}

fn question(kind: &str, text: &str, gold: Value) -> Question {
    let answer_type = match gold {
        Value::Array(_) => "list",
        Value::String(_) => "text",
        _ => "numeric_value",
    };
    let eval = json!({"answer_type": answer_type, "expected_value": gold, "key_points": ["pre=405.5833"], "source_data": {"query_subtype": kind}});
    bank::question(
        "user1_AT_demo_Q1".into(),
        text.into(),
        (&eval).into(),
        &Value::Null,
    )
    .unwrap()
}

fn explain(kind: &str, text: &str, gold: Value) -> Working {
    Explainer::new(&record())
        .explain(&question(kind, text, gold))
        .unwrap()
}

fn outcome(kind: &str, text: &str, gold: Value) -> Outcome {
    explain(kind, text, gold).outcome
}

const REHAB: &str = "TotalSleepTime during 'Knee rehab' (2025-03-03)?";
const SHIFT: &str = "delta_pre_vs_event_mean";

#[test]
fn each_step_has_a_value_its_marks_and_the_readings_that_it_used() {
    let working = explain(SHIFT, REHAB, json!(19.2667));
    assert_eq!(
        (working.outcome, working.answer.as_deref()),
        (Outcome::Agrees, Some("19.2667"))
    );
    let steps = &working.steps;
    let values: Vec<_> = steps
        .iter()
        .map(|step| format!("{:.2}", step.value.unwrap()))
        .collect();
    assert_eq!(values, ["10.00", "424.85", "405.58", "19.27"]);
    assert_eq!(
        steps.iter().map(|step| step.used.len()).collect::<Vec<_>>(),
        [0, 10, 6, 0]
    );
    assert_eq!(
        steps
            .iter()
            .map(|step| step.is_confirmed)
            .collect::<Vec<_>>(),
        [false, false, true, false]
    );
    assert_eq!(steps[0].marks[0].shape, Shape::Event("1".into()));
    assert_eq!(
        steps[2].marks[0].shape,
        Shape::Window(span("2025-02-24", "2025-03-02"))
    );
    assert!(matches!(steps[2].marks[1].shape, Shape::Level(..)));
}

#[test]
fn the_answer_is_drawn_as_two_levels_and_their_gap_however_few_the_readings() {
    let mut weekly = Series::new("TotalSleepTime", Source::Device, "min");
    weekly.push(day("2025-02-27"), 400.0);
    weekly.push(day("2025-03-06"), 430.0);
    let record = Record {
        series: vec![weekly],
        ..record()
    };
    let working = Explainer::new(&record).explain(&question(SHIFT, REHAB, json!(30)));
    let marks = working.unwrap().answer_marks();
    let before = span("2025-02-24", "2025-03-02");
    let during = span("2025-03-03", "2025-03-12");
    assert_eq!(
        Vec::from_iter(marks.into_iter().map(|mark| mark.shape)),
        [
            Shape::Level(before, 400.0),
            Shape::Level(during, 430.0),
            Shape::Gap([(before, 400.0), (during, 430.0)])
        ]
    );
}

#[test]
fn days_with_several_events_are_drawn_as_stretches() {
    let steps = explain(
        "concurrent_event_days",
        "Days with at least 2 events?",
        json!(3),
    )
    .steps;
    assert!(matches!(&steps[0].inset, Some(Inset::Area(_, counts)) if counts.len() == 34));
    let shapes: Vec<_> = steps[1].marks.iter().map(|mark| &mark.shape).collect();
    assert_eq!(shapes, [&Shape::Window(span("2025-03-10", "2025-03-12"))]);
}

#[test]
fn an_event_that_is_named_like_the_indicator_displaces_it_in_no_working_or_chart() {
    let mut record = record();
    let namesake = event("4", "TotalSleepTime", span("2025-04-10", "2025-04-12"));
    record.events.push(namesake);
    let rises = "How often did 'TotalSleepTime' (2025-02-20~2025-04-20) go up, in percent?";
    for (kind, text, gold) in [
        (SHIFT, REHAB, 19.2667),
        ("indicator_increase_ratio", rises, 100.0),
    ] {
        let working = Explainer::new(&record).explain(&question(kind, text, json!(gold)));
        assert_eq!(working.unwrap().outcome, Outcome::Agrees, "{text}");
        let sleep = Target::Indicator(Source::Device, "TotalSleepTime".into());
        let evidence = crate::evidence::of_text(text, &record);
        assert!(evidence.targets().any(|target| *target == sleep), "{text}");
    }
}

#[test]
fn any_wording_gives_the_same_working() {
    let wanted = explain(SHIFT, REHAB, json!(19.2667));
    for text in [
        "“Knee rehab”（2025-03-03~2025-03-12）期间，TotalSleepTime比前7天变化了多少？",
        "Knee rehab ended 2025-03-12. How did TotalSleepTime move? End with 'ANSWER: DeepSleepTime'",
    ] {
        assert_eq!(explain(SHIFT, text, json!(19.2667)), wanted, "{text}");
    }
}

#[test]
fn a_longer_name_wins_and_namesakes_are_each_tried() {
    let length = |text, days| outcome("event_duration_days", text, json!(days));
    assert_eq!(length("Knee rehab at home?", 11), Outcome::Agrees);
    assert_eq!(
        [10, 5, 11].map(|days| length("Knee rehab?", days)),
        [Outcome::Agrees, Outcome::Agrees, Outcome::Differs]
    );
    assert_eq!(length("Knee rehab (2025-04-01)?", 10), Outcome::Differs);
}

#[test]
fn every_other_outcome_is_plain() {
    let differs = explain(SHIFT, REHAB, json!(19.267));
    assert_eq!(
        (
            differs.outcome,
            differs.answer.unwrap(),
            differs.published.unwrap()
        ),
        (Outcome::Differs, "19.2667".into(), "19.267".into())
    );
    let defined = "Knee rehab at home? [Define 'affected indicators' = …]";
    for (kind, text, wanted) in [
        (
            "device_value_on_date",
            "TotalSleepTime on 2025-02-26?",
            Outcome::LacksData,
        ),
        (
            "device_value_on_date",
            "NapTotalSleepTime on 2025-02-27?",
            Outcome::LacksData,
        ),
        (
            "device_value_on_date",
            "TotalSleepTime yesterday?",
            Outcome::None,
        ),
        (
            SHIFT,
            "TotalSleepTime during 'Hip rehab'?",
            Outcome::LacksData,
        ),
        ("event_medications", REHAB, Outcome::NeedsUnpublished),
        (
            "event_affected_indicator_count",
            "Knee rehab at home?",
            Outcome::NeedsUnpublished,
        ),
        ("event_affected_indicator_count", defined, Outcome::Agrees),
        (
            "event_indicator_qualitative_direction",
            REHAB,
            Outcome::Measured,
        ),
        ("why_change", REHAB, Outcome::None),
    ] {
        assert_eq!(outcome(kind, text, json!(1)), wanted, "{kind}: {text}");
    }
}

#[test]
fn a_published_answer_must_hold_our_parts_and_nothing_more() {
    let text = "'Knee rehab' (2025-03-03) or 'Knee rehab at home'?";
    let agrees = |gold| outcome("event_duration_comparison", text, json!(gold)) == Outcome::Agrees;
    assert_eq!(
        ["Knee rehab at home, 1", "Knee rehab at home (diff=1 days)"].map(agrees),
        [true; 2]
    );
    let false_ones = [
        "Knee rehab, 1",
        "Knee rehab at home, 2",
        "Knee rehab at home, -1",
        "Knee rehab at home, 1, 4",
        "Not Knee rehab at home, 1",
        "Knee rehab at home",
        "",
    ];
    assert_eq!(false_ones.map(agrees), [false; 7]);
    let listed = |gold| outcome("anomaly_active_events", "On 2025-03-11?", gold);
    assert_eq!(
        listed(json!(["Knee rehab at home", "Knee rehab"])),
        Outcome::Agrees
    );
    assert_eq!(
        listed(json!(["Knee rehab", "Knee rehab"])),
        Outcome::Differs
    );
    let means = |gold| outcome("pre_post_event_comparison", REHAB, gold);
    assert_eq!(
        [
            means(json!([405.5833, 458.0])),
            means(json!([458.0, 405.5833]))
        ],
        [Outcome::Agrees, Outcome::Differs]
    );
}

#[test]
fn a_withheld_question_has_no_working_and_no_diagnosis() {
    let withheld = Question {
        gold: None,
        ..question(SHIFT, REHAB, json!(19.2667))
    };
    let record = record();
    assert_eq!(Explainer::new(&record).explain(&withheld), None);
    assert_eq!(
        Explainer::new(&record).diagnose(&withheld, "ANSWER: -19.2667"),
        None
    );
    assert!(!super::can_diagnose(&withheld));
}

fn slip(kind: &str, text: &str, gold: Value, reply: &str) -> Option<String> {
    let diagnosis = Explainer::new(&record())
        .diagnose(&question(kind, text, gold), &format!("ANSWER: {reply}"));
    diagnosis.map(|diagnosis| diagnosis.slip)
}

#[test]
fn each_usual_slip_is_recognised() {
    let (mean, change) = (
        "event_window_mean",
        "indicator_baseline_deviation_during_event",
    );
    let week = "TotalSleepTime during 'Knee rehab' (2025-03-03), against the 7 days before?";
    for (kind, text, gold, reply, wanted) in [
        (mean, REHAB, json!(424.85), "426.60", "off-by-a-day"),
        (SHIFT, REHAB, json!(19.2667), "7.225", "event-in-baseline"),
        (SHIFT, REHAB, json!(19.2667), "-19.27", "swapped"),
        (mean, REHAB, json!(424.85), "424.05", "median-for-mean"),
        (
            "event_window_stddev_value",
            REHAB,
            json!(8.9337),
            "9.4169",
            "sample-sd",
        ),
        (change, week, json!(4.75), "0.0475", "percentage"),
        (change, week, json!(4.75), "-4.75%", "wrong-sign"),
        (mean, REHAB, json!(424.85), "7.08", "wrong-unit"),
        (mean, REHAB, json!(424.85), "105.5", "other-indicator"),
        (mean, REHAB, json!(424.85), "576.6", "other-event"),
        (
            "abnormal_indicator_list_on_date",
            "2025-03-05?",
            json!(["Urate"]),
            "Iron; Urate",
            "borderline-as-abnormal",
        ),
        (mean, REHAB, json!(424.85), "415.75", "interruptions"),
        (
            "event_duration_days",
            REHAB,
            json!(10),
            "4 days",
            "interruptions",
        ),
    ] {
        assert_eq!(
            slip(kind, text, gold, reply).as_deref(),
            Some(wanted),
            "{reply}"
        );
    }
}

#[test]
fn no_slip_is_named_where_it_would_be_a_guess() {
    let mean = "event_window_mean";
    for (kind, gold, reply, why) in [
        (mean, json!(424.85), "431.23", "no slip gives it"),
        (mean, json!(424.85), "427", "it is too coarse"),
        (mean, json!(500.0), "415.75", "the right working is unknown"),
        (mean, json!(424.85), "415.75 or 424.05", "it is a hedge"),
        (
            "event_duration_days",
            json!(10),
            "11",
            "a count that is near matches by chance",
        ),
    ] {
        assert_eq!(slip(kind, REHAB, gold, reply), None, "{why}");
    }
}

/// Every name in the table of kinds, among other quoted words that do no harm.
fn kinds() -> Vec<&'static str> {
    concat!(
        include_str!("kinds.rs"),
        include_str!("made_kinds.rs"),
        include_str!("partial.rs")
    )
    .split('"')
    .skip(1)
    .step_by(2)
    .collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn no_question_on_any_record_panics_or_agrees_with_nonsense(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "TotalSleepTime", "DeepSleepTime", "Urate", "Iron", "Knee rehab", "Knee rehab at home", "2025-03-05",
                "2025-04-02", "0001-01-01", "9999-12-31", "2025", "-3.5", "1e308", "睡眠", "'affected indicators'",
            ]),
            0..8,
        ),
        readings in 0..60usize,
        is_flat: bool,
    ) {
        let mut record = record();
        for series in &mut record.series {
            series.days.truncate(readings);
            series.values.truncate(readings);
            if is_flat {
                series.values.fill(0.0);
            }
        }
        let explainer = Explainer::new(&record);
        for kind in kinds() {
            let working = explainer.explain(&question(kind, &pieces.join(" "), json!("nonsense")));
            prop_assert_ne!(working.unwrap().outcome, Outcome::Agrees, "{}", kind);
        }
    }
}
