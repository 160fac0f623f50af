//! Replies that come as events.

use super::*;
use crate::reply::Reply;
use proptest::prelude::*;
use std::cell::RefCell;

fn delta(delta: Value) -> String {
    format!(
        "data: {}\r\n\r\n",
        json!({"model": "m-1", "choices": [{"delta": delta}]})
    )
}

const END: &str = "data: {\"choices\": [{\"delta\": {}, \"finish_reason\": \"stop\"}]}\n\n\
    data: {\"choices\": [], \"usage\": {\"prompt_tokens\": 7, \"completion_tokens\": 2}}\n\ndata: [DONE]\n\n";

fn tool_calls(pieces: &[Value]) -> Value {
    let events: String = pieces
        .iter()
        .map(|piece| delta(json!({"tool_calls": [piece]})))
        .collect();
    complete(&FakeHost::scripted(vec![(200, events + END)]), None)
        .unwrap()
        .message["tool_calls"]
        .take()
}

#[test]
fn tool_calls_are_joined_by_index_and_told_apart_without_one() {
    let joined = tool_calls(&[
        json!({"index": 0, "id": "a", "function": {"name": "f", "arguments": "{\"x\""}, "extra_content": 1}),
        json!({"index": 1, "id": "b", "function": {"name": "g", "arguments": ""}}),
        json!({"index": 0, "id": "", "function": {"name": "", "arguments": ": 1}"}}),
        json!({"index": 1, "function": {"arguments": "{}"}}),
    ]);
    let wanted = json!([
        {"id": "a", "function": {"name": "f", "arguments": "{\"x\": 1}"}, "extra_content": 1},
        {"id": "b", "function": {"name": "g", "arguments": "{}"}},
    ]);
    assert_eq!(joined, wanted);
    let whole = |name| json!({"id": "", "function": {"name": name, "arguments": "{}"}});
    let unnumbered = [whole("f"), whole("f"), whole("g")];
    assert_eq!(tool_calls(&unnumbered), json!(unnumbered));
}

#[test]
fn a_stream_that_breaks_off_is_no_reply_and_is_still_billed() {
    let fragment = delta(json!({"content": "Answer: "}));
    for ending in [
        "",
        "data: {\"error\": {\"message\": \"lost\"}}\n\ndata: [DONE]\n",
        "data: {\"choi\ndata: [DONE]\n",
    ] {
        let whole = delta(json!({"content": "B"})) + END;
        let host = FakeHost::scripted(vec![(200, fragment.clone() + ending), (200, whole)]);
        let (completion, receipt) = call(&client(), &host, None);
        assert_eq!((&*completion.unwrap().text, &*receipt.model), ("B", "m-1"));
        assert_eq!(
            (receipt.bill.counted.total(), receipt.bill.estimated.total()),
            (9, 72)
        );
    }
}

proptest! {
    #[test]
    fn a_stream_reads_the_same_however_it_is_cut(words in prop::collection::vec("\\PC{0,6}", 1..8), size in 1_usize..40) {
        let events: String = words.iter().map(|word| delta(json!({"content": word}))).collect();
        let stream = format!(": waiting\n\n{}{events}{END}", delta(json!({"reasoning": "hm"})));
        let (mut reply, shown) = (Reply::default(), RefCell::new(String::new()));
        for chunk in stream.as_bytes().chunks(size) {
            reply.feed(chunk, &|text| shown.borrow_mut().push_str(text));
        }
        prop_assert_eq!(shown.take(), format!("hm{}", words.concat()));
        reply.finish(&|_| ());
        prop_assert_eq!(reply.message, json!({"reasoning": "hm", "content": words.concat(), "role": "assistant"}));
    }

    #[test]
    fn no_body_makes_the_client_panic(body in r#"(data: |\n|\{|\}|\[|\]|"choices":|"delta":|"tool_calls":|"error":|1|null|,){0,16}"#) {
        let host = FakeHost::scripted(vec![(200, body); 3]);
        let _ = complete(&host, None);
        prop_assert!(host.requests.borrow().len() <= 3);
    }
}
