//! Pairs of questions that plant a premise, which is true in one and false in the other.

use super::case::Case;
use super::{causes, line, wording};
use crate::catalogue::{CATALOGUE, worded};
use crate::dice::{Dice, dice_of};
use crate::event::Event;
use serde_json::{Value, json};

/// As the published banks have them, in percent: a real effect, and one that is negligible.
const REAL: f64 = 10.0;
const NEGLIGIBLE: f64 = 3.0;
/// A percentage this near to a half could be rounded either way.
const DEAD_ZONE: f64 = 0.05;
const PAIRS: [&str; 4] = ["existence", "noop", "existence", "noop"];
const DRAWS: usize = 400;

/// That an event moved an indicator, and by how many percent if it did.
struct Premise {
    indicator: usize,
    event: Event,
    percent: Option<i32>,
}

fn percent(case: &Case, indicator: usize, event: &Event) -> Option<f64> {
    let (before, during) = causes::means(case, indicator, event)?;
    Some((during - before) / before * 100.0).filter(|percent| percent.is_finite())
}

fn true_premise(case: &Case, dice: &mut Dice) -> Option<Premise> {
    let event = dice.pick(case.life.events.iter().filter(|event| event.days >= 3))?;
    let indicator = dice.pick(&event.effects)?.indicator;
    let percent = percent(case, indicator, event)?;
    let effect = event.contribution(indicator, event.running().last);
    let is_clear =
        percent.abs() >= REAL + DEAD_ZONE && (percent.abs().fract() - 0.5).abs() > DEAD_ZONE;
    (is_clear && causes::is_plain(indicator, effect, percent)).then(|| Premise {
        indicator,
        event: event.clone(),
        percent: Some(libm::round(percent.abs()) as i32),
    })
}

/// An event that the person never had, on the true one's date, or one that did nothing to the indicator.
fn false_premise(case: &Case, kind: &str, twin: &Premise, dice: &mut Dice) -> Option<Premise> {
    let (indicator, events) = (twin.indicator, &case.life.events);
    let event = if kind == "existence" {
        let everyday = CATALOGUE
            .happenings
            .iter()
            .filter(|happening| happening.per_year > 0.0);
        let names =
            everyday.map(|happening| worded(case.life.id(), &happening.name, &happening.name_zh));
        let name =
            dice.pick(names.filter(|name| events.iter().all(|event| event.name != *name)))?;
        Event {
            name: name.into(),
            ..twin.event.clone()
        }
    } else {
        let did_nothing = |event: &&Event| {
            event.days >= 3
                && event.effect_on(indicator).is_none()
                && percent(case, indicator, event)
                    .is_some_and(|percent| percent.abs() <= NEGLIGIBLE)
        };
        dice.pick(events.iter().filter(did_nothing))?.clone()
    };
    Some(Premise {
        indicator,
        event,
        percent: None,
    })
}

fn line_of(case: &Case, kind: &str, premise: &Premise, number: usize) -> Value {
    let (life, event) = (case.life, &premise.event);
    let key = CATALOGUE.indicators[premise.indicator].key(life.id());
    let values = [
        ("x", key.into()),
        ("name", event.name.clone()),
        ("date", event.start.to_string()),
    ];
    let text = wording::filled(&CATALOGUE.phrase(kind, life.id()), &values)
        + &wording::instructions(
            "readings event around real premise",
            None,
            "<number>",
            life.id(),
        );
    let polarity = premise.percent.is_some().to_string();
    let mut source = json!({
        "data_type": format!("{kind}_premise"),
        "behavior_kind": kind,
        "premise_polarity": polarity,
        "answer_contract": "number_or_premise_incorrect",
        "indicator_name": key,
        "twin_id": line::id(life, 'T', if number % 2 == 1 { number + 1 } else { number - 1 }),
    });
    if kind == "existence" && premise.percent.is_none() {
        source["nonexistent_event"] = json!(event.name);
    } else {
        source["event_name"] = json!(event.name);
        source["event_id"] = json!(event.id);
    }
    let answer = premise
        .percent
        .map_or("premise-incorrect".into(), |percent| percent.to_string());
    let eval = json!({"evaluator": "kg_qa", "answer_type": "behavioral", "expected_value": answer, "key_points": [], "source_data": source});
    let tags = vec![
        format!("behavior_kind:{kind}"),
        format!("polarity:{polarity}"),
    ];
    line::whole(
        life,
        line::id(life, 'T', number),
        "Premise",
        &text,
        eval,
        tags,
    )
}

pub fn lines(case: &Case) -> Vec<Value> {
    let dice = &mut dice_of(case.life.id(), "twins");
    let (mut lines, mut used) = (Vec::new(), Vec::new());
    for kind in PAIRS {
        let pair = |_| {
            let real = true_premise(case, dice).filter(|real| !used.contains(&real.event.id))?;
            Some([false_premise(case, kind, &real, dice)?, real])
        };
        // In either order, so that a twin's number does not tell which is true.
        let pair = (0..DRAWS).find_map(pair).into_iter().flatten();
        for premise in dice.shuffled(pair) {
            lines.push(line_of(case, kind, &premise, lines.len() + 1));
            used.push(premise.event.id);
        }
    }
    lines
}
