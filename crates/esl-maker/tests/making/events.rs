//! Changing events: in the sandbox, and in a user's file.

use crate::{file, life, list, text};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vitalscope_esl::made::MadeId;
use vitalscope_esl_maker::sandbox::{self, Failure, Focus};
use vitalscope_esl_maker::{Life, files};
use vitalscope_model::{Day, Span};

/// The first person of seed 7 has it from 2023-01-03, for six days.
const INFLUENZA: &str = "health_event_63";

fn id() -> MadeId {
    MadeId::new(7, 1)
}

fn edits(changes: &[&str]) -> Vec<String> {
    changes
        .iter()
        .map(|change| format!("{INFLUENZA}:{change}"))
        .collect()
}

/// The names of an event's own indicators, and of those whose formulas lead back to one.
fn reach_of(event: &Value) -> BTreeSet<String> {
    let effects = list(&event["affected_indicators"]).iter();
    let mut names: BTreeSet<String> = effects
        .map(|effect| text(&effect["indicator_name"]).into())
        .collect();
    let mut ids = BTreeSet::new();
    for path in ["catalogue/devices.csv", "catalogue/labs.csv"] {
        for row in csv::Reader::from_path(path).unwrap().deserialize() {
            let row: std::collections::BTreeMap<String, String> = row.unwrap();
            let mut inputs = row["formula"].split(|c: char| !c.is_alphanumeric() && c != '_');
            if names.contains(&row["name"]) || inputs.any(|input| ids.contains(input)) {
                ids.insert(row["id"].clone());
                names.insert(row["name"].clone());
            }
        }
    }
    names
}

#[test]
fn removing_an_event_changes_only_what_it_moves_and_only_from_its_start() {
    let whole = life(7, 1);
    let before = whole.record();
    for event in list(&file(&whole, "events.json")).iter().step_by(21) {
        let removal = format!("{}:remove", text(&event["event_id"]));
        let after = sandbox::edited(id(), &[removal]).unwrap().record();
        let (reach, start) = (
            reach_of(event),
            Day::parse(text(&event["start_date"])).unwrap(),
        );
        let earlier = Span::new(Day(0), start - 1);
        for (old, new) in before.series.iter().zip(&after.series) {
            assert!(old.days == new.days && old.within(earlier) == new.within(earlier));
            assert!(
                old == new || reach.contains(&old.key),
                "{} moved with {event}",
                old.key
            );
        }
        assert!(before.series != after.series && after.events.len() == before.events.len() - 1);
    }
}

#[test]
fn an_edited_persons_events_file_makes_the_same_person() {
    let mut changes = edits(&["start:2023-03-01", "days:12", "strength:135", "stop:9"]);
    changes.push("exercise_change_900:add:running:2023-03-01".into());
    let edited = sandbox::edited(id(), &changes).unwrap();
    let again = Life::with_events_file(id(), "events.json", &files::events_json(&edited)).unwrap();
    assert!(
        files::NAMES
            .iter()
            .all(|name| files::content(&edited, name) == files::content(&again, name))
    );

    let events = file(&edited, "events.json");
    let influenza = list(&events)
        .iter()
        .find(|event| event["event_id"] == INFLUENZA)
        .unwrap();
    let shape =
        ["start_date", "duration_days", "interruption_date"].map(|key| influenza[key].clone());
    assert_eq!(shape, [json!("2023-03-01"), json!(12), json!("2023-03-10")]);

    // Other events make another person, and the seed's own do not.
    let unchanged =
        Life::with_events_file(id(), "events.json", &files::events_json(&life(7, 1))).unwrap();
    assert!(edited.id().own_events.is_some() && *unchanged.id() == id());
}

#[test]
fn the_scene_draws_the_edited_files_and_its_parts_sum_to_the_reading() {
    let (changes, key) = (edits(&["strength:200"]), "RestingHeartRate-RHR");
    let day = Day::parse("2023-01-07").unwrap();
    let focus = Focus {
        event: Some(INFLUENZA.into()),
        indicator: Some(key.into()),
        day: Some(day),
    };
    let scene = sandbox::scene(id(), &changes, &focus).unwrap();
    let readings = |life: Life| {
        let series = life
            .record()
            .series
            .into_iter()
            .find(|series| series.key == key)
            .unwrap();
        Vec::from_iter(series.days.into_iter().zip(series.values))
    };
    let (curves, split) = (&scene.curves[0], &scene.split);
    assert!(curves.readings == readings(sandbox::edited(id(), &changes).unwrap()));
    assert!(
        curves.original == readings(life(7, 1)) && curves.readings.contains(&(day, split.reading))
    );

    let shares: f64 = split.shares.iter().map(|(_, share)| share).sum();
    let truth = curves.truth[(day.0 - scene.span.first.0) as usize];
    // The catalogue's limit for this indicator is 20.
    assert!((split.baseline + 20.0 * (shares / 20.0).tanh() - truth).abs() < 0.02);
    assert!((truth + split.noise - split.reading).abs() <= 0.05);
    assert!(
        (split.baseline + shares + split.saturation + split.noise - split.reading).abs() < 1e-9
    );
    assert_eq!(split.shares[0].0, "Influenza with fever");
}

#[test]
fn an_edit_lists_the_answers_that_it_changes_and_the_gates_that_it_fails() {
    assert_eq!(sandbox::changes(id(), &[]).unwrap().changed, []);
    let lines = crate::lines(&life(7, 1), false);
    let is_attribution = |line: &Value| {
        line["eval"]["source_data"]["data_type"] == "event_attribution_top_event_on_date"
    };
    let place = lines.iter().position(is_attribution).unwrap();
    let winner = text(&lines[place]["eval"]["expected_value"][0]);
    for (change, failure) in [("strength:0", Failure::Gate), ("remove", Failure::NoEvent)] {
        let changes = sandbox::changes(id(), &[format!("{winner}:{change}")]).unwrap();
        let changed = changes
            .changed
            .iter()
            .find(|changed| changed.number == place + 1)
            .unwrap();
        assert_eq!(
            (changed.old.as_str(), &changed.new),
            (winner, &Err(failure))
        );
        assert!(
            changes.changed.iter().any(|changed| changed.new.is_ok()) && changes.changed.len() < 60
        );
    }
}

#[test]
fn a_bad_event_is_refused_by_its_place_and_its_key() {
    let good = json!({
        "event_id": "a", "event_type": "diet_change", "event_name": "Soup", "start_date": "2022-05-01", "duration_days": 9,
        "affected_indicators": [{"indicator_name": "BodyWeight", "expected_change": "-1.5", "time_to_effect": 0, "fade_out_days": 3}],
    });
    let refusal = |pointer: &str, value: Value| {
        let mut bad = good.clone();
        bad["event_id"] = json!("b");
        bad["interruption_date"] = Value::Null;
        *bad.pointer_mut(pointer).unwrap() = value;
        Life::with_events_file(id(), "mine.json", &json!([good, bad]).to_string())
            .err()
            .unwrap()
            .to_string()
    };
    for (pointer, value, named) in [
        ("/event_id", json!("a"), "event-id-repeated"),
        ("/event_type", json!("party"), "health_event"),
        ("/start_date", json!("01/05/2022"), "start_date"),
        ("/start_date", json!("9999-01-01"), "start_date"),
        ("/duration_days", json!(0), "duration_days"),
        ("/duration_days", json!(1e300), "duration_days"),
        (
            "/interruption_date",
            json!("2022-06-01"),
            "interruption_date",
        ),
        ("/affected_indicators", json!(null), "affected_indicators"),
        (
            "/affected_indicators/0/indicator_name",
            json!("body wieght"),
            "nearest=(BodyWeight)",
        ),
        (
            "/affected_indicators/0/indicator_name",
            json!("BodyMassIndex-BMI"),
            "inputs=(BodyWeight)",
        ),
        (
            "/affected_indicators/0/expected_change",
            json!("NaN"),
            "expected_change",
        ),
        (
            "/affected_indicators/0/fade_out_days",
            json!(-1),
            "fade_out_days",
        ),
    ] {
        let message = refusal(pointer, value);
        assert!(
            message.contains("file=(mine.json) nth=(2)") && message.contains(named),
            "{message}"
        );
    }
}

#[test]
fn a_life_without_events_still_gets_the_questions_that_it_can() {
    let life = Life::with_events_file(id(), "none.json", "[]").unwrap();
    assert!((30..100).contains(&crate::lines(&life, true).len()));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn no_address_makes_the_sandbox_panic(
        edits in prop::collection::vec(
            "(health_event_63|diet_change_900|x):(remove|start:20(19|22|24)-(01|12)-(01|30)|(days|stop|strength):(-1|0|1|7|300|2000|99999999999)|add:(coffee|x):202[245]-12-30)",
            0..4,
        ),
        event in "health_event_63|diet_change_900|",
    ) {
        let focus = Focus { event: Some(event), ..Focus::default() };
        match sandbox::scene(id(), &edits, &focus) {
            Ok(scene) => prop_assert!(scene.curves.iter().all(|curves| curves.truth.iter().all(|value| value.is_finite()))),
            Err(error) => prop_assert!(error.to_string().starts_with("bad-edit")),
        }
    }
}
