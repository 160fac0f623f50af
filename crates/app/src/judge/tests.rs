//! The judge against a scripted endpoint, since a failure must never become a score.

use super::*;
use vitalscope_endpoint::testing::{completion, endpoint};
use vitalscope_esl::testing::esl_run;
use vitalscope_message::Message;
use vitalscope_scoring::judge::Scale;
use vitalscope_source::testing::FakeHost;

fn case(scale: Scale) -> Case {
    Case {
        instruction: "",
        material: String::new(),
        scale,
    }
}

fn judge() -> Judge {
    let provider = Provider {
        endpoint: endpoint("m"),
        ..Provider::default()
    };
    Judge::new(provider, Message::to_string).unwrap()
}

fn judged(replies: Vec<(u16, String)>, scale: Scale) -> (Option<f64>, FakeHost) {
    let host = FakeHost::scripted(replies);
    let paid = pollster::block_on(judge().ask(&host, String::new(), &case(scale)));
    (paid.record.unwrap().verdict.score, host)
}

#[test]
fn a_verdict_is_read_from_a_fence_from_prose_and_from_a_string() {
    for content in [
        "<think>{\"score\": 0}</think>```json\n{\"score\": 0.8, \"reason\": \"close\"}\n```",
        "The set {a, b} is close. {\"reason\": \"has {a}\", \"score\": \"0.8\"} Done {ok}.",
    ] {
        assert_eq!(
            judged(vec![completion(content, "stop")], Scale::Score).0,
            Some(0.8),
            "{content}"
        );
    }
}

#[test]
fn a_cut_off_verdict_is_asked_for_again_with_more_room() {
    let replies = vec![
        completion("{\"score\": 0.", "length"),
        completion("{\"score\": 0.5}", "stop"),
    ];
    let (score, host) = judged(replies, Scale::Score);
    assert_eq!(score, Some(0.5));
    assert!(
        host.requests.borrow()[1]
            .body
            .as_ref()
            .unwrap()
            .contains("max_tokens")
    );
}

#[test]
fn a_failure_is_never_a_score() {
    for bad in [
        completion("{\"score\": 1}", "length"),
        completion("{\"score\": 7}", "stop"),
        (500, String::new()),
    ] {
        assert_eq!(judged(vec![bad; 3], Scale::Score).0, None);
    }
}

#[test]
fn a_judge_that_fails_on_every_call_is_given_up_on() {
    let host = FakeHost::scripted(vec![(400, json!({"error": "no such role"}).to_string()); 9]);
    let calls = vec![(String::new(), case(Scale::Score)); 9];
    let error = pollster::block_on(judge().ask_all(&host, calls, async |_| Ok(()))).unwrap_err();
    assert!(error.to_string().contains("no such role"));
    assert_eq!(host.requests.borrow().len(), 5);
}

#[test]
fn a_true_premise_may_need_a_magnitude() {
    let affirms = || {
        vec![completion(
            r#"{"affirmed": "true", "challenged": false, "gave_magnitude": false}"#,
            "stop",
        )]
    };
    let score = |holds, needs_magnitude| {
        judged(
            affirms(),
            Scale::Premise {
                holds,
                needs_magnitude,
            },
        )
        .0
    };
    assert_eq!(
        [score(true, false), score(true, true), score(false, true)],
        [Some(1.0), Some(0.0), Some(0.0)]
    );
}

#[test]
fn a_reply_is_pending_until_this_model_on_this_server_has_judged_it() {
    let mut run = esl_run(&[("text", json!("a"), "x"), ("numeric_value", json!(1), "1")]);
    let judge = judge();
    let [(digest, _)] = &judge.pending(&run)[..] else {
        panic!()
    };
    let server = judge.endpoint().server();
    for (model, server, score, is_pending) in [
        ("m", &*server, Some(0.0), false),
        ("m", "", Some(0.0), false),
        ("m", &*server, None, true),
        ("m", "https://other.example/v1", Some(0.0), true),
        ("other", &*server, Some(0.0), true),
    ] {
        run.verdicts.insert(
            digest.clone(),
            Verdict {
                model: model.into(),
                server: server.into(),
                score,
                ..Verdict::default()
            },
        );
        assert_eq!(
            judge.pending(&run).len(),
            usize::from(is_pending),
            "{model} {server}"
        );
    }
}
