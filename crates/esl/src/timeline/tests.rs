//! That a timeline reads the same however it is written or cut into chunks.

use super::*;
use proptest::prelude::*;
use serde_json::json;
use vitalscope_model::testing::day;
use vitalscope_source::Damage;

const SAMPLE: &str = r#"{"user_id":"u","generated_at":{"odd":["]"]},"entries":[
 {"time":"2023-05-02T00:00:00","end_time":"2023-06-11T00:00:00","entry_type":"event","event":{"event_id":"e_4",
  "event_type":"exercise_change","event_name":"Cycle \"far\"","start_date":"2023-05-02","duration_days":90,
  "interrupted":true,"interruption_date":"2023-06-10"}},
 {"time":"2023-05-04 06:41:07","entry_type":"device_indicator","indicator":"心率","value":63.2051,"unit":"bpm"},
 {"time":"2023-05-03T00:00:00","entry_type":"device_indicator","indicator":"\u5fc3\u7387","value":"61","unit":null},
 {"time":"2023-05-05 00:00:00","entry_type":"device_indicator","indicator":"心率","value":null},
 {"time":"2023-05-06 00:00:00","entry_type":"device_indicator","indicator":"心率","value":"None"},
 {"time":"2023-05-07 00:00:00","entry_type":"device_indicator","indicator":"心率","value":NaN},
 {"time":"2023-05-09T08:30:00","entry_type":"exam_indicator","indicator":"心率","value":"Negative","unit":""},
 {"time":"soon","entry_type":"mood"},
 {"time":"2023-07-01 00:00:00","entry_type":"event","event":{"event_id":"e_4","start_date":"2023-07-01","duration_days":5}}
],"entry_count":9}"#;

fn parse(bytes: &[u8], chunk: usize) -> Result<Timeline, Damage> {
    let mut parser = Parser::default();
    bytes
        .chunks(chunk)
        .try_for_each(|chunk| parser.feed(chunk))?;
    parser.finish()
}

#[test]
fn reads_every_variant_of_an_entry() {
    let timeline = parse(SAMPLE.as_bytes(), 4096).unwrap();
    let [series] = &timeline.record.series[..] else {
        panic!("one series")
    };
    assert_eq!(
        (&series.days, &series.values),
        (
            &vec![day("2023-05-03"), day("2023-05-04")],
            &vec![61.0, 63.2051]
        )
    );
    let [cycle, cold] = &timeline.record.events[..] else {
        panic!("two events")
    };
    assert_eq!(
        (cycle.span.last, cycle.interrupted),
        (day("2023-07-30"), Some(day("2023-06-10")))
    );
    assert_eq!(
        (cold.span.last, cold.interrupted),
        (day("2023-07-05"), None)
    );
    assert_ne!(cycle.id, cold.id);
    assert_eq!(
        (
            timeline.entries,
            timeline.declared_entries,
            timeline.skipped
        ),
        (9, Some(9), 1)
    );
    assert_eq!(
        (&*timeline.labs[0].value, &*timeline.repeated_event_ids[0]),
        ("Negative", "e_4")
    );
}

#[test]
fn takes_a_bare_array_and_refuses_what_is_no_timeline() {
    assert_eq!(parse(b"\xEF\xBB\xBF[]", 1).unwrap().entries, 0);
    for other in ["<!doctype html>", "{\"error\":\"no\"}", "", "[}"] {
        assert!(parse(other.as_bytes(), 5).is_err(), "{other}");
    }
}

proptest! {
    #[test]
    fn chunking_changes_nothing_and_a_cut_is_noticed(chunk in 1..300usize, cut in 0..SAMPLE.len()) {
        prop_assert_eq!(parse(SAMPLE.as_bytes(), chunk), parse(SAMPLE.as_bytes(), 4096));
        prop_assert!(parse(&SAMPLE.as_bytes()[..cut], chunk).is_err());
    }

    #[test]
    fn a_shape_reads_its_like_as_serde_does(first in entry(), second in entry(), indent: bool) {
        let [first, second] = [first, second].map(|entry| if indent { format!("{entry:#}") } else { entry.to_string() });
        let shape = Shape::of(first.as_bytes()).unwrap();
        let parsed: Value = second.parse().unwrap();
        let bytes = format!("{second},").into_bytes();
        prop_assert_eq!(shape.read(&bytes), Some((Entry::from(&parsed), second.len())));
    }

    #[test]
    fn a_shape_refuses_any_change_outside_the_values(entry in entry(), at in 0..40usize) {
        let mut bytes = entry.to_string().into_bytes();
        let shape = Shape::of(&bytes).unwrap();
        bytes[at] ^= 1;
        prop_assert_eq!(shape.read(&bytes), None);
    }
}

fn entry() -> impl Strategy<Value = Value> {
    let decimal = (0..10i64.pow(14), 0..9)
        .prop_map(|(digits, places)| json!(digits as f64 / 10f64.powi(places)));
    let text = || proptest::option::of("[^\"\\\\\\pC]{0,24}").prop_map(|text| json!(text));
    let value = prop_oneof![
        (-1e20..1e20f64).prop_map(Value::from),
        decimal,
        (0..9999).prop_map(Value::from),
        text()
    ];
    (text(), text(), value, text()).prop_map(|(name, place, value, unit)| {
        json!({"entry_type": "exam_indicator", "indicator": name, "time": "2024-01-01", "place": place, "value": value, "unit": unit})
    })
}
