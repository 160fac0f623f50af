//! Reading each evaluation tool's log.

use super::*;
use vitalscope_message::Kind;
use vitalscope_source::Input;

#[test]
fn each_tool_gives_its_reply_and_not_its_reasoning_or_gold() {
    let message = json!({"message": {"content": [{"type": "reasoning", "text": "J"}, {"type": "text", "text": "C"}]}});
    let output = json!([{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": "C"}]}]);
    let turn = |text: &str| json!({"target_response": {"message_list": [{"type": "thinking", "content": "J"}, {"content": text}]}});
    let memory = json!([turn("planted"), turn("C"), {"target_response": null}]);
    let cases = [
        (
            Format::LmEval,
            json!({"doc_id": 0, "doc": {"id": "q1", "answer": "J"}, "target": "J", "resps": [["C"]]}),
        ),
        (
            Format::LmEval,
            json!({"doc_id": 0, "doc": {"id": "q1"}, "resps": [[["-2.3", "False"]], [["-11", "False"]], [["-0.4", "True"]]]}),
        ),
        (
            Format::Inspect,
            json!({"id": "q1", "epoch": 1, "target": "J", "output": {"choices": [message]}, "scores": {"s": {"value": "I"}}}),
        ),
        (
            Format::OpenaiBatch,
            json!({"id": "b1", "custom_id": "q1", "response": {"status_code": 200, "body": {"choices": [message]}}}),
        ),
        (
            Format::OpenaiBatch,
            json!({"custom_id": "q1", "response": {"body": {"output": output}}, "error": null}),
        ),
        (
            Format::AnthropicBatch,
            json!({"custom_id": "q1", "result": {"type": "succeeded", "message": message["message"]}}),
        ),
        (
            Format::GeminiBatch,
            json!({"key": "q1", "response": {"candidates": [{"content": {"parts": [{"text": "J", "thought": true}, {"text": "C"}]}}]}}),
        ),
        (
            Format::GeminiBatch,
            json!({"status": "", "request": {"labels": {"id": "q1"}}, "response": message["message"]}),
        ),
        (
            Format::GeminiBatch,
            json!({"metadata": {"key": "q1"}, "response": {"candidates": [{"content": {"parts": [{"text": "C"}, {"text": ""}]}}]}}),
        ),
        (
            Format::Promptfoo,
            json!({"id": "u", "testIdx": 0, "vars": {"id": "q1"}, "response": {"output": "C"}, "error": "not J"}),
        ),
        (
            Format::Lighteval,
            json!({"doc": {"specific": {"id": "q1"}}, "model_response": {"text": ["<think>J"], "text_post_processed": ["C"]}}),
        ),
        (
            Format::Evalscope,
            json!({"index": 8, "model_output": {"choices": [message]}, "metadata": {"id": "q1"}}),
        ),
        (
            Format::Lighteval,
            json!({"doc": {"id": "8", "specific": {"id": "q1"}}, "model_response": {"text": ["C"]}}),
        ),
        (
            Format::EslReport,
            json!({"id": "q1", "eval": {"result": "scored", "score": 1.0, "trace": {"test_memory": memory}}}),
        ),
    ];
    for (format, record) in cases {
        let found = read_one(record.to_string()).unwrap();
        assert_eq!(
            (found.files[0].format, pairs(&found)),
            (format, vec![("q1", "C")]),
            "{record}"
        );
    }
}

#[test]
fn failures_and_cut_off_replies_are_marked() {
    let flaw = |record: Value| read_one(record.to_string()).unwrap().replies[0].flaw;
    for record in [
        json!({"custom_id": "q", "response": null, "error": {"code": "batch_expired"}}),
        json!({"custom_id": "q", "response": {"status_code": 400, "body": null}, "error": "too long"}),
        json!({"custom_id": "q", "result": {"type": "expired"}}),
        json!({"key": "q", "error": {"code": 3}}),
        json!({"key": "q", "response": {"promptFeedback": {"blockReason": "OTHER"}}}),
        json!({"status": "Bad Request", "request": {"labels": {"id": "q"}}, "response": {}}),
        json!({"id": 1, "epoch": 1, "target": "C", "error": {"message": "no"}}),
    ] {
        assert_eq!(flaw(record.clone()), Some(Flaw::Failed), "{record}");
    }
    let body = json!({"output": [], "incomplete_details": {"reason": "max_output_tokens"}});
    assert_eq!(
        flaw(json!({"custom_id": "q", "response": {"body": body}})),
        Some(Flaw::CutOff)
    );
    assert!(
        read_one(r#"{"custom_id":"q","method":"POST","body":{}}"#).unwrap_err()
            == ReadError::BatchInput {
                file: "file.bin".into()
            }
    );
}

#[test]
fn lm_eval_filters_are_not_repeats() {
    let line = |filter| json!({"doc_id": 0, "doc": {}, "resps": [["A", "B"]], "filter": filter});
    let found = read_one(lines(&[line("strict"), line("loose")])).unwrap();
    assert_eq!(
        found
            .replies
            .iter()
            .map(|reply| (reply.row, reply.epoch))
            .collect::<Vec<_>>(),
        [(Some(0), Some(1)), (Some(0), Some(2))]
    );
}

#[test]
fn opencompass_parts_are_joined_in_order() {
    let part = |text: &str| {
        json!({"0": {"origin_prompt": "?", "prediction": text, "gold": "J"}}).to_string()
    };
    let found = read_files(&[
        ("d_10.json", part("C").as_bytes()),
        ("d_2.json", part("B").as_bytes()),
    ])
    .unwrap();
    assert_eq!(
        found
            .replies
            .iter()
            .map(|reply| (reply.row, &*reply.text))
            .collect::<Vec<_>>(),
        [(Some(1), "C"), (Some(0), "B")]
    );
}

#[test]
fn evalscope_repeats_come_from_the_group_or_the_user() {
    let prediction = |index| json!({"index": index, "model_output": {"choices": [{"message": {"content": "A"}}]}});
    let review = |index: usize| json!({"index": index, "sample_score": {"score": {"prediction": "A"}, "group_id": index / 2}});
    let (predictions, reviews) = (
        lines(&[0, 1, 2].map(prediction)),
        lines(&[0, 1, 2].map(review)),
    );
    let rows = |found: Contents| {
        found
            .replies
            .iter()
            .filter_map(|reply| reply.row)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        rows(read_files(&[("p", predictions.as_bytes()), ("r", reviews.as_bytes())]).unwrap()),
        [0, 0, 1]
    );
    assert_eq!(read_one(&predictions).unwrap_err().kind(), Kind::Repeats);
    let told = Fields {
        repeats: Some(2),
        ..Fields::default()
    };
    assert_eq!(
        rows(read(vec![Input::bytes("p", predictions.into())], &told, SETUP).unwrap()),
        [0, 0, 1]
    );
}

#[test]
fn another_part_of_a_tools_record_can_be_the_reply() {
    let line =
        json!({"doc_id": 0, "doc": {"id": "q1"}, "resps": [["So C."]], "filtered_resps": ["C"]})
            .to_string();
    let chosen = Fields {
        answer: Some("filtered_resps.0".into()),
        ..Fields::default()
    };
    assert!(
        read_one(&line).unwrap().files[0]
            .fields
            .contains(&"filtered_resps.0".into())
    );
    let found = read(vec![Input::bytes("f", line.into())], &chosen, SETUP).unwrap();
    assert_eq!(
        (pairs(&found), &*found.files[0].answer_field),
        (vec![("q1", "C")], "filtered_resps.0")
    );
}
