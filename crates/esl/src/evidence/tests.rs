//! That a question is linked to what it names, and not to what only looks like it.

use super::*;
use proptest::prelude::*;
use serde_json::json;
use vitalscope_model::testing::day;
use vitalscope_model::{Event, Series};
use vitalscope_text::json::Json;

const HS_CRP: &str = "High-SensitivityC-ReactiveProtein-hs-CRP";

fn record() -> Record {
    let device = [
        "RestingHeartRate-RHR",
        "HeartRateVariability-HRV",
        "BodyMassIndex-BMI",
        "活动监测_日步数",
    ];
    let labs = [
        "BodyMassIndex-BMI",
        "C-ReactiveProtein-CRP",
        HS_CRP,
        "CompleteBloodCount-WBC",
        "UrineWhiteBloodCellCount-WBC",
    ];
    let series = device
        .map(|key| Series::new(key, Source::Device, ""))
        .into_iter();
    let event = |id: &str, start| Event {
        id: id.into(),
        name: "Cold with a high resting heart rate".into(),
        span: Span::new(day(start), day(start) + 4),
        ..Event::default()
    };
    Record {
        series: series
            .chain(labs.map(|key| Series::new(key, Source::Lab, "")))
            .collect(),
        events: vec![event("e_1", "2024-01-10"), event("e_2", "2025-03-01")],
        ..Record::default()
    }
}

fn evidence(text: &str) -> Evidence {
    link(
        &Question {
            text: text.into(),
            ..Question::default()
        },
        &record(),
    )
}

fn targets(text: &str) -> Vec<Target> {
    evidence(text).targets().cloned().collect()
}

fn device(key: &str) -> Target {
    Target::Indicator(Source::Device, key.into())
}

fn lab(key: &str) -> Target {
    Target::Indicator(Source::Lab, key.into())
}

fn days(span: &str) -> Target {
    Target::Days(Span::parse(span).unwrap())
}

#[test]
fn everyday_wording_finds_its_track() {
    assert_eq!(
        targets("Did my resting heart rate follow my HRV?"),
        [
            device("RestingHeartRate-RHR"),
            device("HeartRateVariability-HRV")
        ]
    );
    assert_eq!(
        targets("我2025年3月的日步数"),
        [days("2025-03-01..2025-03-31"), device("活动监测_日步数")]
    );
}

#[test]
fn look_alikes_stay_apart() {
    assert_eq!(
        targets("My hs-CRP and my CRP"),
        [lab(HS_CRP), lab("C-ReactiveProtein-CRP")]
    );
    assert_eq!(
        targets("My urine WBC and blood WBC"),
        [
            lab("UrineWhiteBloodCellCount-WBC"),
            lab("CompleteBloodCount-WBC")
        ]
    );
    assert_eq!(targets("My WBC"), []);
    let only_crp = Record {
        series: vec![Series::new("C-ReactiveProtein-CRP", Source::Lab, "")],
        ..Record::default()
    };
    let found = link(
        &Question {
            text: "My high sensitivity CRP".into(),
            ..Question::default()
        },
        &only_crp,
    );
    assert_eq!(found.absent().collect::<Vec<_>>(), ["sensitivity CRP"]);
}

#[test]
fn a_date_picks_among_events_of_one_name_and_anchors_windows() {
    let found = targets(
        "My HRV in the 7 days before 'Cold with a high resting heart rate' (2025-03-01~2025-03-05)?",
    );
    let hrv = device("HeartRateVariability-HRV");
    assert_eq!(
        found,
        [
            hrv,
            days("2025-02-22..2025-02-28"),
            Target::Event("e_2".into()),
            days("2025-03-01..2025-03-05")
        ]
    );
}

#[test]
fn thresholds_belong_to_their_indicator() {
    let found = targets("Was 'BodyMassIndex-BMI' above 24.23 for more than 3 days?");
    assert_eq!(
        found,
        [
            device("BodyMassIndex-BMI"),
            Target::Threshold("BodyMassIndex-BMI".into(), 24.23)
        ]
    );
}

#[test]
fn panels_and_absences() {
    assert_eq!(
        evidence("What was BodyMassIndex-BMI at my last exam?").panel,
        Panel::Exams
    );
    assert_eq!(evidence("What allergies do I have?").panel, Panel::Profile);
    let found = evidence("Did 'A trip to Mum's' (2024-01-01) change SerumAmyloidA-SAA?");
    assert_eq!(
        found.absent().collect::<Vec<_>>(),
        ["A trip to Mum's", "SerumAmyloidA-SAA"]
    );
}

#[test]
fn a_format_hint_is_not_absent_and_a_quoted_event_can_be() {
    let absent = |text: &str| {
        evidence(text)
            .absent()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert!(
        absent("Return YYYY-MM, the week (e.g., 2024-W03), or answer as 'Name and Date'.")
            .is_empty()
    );
    assert!(
        absent("Was 'Cold with a high resting heart rate' bad for my 'Resting heart rate'?")
            .is_empty()
    );
    assert_eq!(
        absent("Did 'Track resting heart rate daily' help?"),
        ["Track resting heart rate daily"]
    );
    assert_eq!(absent("事件“夏季感冒”持续了几天？"), ["夏季感冒"]);
}

#[test]
fn source_data_adds_what_the_text_leaves_out() {
    let gold = json!({"source_data": {"indicator_key": "dailystepcount", "data_record": {"event_id": "e_1"}}});
    let found = link(
        &Question {
            gold: Some(Json::from(&gold)),
            ..Question::default()
        },
        &record(),
    );
    assert_eq!(
        found.targets().cloned().collect::<Vec<_>>(),
        [device("活动监测_日步数"), Target::Event("e_1".into())]
    );
}

proptest! {
    #[test]
    fn mentions_are_ordered_slices_of_the_text(text in "(hs |尿|CRP|HRV|above |-|7| days after|2024-01-10|~|['“”( ]|e_1|\\PC){0,20}") {
        let places: Vec<_> = evidence(&text).mentions.into_iter().filter_map(|mention| mention.place).collect();
        prop_assert!(places.iter().all(|place| text.get(place.clone()).is_some()));
        prop_assert!(places.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}

#[test]
fn an_event_that_is_named_like_an_indicator_does_not_displace_it() {
    let event = vitalscope_model::Event {
        id: "e_1".into(),
        name: "Resting heart rate".into(),
        ..Default::default()
    };
    let record = Record {
        series: vec![vitalscope_model::testing::series(
            "RestingHeartRate-RHR",
            &[(0, 60.0)],
        )],
        events: vec![event],
        ..Record::default()
    };
    let evidence = of_text(
        "What was my resting heart rate during 'Resting heart rate'?",
        &record,
    );
    assert_eq!(
        Vec::from_iter(evidence.targets().cloned()),
        [
            Target::Indicator(Source::Device, "RestingHeartRate-RHR".into()),
            Target::Event("e_1".into())
        ]
    );
}
