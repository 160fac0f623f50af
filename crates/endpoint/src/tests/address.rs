//! Which addresses are called, and with which headers.

use super::*;

#[test]
fn an_address_keeps_its_query_and_gets_its_servers_headers() {
    let at = |url: &str| Endpoint {
        url: url.into(),
        ..endpoint("m")
    };
    let azure = at("https://n.example/openai/deployments/d/chat/completions?api-version=1");
    assert_eq!(azure.address().unwrap(), azure.url);
    assert_eq!(azure.headers(), [("api-key".into(), "secret".into())]);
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

#[test]
fn a_server_on_this_machine_gets_one_call_at_a_time_unless_told_otherwise() {
    let at_once = |url: &str, chosen: usize| {
        let concurrency = chosen.try_into().ok();
        Endpoint {
            url: url.into(),
            concurrency,
            ..endpoint("m")
        }
        .at_once()
    };
    assert_eq!(at_once("http://localhost:11434", 0), 1);
    assert_eq!(at_once("http://[::1]:8080/v1", 0), 1);
    assert_eq!(at_once("http://127.0.0.1:1", 3), 3);
    assert_eq!(at_once("https://model.example/v1", 0), 4);
}

#[test]
fn a_header_of_the_users_replaces_ours_and_is_never_quoted() {
    let with = |value: &str| Endpoint {
        own_headers: vec![("authorization".into(), value.into())],
        ..endpoint("m")
    };
    assert_eq!(
        with("a\r\nb: c").address(),
        Err(EndpointError::BadHeader { place: 1 })
    );
    let host = FakeHost::scripted(vec![error(401, "who is hush-hush?")]);
    let client = Client::new(with("Token hush-hush"), &Tuning::default()).unwrap();
    let failure = call(&client, &host, None).0.unwrap_err();
    assert_eq!(
        failure,
        Failure::Fatal(EndpointError::Denied {
            status: 401,
            detail: "who is …?".into()
        })
    );
    assert_eq!(
        host.requests.borrow()[0].headers,
        with("Token hush-hush").own_headers
    );
}
