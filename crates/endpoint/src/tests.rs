//! The client against a scripted server, for each way in which real ones fail.

use super::*;
use crate::testing::{completion, endpoint};
use serde_json::json;
use vitalscope_source::testing::FakeHost;

fn error(status: u16, message: &str) -> (u16, String) {
    (status, json!({"error": {"message": message}}).to_string())
}

fn complete(host: &FakeHost, max_tokens: Option<u32>) -> Result<Completion, Failure> {
    pollster::block_on(Client::new(endpoint("m")).unwrap().complete(
        host,
        &[],
        &Options {
            max_tokens,
            ..Options::default()
        },
    ))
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
    assert!(matches!(complete(&host, None), Err(Failure::TooLong(_))));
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
    let sent: Value =
        serde_json::from_str(host.requests.borrow()[2].body.as_ref().unwrap()).unwrap();
    assert_eq!(
        sent,
        json!({"model": "m", "messages": [], "max_completion_tokens": 9})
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
fn an_address_keeps_its_query_and_gets_its_servers_headers() {
    let at = |url: &str| Endpoint {
        url: url.into(),
        ..endpoint("m")
    };
    let azure = at("https://n.example/openai/deployments/d/chat/completions?api-version=1");
    assert_eq!(azure.address().unwrap(), azure.url);
    assert_eq!(azure.headers(), [("api-key", "secret".to_owned())]);
    assert_eq!(
        at("http://localhost:1?k=v").address().unwrap(),
        "http://localhost:1/v1/chat/completions?k=v"
    );
    assert_eq!(
        at("https://api.anthropic.com/v1").headers()[1].0,
        "anthropic-dangerous-direct-browser-access"
    );
    assert_eq!(at("https://judge.example/v1").headers().len(), 1);
}

#[test]
fn plain_http_is_for_this_machine_or_from_the_command_line_a_private_network() {
    let route = |url: &str, in_browser| {
        Endpoint {
            url: url.into(),
            in_browser,
            ..endpoint("m")
        }
        .route()
    };
    for url in [
        "http://192.168.1.5:8000/v1",
        "http://gpu-box:8000",
        "http://gpu.local",
        "http://[fd00::1]:1",
    ] {
        assert_eq!(
            [route(url, false), route(url, true)],
            [Some(Route::PrivateNetwork), None],
            "{url}"
        );
    }
    for url in [
        "http://judge.example/v1",
        "http://203.0.113.9",
        "http://localhost@judge.example",
        "http://3405803785",
        "",
    ] {
        assert_eq!(route(url, false), None, "{url}");
    }
}
