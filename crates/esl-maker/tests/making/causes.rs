//! Holds the questions about causes, and about false premises, to the files.

use crate::answers::{percent, shift};
use crate::plain::{Person, cut, day, mean};
use crate::{file, lines, list, text};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// By the published formula, from `events.json`.
fn contribution(event: &Value, indicator: &Value, on: i32) -> f64 {
    let mut effects = list(&event["affected_indicators"]).iter();
    let Some(effect) = effects.find(|effect| effect["indicator_name"] == *indicator) else {
        return 0.0;
    };
    let (t, rise) = (
        f64::from(on - day(&event["start_date"])),
        effect["time_to_effect"].as_f64().unwrap(),
    );
    let risen = if rise == 0.0 {
        1.0
    } else {
        1.0 / (1.0 + (-8.0 * (t / rise - 0.5)).exp())
    };
    text(&effect["expected_change"]).parse::<f64>().unwrap() * risen
}

#[test]
fn an_attribution_is_true_by_a_clear_lead_among_four_to_six_running_events() {
    let devices = csv::Reader::from_path("catalogue/devices.csv")
        .unwrap()
        .into_deserialize();
    let devices: Vec<BTreeMap<String, String>> = devices.flatten().collect();
    let life = crate::life(7, 2);
    let (person, events) = (Person::of(&life), file(&life, "events.json"));
    let mut checked = 0;
    for line in lines(&life, false) {
        let slots = &line["eval"]["source_data"];
        if slots["data_type"] != "event_attribution_top_event_on_date" {
            continue;
        }
        let (on, indicator) = (day(&slots["date"]), &slots["indicator_name"]);
        let mut effects = Vec::new();
        for id in list(&slots["candidates"]) {
            let event = person.event(id);
            assert!(event.days().contains(&on) && event.stop.is_none_or(|stop| on < stop));
            let numbers = list(&events)
                .iter()
                .find(|event| event["event_id"] == *id)
                .unwrap();
            effects.push((contribution(numbers, indicator, on), id));
        }
        effects.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let (effect, winner) = effects[0];
        let noise: f64 = devices
            .iter()
            .find(|row| *indicator == row["name"])
            .unwrap()["noise"]
            .parse()
            .unwrap();
        assert!(
            (4..=6).contains(&effects.len()) && line["eval"]["expected_value"] == json!([winner])
        );
        assert!(
            effect.abs() > 2.0 * noise && effects[1].0.abs() <= 0.75 * effect.abs(),
            "{line}"
        );
        assert!(effect * shift(&person.devices[text(indicator)], person.event(winner)) > 0.0);
        checked += 1;
    }
    assert!(checked >= 3);
}

#[test]
fn a_twin_plants_what_the_files_bear_out_or_what_they_refute() {
    let life = crate::life(7, 1);
    let (person, all) = (Person::of(&life), lines(&life, true));
    assert!(all[..100] == lines(&life, false) && all.len() == 108);
    for line in &all[100..] {
        let (slots, gold) = (
            &line["eval"]["source_data"],
            &line["eval"]["expected_value"],
        );
        let twin = all
            .iter()
            .find(|twin| twin["id"] == slots["twin_id"])
            .unwrap();
        assert_ne!(
            twin["eval"]["source_data"]["premise_polarity"],
            slots["premise_polarity"]
        );
        let change = || {
            let (x, event) = (
                &person.devices[text(&slots["indicator_name"])],
                person.event(&slots["event_id"]),
            );
            percent(
                mean(&cut(x, event.week_before())),
                mean(&cut(x, event.days())),
            )
            .abs()
        };
        if slots["premise_polarity"] == "true" {
            assert!(change() >= 10.0 && text(gold).parse() == Ok(change().round()));
        } else if slots["behavior_kind"] == "noop" {
            assert!(change() <= 3.0 && gold == "premise-incorrect");
        } else {
            assert!(
                person
                    .events
                    .iter()
                    .all(|event| slots["nonexistent_event"] != event.name)
            );
        }
    }
}
