//! The client against a scripted server, for each way in which real ones fail.

mod address;
mod refusals;
mod streams;

use super::*;
use crate::testing::{completion, endpoint};
use serde_json::{Value, json};
use vitalscope_source::testing::FakeHost;

fn error(status: u16, message: &str) -> (u16, String) {
    (status, json!({"error": {"message": message}}).to_string())
}

fn client() -> Client {
    Client::new(endpoint("m"), &Tuning::default()).unwrap()
}

fn call(
    client: &Client,
    host: &FakeHost,
    max_tokens: Option<u32>,
) -> (Result<Completion, Failure>, Receipt) {
    let call = Call {
        messages: &[],
        options: &Options {
            max_tokens,
            ..Options::default()
        },
        tokens: 70,
        on_text: &|_| (),
    };
    let mut receipt = Receipt::default();
    (
        pollster::block_on(client.complete(host, &call, &mut receipt)),
        receipt,
    )
}

fn complete(host: &FakeHost, max_tokens: Option<u32>) -> Result<Completion, Failure> {
    call(&client(), host, max_tokens).0
}

fn sent(host: &FakeHost, nth: usize) -> Value {
    host.requests.borrow()[nth]
        .body
        .as_ref()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn waits_as_long_as_the_server_asks_and_otherwise_backs_off() {
    for (header, wanted) in [
        ("7", 7000..=7000),
        ("Thu, 01 Jan 1970 00:00:09 GMT", 9000..=9000),
        ("", 2000..=2500),
    ] {
        let host = FakeHost::scripted(vec![
            error(429, "slow down; see billing"),
            completion("ok", "stop"),
        ]);
        host.retry_after.replace(header.into());
        assert_eq!(complete(&host, None).unwrap().text, "ok");
        assert!(wanted.contains(&host.waits.borrow()[0]), "{header}");
    }
}

#[test]
fn a_bad_key_or_no_credit_stops_at_once_and_the_key_is_not_quoted() {
    for (reply, wanted) in [
        (error(401, "bad key secret"), "endpoint-denied"),
        (
            (
                400,
                json!([{"error": {"message": "API key not valid"}}]).to_string(),
            ),
            "endpoint-denied",
        ),
        (
            error(400, "Your credit balance is too low"),
            "endpoint-no-credit",
        ),
        (
            (
                429,
                json!({"error": {"code": "insufficient_quota"}}).to_string(),
            ),
            "endpoint-no-credit",
        ),
        (
            (200, json!({"error": {"code": 402}}).to_string()),
            "endpoint-no-credit",
        ),
        (error(404, "secret"), "endpoint-missing"),
    ] {
        let host = FakeHost::scripted(vec![reply; 3]);
        let Err(Failure::Fatal(found)) = complete(&host, None) else {
            panic!("{wanted}")
        };
        assert!(
            found.to_string().contains(wanted) && !found.to_string().contains("secret"),
            "{found}"
        );
        assert_eq!(host.requests.borrow().len(), 1);
    }
}

#[test]
fn one_calls_failure_is_told_in_the_servers_words() {
    let host = FakeHost::scripted(vec![
        error(400, "over the context length"),
        error(400, "bad role for secret"),
    ]);
    assert!(matches!(complete(&host, None), Err(Failure::Prompt(_))));
    assert!(
        matches!(complete(&host, None), Err(Failure::Call(EndpointError::Refused { detail, .. })) if detail == "bad role for …")
    );
}

#[test]
fn a_setting_that_the_server_names_is_dropped_or_renamed() {
    let refusals = [
        error(400, "'temperature' does not support 0"),
        error(400, "use max_completion_tokens, not max_tokens"),
    ];
    let host = FakeHost::scripted([&refusals[..], &[completion("ok", "stop")]].concat());
    assert!(complete(&host, Some(9)).is_ok());
    assert_eq!(
        sent(&host, 2),
        json!({"model": "m", "messages": [], "max_completion_tokens": 9, "stream": true, "stream_options": {"include_usage": true}})
    );
}

#[test]
fn content_may_be_a_list_of_parts() {
    let parts = json!([{"type": "thinking", "text": "no"}, {"type": "text", "text": "o"}, {"type": "text", "text": "k"}]);
    let host = FakeHost::scripted(vec![(
        200,
        json!({"choices": [{"message": {"content": parts}}]}).to_string(),
    )]);
    assert_eq!(complete(&host, None).unwrap().text, "ok");
}

#[test]
fn every_billed_token_is_counted_wherever_a_server_puts_it() {
    for (usage, wanted) in [
        (
            json!({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}),
            (10, 5),
        ),
        (
            json!({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 900}),
            (10, 890),
        ),
        (
            json!({"prompt_tokens": 10, "cache_read_input_tokens": 8, "completion_tokens": 1}),
            (10, 1),
        ),
        (
            json!({"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300, "output_tokens": 4}),
            (321, 4),
        ),
    ] {
        let found = Usage::of(&usage).unwrap();
        assert_eq!(
            (found.prompt_tokens, found.completion_tokens),
            wanted,
            "{usage}"
        );
    }
    assert_eq!(
        Usage::of(&json!({"prompt_tokens": 0, "total_tokens": 0})),
        None
    );
}

#[test]
fn further_fields_are_sent_and_recorded_without_their_secrets() {
    let template = |extra_body: &str| {
        Template::new(
            "m",
            &Tuning {
                temperature: Some(0.6),
                extra_body: extra_body.into(),
            },
        )
    };
    let made =
        template(r#"{"stream": false, "provider": {"order": ["x"], "api_key": "hush"}}"#).unwrap();
    assert_eq!(
        made.body(&[], &Options::default(), &Refusals::new()),
        json!({"model": "m", "messages": [], "temperature": 0.6, "stream": false, "provider": {"order": ["x"], "api_key": "hush"}})
    );
    assert_eq!(
        made.recorded_extra["provider"],
        json!({"order": ["x"], "api_key": "…"})
    );
    for bad in ["[]", "{'a': 1}", r#"{"model": "other"}"#] {
        assert!(template(bad).is_err(), "{bad}");
    }
}
