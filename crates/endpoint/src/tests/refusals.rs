//! Each ending and each error that providers are known to give, and what is done about it.

use super::*;

/// What comes of a server that always answers so, and how many calls it takes to find out.
fn outcome(response: (u16, String)) -> (String, usize) {
    let host = FakeHost::scripted(vec![response; 9]);
    let id = |error: EndpointError| {
        error
            .to_string()
            .split(' ')
            .next()
            .unwrap()
            .replace("endpoint-", "")
    };
    let outcome = match complete(&host, Some(9)) {
        Ok(completion) if completion.is_cut_off => "cut off".into(),
        Ok(_) => "complete".into(),
        Err(Failure::Prompt(error)) => format!("prompt {}", id(error)),
        Err(Failure::Call(error)) => format!("call {}", id(error)),
        Err(Failure::Fatal(error)) => format!("stop {}", id(error)),
    };
    (outcome, host.requests.borrow().len())
}

#[test]
fn a_reply_is_taken_for_what_its_ending_says() {
    for (reasons, wanted, calls) in [
        (
            &["stop", "tool_calls", "function_call", "eos"][..],
            "complete",
            1,
        ),
        (&["length", "model_length", "repetition"], "cut off", 1),
        (
            &["content_filter", "content_filter: PROHIBITED_CONTENT"],
            "prompt filtered",
            1,
        ),
        (
            &["error", "abort", "aborted", "insufficient_system_resource"],
            "call aborted",
            3,
        ),
    ] {
        for reason in reasons {
            assert_eq!(
                outcome(completion("Answer: B", reason)),
                (wanted.into(), calls),
                "{reason}"
            );
            let host = FakeHost::scripted(vec![completion("B", reason); 3]);
            assert_eq!(call(&client(), &host, None).1.finish_reason, *reason);
        }
    }
}

#[test]
fn each_error_gets_its_own_remedy() {
    #[rustfmt::skip]
    let cases = [
        (408, json!({"message": "slow"}), "call status", 3),
        (503, json!({"message": "busy"}), "call status", 3),
        (429, json!({"message": "slow down"}), "stop rate-limited", 5),
        (401, json!({"message": "no"}), "stop denied", 1),
        (403, json!({"message": "not in your region"}), "stop denied", 1),
        (404, json!({"message": "no such model"}), "stop missing", 1),
        (429, json!({"code": "insufficient_quota"}), "stop no-credit", 1),
        (429, json!({"code": "credit_balance_exhausted"}), "stop no-credit", 1),
        (400, json!({"message": "Your credit balance is too low"}), "stop no-credit", 1),
        (402, json!({"message": "Insufficient Balance"}), "stop no-credit", 1),
        (400, json!({"code": "Arrearage", "message": "Access denied"}), "stop no-credit", 1),
        (429, json!({"code": "insufficient_quota", "message": "Allocated quota exceeded"}), "stop rate-limited", 5),
        (404, json!({"message": "Only supported in v1/responses"}), "stop responses-only", 1),
        (403, json!({"message": "m requires moderation"}), "prompt filtered", 1),
        (200, json!({"code": 403, "message": "flagged", "metadata": {"reasons": ["x"]}}), "prompt filtered", 1),
        (400, json!({"code": "content_filter"}), "prompt filtered", 1),
        (400, json!({"code": "data_inspection_failed"}), "prompt filtered", 1),
        (429, json!({"message": "Request too large for m on tokens per min"}), "prompt over-minute-limit", 1),
        (413, json!({"message": "no"}), "prompt too-long", 1),
        (400, json!({"code": "context_length_exceeded"}), "prompt too-long", 1),
        (400, json!({"message": "exceeds the available context size"}), "prompt too-long", 1),
        (400, json!({"message": "The input token count is 9"}), "prompt too-long", 1),
        (400, json!({"message": "Range of input length should be [1, 9]"}), "prompt too-long", 1),
        (400, json!({"message": "'max_tokens' is too large for a context length of 4"}), "prompt too-long", 1),
        (400, json!({"message": "max_tokens is too large", "param": "max_tokens"}), "stop setting-refused", 1),
        (400, json!({"message": "Tools need reasoning_effort 'none'"}), "stop reasoning-effort", 1),
        (400, json!({"message": "Cannot parse: my body temperature and fluid balance"}), "call status", 1),
    ];
    for (status, error, wanted, calls) in cases {
        let response = (status, json!({"error": error}).to_string());
        assert_eq!(
            outcome(response),
            (wanted.into(), calls),
            "{status} {error}"
        );
    }
}

#[test]
fn the_servers_words_are_quoted_whatever_their_form() {
    for body in [
        r#"{"error": {"message": "Go away"}}"#,
        r#"[{"error": {"message": "Go away"}}]"#,
        r#"{"detail": "Go away"}"#,
        "Go away",
    ] {
        for status in [400, 401, 402, 404, 413] {
            let failure = complete(&FakeHost::scripted(vec![(status, body.into())]), None);
            assert!(
                format!("{failure:?}").contains("\"Go away\""),
                "{failure:?}"
            );
        }
    }
}

#[test]
fn a_parameter_is_given_up_only_once_a_call_has_worked_without_it() {
    for (status, message, wanted) in [
        (
            400,
            "Unsupported value: 'temperature' does not support 0",
            "no-temperature",
        ),
        (
            400,
            "`temperature` is deprecated for this model",
            "no-temperature",
        ),
        (
            400,
            "Unsupported parameter: 'max_tokens'",
            "max_completion_tokens",
        ),
        (422, "Unknown name stream_options", "no-stream-options"),
        (
            400,
            "Your organization must be verified to stream this model",
            "no-stream",
        ),
        (500, "Cannot use tools with stream", "no-stream"),
    ] {
        let client = client();
        let host = FakeHost::scripted(vec![error(status, message); 5]);
        assert!(call(&client, &host, Some(9)).0.is_err() && client.adjustments().is_empty());
        let host = FakeHost::scripted(vec![error(status, message), completion("ok", "stop")]);
        assert!(call(&client, &host, Some(9)).0.is_ok(), "{message}");
        assert_eq!(client.adjustments(), [wanted]);
    }
}

#[test]
fn a_temperature_that_the_user_chose_is_not_dropped() {
    let tuning = Tuning {
        temperature: Some(0.5),
        ..Tuning::default()
    };
    let host = FakeHost::scripted(vec![
        error(400, "temperature is not supported"),
        completion("ok", "stop"),
    ]);
    let (outcome, _) = call(&Client::new(endpoint("m"), &tuning).unwrap(), &host, None);
    assert!(matches!(
        outcome,
        Err(Failure::Fatal(EndpointError::SettingRefused { .. }))
    ));
}
