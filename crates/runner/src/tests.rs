//! The runner against a scripted server.

use super::*;
use serde_json::{Value, json};
use std::sync::Arc;
use vitalscope_endpoint::testing::{completion, endpoint};
use vitalscope_message::{Message, Result};
use vitalscope_model::{Bank, Facets, Question};
use vitalscope_source::testing::FakeHost;

struct Echo;

impl Tools for Echo {
    fn call(&self, name: &str, arguments: &Value) -> Result<String, String> {
        Ok(format!("{name} {arguments}"))
    }
}

fn runner(settings: &Settings) -> Runner {
    let tools = vec![json!({"function": {"name": "echo"}})];
    let say = Message::to_string;
    Runner::new(endpoint("m"), &Bank::default(), settings, tools, say).unwrap()
}

fn ask(runner: &Runner, host: &FakeHost) -> Result<Row> {
    let task = Task {
        id: "q".into(),
        digest: String::new(),
        prompt: Prompt::of_user(&"x".repeat(400), 4.0),
        tools: Some(Arc::new(Echo)),
    };
    pollster::block_on(runner.ask(host, &task, &|_| ()))
}

fn row_of(script: Vec<(u16, String)>) -> Row {
    ask(&runner(&Settings::default()), &FakeHost::scripted(script)).unwrap()
}

fn reply(message: Value, prompt_tokens: u64) -> (u16, String) {
    let usage = json!({"prompt_tokens": prompt_tokens, "completion_tokens": 5});
    let choice = json!({"message": message, "finish_reason": "stop"});
    (
        200,
        json!({"choices": [choice], "usage": usage}).to_string(),
    )
}

fn calling(arguments: &[Value]) -> Value {
    let call = |arguments| json!({"id": "c", "extra_content": 1, "function": {"name": "echo", "arguments": arguments}});
    json!({"role": "assistant", "content": null, "tool_calls": arguments.iter().map(call).collect::<Value>()})
}

fn sent(host: &FakeHost, nth: usize) -> Value {
    let body = host.requests.borrow()[nth].body.clone();
    body.unwrap().parse().unwrap()
}

fn refusal(status: u16, message: &str) -> (u16, String) {
    (status, json!({"error": {"message": message}}).to_string())
}

#[test]
fn tools_are_answered_until_the_reply_and_the_models_message_goes_back_whole() {
    let message = calling(&[
        json!("{\"a\": 1}"),
        json!("{oops"),
        json!(""),
        json!({"b": 2}),
    ]);
    let script = vec![
        reply(message.clone(), 100),
        reply(json!({"content": "7"}), 150),
    ];
    let host = FakeHost::scripted(script);
    let row = ask(&runner(&Settings::default()), &host).unwrap();
    let results: Vec<_> = row.tool_calls.iter().map(|call| &call.result).collect();
    let wanted = [
        "echo {\"a\":1}",
        "Error: The arguments must be one JSON object.",
        "echo {}",
        "echo {\"b\":2}",
    ];
    assert_eq!(results, wanted);
    assert_eq!((row.answer.as_deref(), row.tokens()), (Some("7"), 260));
    let messages = &sent(&host, 1)["messages"];
    assert_eq!(messages[1], message);
    assert_eq!(
        messages[2],
        json!({"role": "tool", "tool_call_id": "c", "content": wanted[0]})
    );
    assert_eq!(Row::read(row.line().as_bytes()), Some(row));
}

#[test]
fn the_last_step_asks_for_an_answer_and_then_the_question_fails() {
    let host = FakeHost::scripted(vec![reply(calling(&[json!("{}")]), 100); 3]);
    let settings = Settings {
        max_steps: 2,
        ..Settings::default()
    };
    let row = ask(&runner(&settings), &host).unwrap();
    assert_eq!(
        (row.error, row.answer.as_deref(), &*row.finish_reason),
        (None, Some(""), "max_steps")
    );
    let choices = [0, 1].map(|nth| sent(&host, nth)["tool_choice"].clone());
    assert_eq!(choices, [Value::Null, json!("none")]);
    assert_eq!(host.requests.borrow().len(), 2);
}

#[test]
fn reasoning_is_kept_apart_from_the_reply() {
    for message in [
        json!({"content": "B", "reasoning": "hm"}),
        json!({"content": "B", "reasoning_content": "hm"}),
        json!({"content": " <think>hm</think>\n\nB"}),
        json!({"content": "hm\n</think>B"}),
    ] {
        let row = row_of(vec![reply(message, 100)]);
        assert_eq!((&*row.reasoning, row.answer.as_deref()), ("hm", Some("B")));
    }
    let row = row_of(vec![completion("<think>hm", "length")]);
    assert_eq!(row.error.as_deref(), Some("cut-off-without-text"));
    let row = row_of(vec![completion("It is", "length")]);
    assert_eq!((&*row.finish_reason, row.error), ("length", None));
}

#[test]
fn no_token_limit_is_sent_unasked_and_adjustments_are_recorded() {
    let host = FakeHost::scripted(vec![completion("A", "stop")]);
    let row = ask(&runner(&Settings::default()), &host).unwrap();
    assert!(sent(&host, 0).get("max_tokens").is_none() && row.adjustments.is_empty());

    let script = vec![
        refusal(400, "temperature is not supported"),
        refusal(400, "max_tokens is not supported"),
        completion("A", "stop"),
    ];
    let settings = Settings {
        max_tokens: Some(9),
        ..Settings::default()
    };
    let row = ask(&runner(&settings), &FakeHost::scripted(script)).unwrap();
    assert_eq!(row.adjustments, ["no-temperature", "max_completion_tokens"]);
}

#[test]
fn a_refusal_of_tools_with_reasoning_stops_the_run_and_an_effort_is_passed_on() {
    let host = FakeHost::scripted(vec![refusal(400, "Tools need reasoning_effort 'none'")]);
    let error = ask(&runner(&Settings::default()), &host).unwrap_err();
    assert!(error.to_string().starts_with("endpoint-reasoning-effort"));

    let host = FakeHost::scripted(vec![completion("A", "stop")]);
    let settings = Settings {
        reasoning_effort: Some("none".into()),
        ..Settings::default()
    };
    ask(&runner(&settings), &host).unwrap();
    assert_eq!(sent(&host, 0)["reasoning_effort"], "none");
}

#[test]
fn passing_faults_are_retried_and_lasting_ones_stop_the_run() {
    for status in [408, 429, 500, 503] {
        let row = row_of(vec![refusal(status, "busy"), completion("A", "stop")]);
        assert_eq!(row.answer.as_deref(), Some("A"), "{status}");
    }
    let lasting = [401, 402, 403, 404].map(|status| refusal(status, "no"));
    for fault in [&lasting[..], &[refusal(429, "insufficient_quota")]].concat() {
        let host = FakeHost::scripted(vec![fault, completion("A", "stop")]);
        assert!(ask(&runner(&Settings::default()), &host).is_err());
    }
}

#[test]
fn long_prompts_fail_one_by_one_and_other_refusals_stop_the_run_after_five() {
    let runner = runner(&Settings::default());
    let host = FakeHost::scripted(vec![refusal(400, "over the context window"); 9]);
    assert!((0..9).all(|_| ask(&runner, &host).is_ok_and(|row| row.error.is_some())));
    let host = FakeHost::scripted(vec![refusal(400, "bad role"); 5]);
    let goes_on: Vec<_> = (0..5).map(|_| ask(&runner, &host).is_ok()).collect();
    assert_eq!(goes_on, [true, true, true, true, false]);
}

#[test]
fn a_prompt_seems_cut_if_the_server_counts_under_half_of_it() {
    let seems_cut = |tokens| row_of(vec![reply(json!({"content": "A"}), tokens)]).prompt_seems_cut;
    assert_eq!([49, 50, 0].map(seems_cut), [true, false, false]);
}

#[test]
fn the_budget_counts_earlier_tokens_and_an_estimate_where_the_server_counts_none() {
    let runner = runner(&Settings::default());
    ask(&runner, &FakeHost::scripted(vec![completion("A", "stop")])).unwrap();
    let is_within = |limit| {
        runner
            .keep_within(Budget {
                limit,
                spent_earlier: 20,
            })
            .is_ok()
    };
    assert_eq!(
        [None, Some(121), Some(120)].map(is_within),
        [true, true, false]
    );
}

#[test]
fn a_changed_setting_is_named() {
    let before = runner(&Settings::default());
    let after = runner(&Settings {
        max_tokens: Some(9),
        ..Settings::default()
    });
    assert_eq!(before.label().continues(before.label()), Ok(()));
    let error = after.label().continues(before.label()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "setting-changed setting=(max_tokens) was=(null) now=(9)"
    );
}

#[test]
fn a_sample_follows_its_seed_and_filters_and_holds_every_smaller_one() {
    let question = |n: usize| Question {
        id: n.to_string(),
        facets: Facets(vec![("third".into(), (n % 3).to_string())]),
        ..Question::default()
    };
    let bank = Bank {
        questions: (0..90).map(question).collect(),
        ..Bank::default()
    };
    let pick = |sample, seed| {
        let filters = ["0", "1"]
            .map(|value| ("third".into(), value.into()))
            .into();
        let selection = Selection {
            filters,
            sample,
            seed,
        };
        selection.of(&bank).unwrap()
    };
    assert_eq!(pick(None, 1).len(), 60);
    assert_eq!(pick(Some(20), 1)[..5], pick(Some(5), 1));
    assert_ne!(pick(Some(5), 2), pick(Some(5), 1));
}
