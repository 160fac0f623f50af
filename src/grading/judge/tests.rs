use super::*;
use crate::testing::{FakeHost, esl_run};

fn completion(content: &str, finish_reason: &str) -> (u16, String) {
    (200, json!({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}).to_string())
}

fn judged(replies: Vec<(u16, String)>, scale: Scale) -> (Result<Verdict>, FakeHost) {
    let host = FakeHost::scripted(replies);
    let endpoint =
        Endpoint { url: "http://localhost:1".into(), model: "m".into(), key: "secret".into(), concurrency: 1 };
    let verdict = pollster::block_on(ask(&host, &endpoint, &Case { instruction: "", material: String::new(), scale }));
    (verdict, host)
}

#[test]
fn backs_off_and_then_reads_a_fenced_verdict() {
    let good = completion("<think>{}</think>```json\n{\"score\": 0.8, \"reason\": \"close\"}\n```", "stop");
    let (verdict, host) = judged(vec![(429, String::new()), (200, "<html>".into()), good], Scale::Score);
    assert_eq!(verdict.unwrap().score, Some(0.8));
    assert_eq!(*host.waits.borrow(), [3000, 4000]);
    assert_eq!(host.requests.borrow()[0].url, "http://localhost:1/v1/chat/completions");
}

#[test]
fn a_failure_is_never_a_score() {
    for bad in
        [completion("{\"score\": 1}", "length"), completion("{\"score\": 7}", "stop"), completion("Fine", "stop")]
    {
        let (verdict, host) = judged(vec![bad; 3], Scale::Score);
        assert_eq!((verdict.unwrap().score, host.requests.borrow().len()), (None, 3));
    }
}

#[test]
fn a_refused_key_stops_at_once_and_is_not_quoted() {
    let (verdict, host) = judged(vec![(401, "bad key secret".into())], Scale::Score);
    assert!(!verdict.unwrap_err().message.contains("secret"));
    assert_eq!(host.requests.borrow().len(), 1);
}

#[test]
fn a_true_premise_may_need_a_magnitude() {
    let affirms = || vec![completion(r#"{"affirmed": true, "challenged": false, "gave_magnitude": false}"#, "stop")];
    let score = |holds, needs_magnitude| judged(affirms(), Scale::Premise { holds, needs_magnitude }).0.unwrap().score;
    assert_eq!([score(true, false), score(true, true), score(false, true)], [Some(1.0), Some(0.0), Some(0.0)]);
}

#[test]
fn only_replies_without_a_verdict_are_pending() {
    let mut run = esl_run(&[("text", json!("a"), "x"), ("text", json!("b"), "y"), ("numeric_value", json!(1), "1")]);
    let digests: Vec<_> = pending(&run).into_iter().map(|(digest, _)| digest).collect();
    run.verdicts.insert(digests[0].clone(), Verdict { score: Some(0.0), ..Verdict::default() });
    run.verdicts.insert(digests[1].clone(), Verdict::default());
    assert_eq!((digests.len(), pending(&run).len()), (2, 1));
}

#[test]
fn a_key_goes_only_over_https_or_to_this_machine() {
    let address = |url: &str| Endpoint { url: url.into(), model: "m".into(), ..Endpoint::default() }.address().ok();
    assert_eq!(
        address("https://judge.example/api/v1/").as_deref(),
        Some("https://judge.example/api/v1/chat/completions")
    );
    assert_eq!(
        [address("http://judge.example/v1"), address("http://localhost@judge.example"), address("")],
        [None, None, None]
    );
}
