//! The runner against a scripted server.

use super::*;
use serde_json::{Value, json};
use std::sync::Arc;
use vitalscope_endpoint::testing::{completion, endpoint};
use vitalscope_endpoint::{Bill, Usage};
use vitalscope_message::{Message, Result};
use vitalscope_model::{Bank, Facets, Question};
use vitalscope_source::testing::FakeHost;

struct Echo;

impl Tools for Echo {
    fn call(&self, name: &str, arguments: &Value) -> Result<String, String> {
        Ok(format!("{name} {arguments}"))
    }
}

fn runner_within(settings: &Settings, budget: Budget) -> Runner {
    let tools = vec![json!({"function": {"name": "echo"}})];
    let provider = Provider {
        endpoint: endpoint("m"),
        budget,
        ..Provider::default()
    };
    Runner::new(
        provider,
        &Bank::default(),
        settings,
        tools,
        Message::to_string,
    )
    .unwrap()
}

fn runner(settings: &Settings) -> Runner {
    runner_within(settings, Budget::default())
}

fn pay(runner: &Runner, host: &FakeHost) -> Paid<Row> {
    let task = Task {
        id: "q".into(),
        epoch: None,
        digest: String::new(),
        prompt: Prompt::of_user(&"x".repeat(400), 4.0),
        tools: Some(Arc::new(Echo)),
    };
    pollster::block_on(runner.ask(host, &task, &|_| ()))
}

fn ask(runner: &Runner, host: &FakeHost) -> Result<Row> {
    let Paid { record, stop } = pay(runner, host);
    stop.map_or_else(|| Ok(record.unwrap()), Err)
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
    assert_eq!(
        (row.answer.as_deref(), row.bill().all().total()),
        (Some("7"), 260)
    );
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
    let last = &sent(&host, 1)["messages"][3];
    assert!(last["role"] == "user" && last["content"].to_string().contains("final answer"));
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
    // 20 earlier, 100 for the prompt, 7 for the tool's definition and 1 for the reply.
    let is_within = |limit: u64| {
        let budget = Budget {
            max_tokens: limit.try_into().ok(),
            ..Budget::default()
        };
        let runner = runner_within(&Settings::default(), budget);
        let counted = Usage {
            prompt_tokens: 20,
            completion_tokens: 0,
        };
        runner.driver.resume_from(Bill {
            counted,
            ..Bill::default()
        });
        ask(&runner, &FakeHost::scripted(vec![completion("A", "stop")])).unwrap();
        runner.driver.may_spend().is_ok()
    };
    assert_eq!([0, 129, 128].map(is_within), [true, true, false]);
}

#[test]
fn a_limit_on_cost_stops_an_agent_between_its_steps_and_its_row_keeps_the_tokens() {
    let budget = Budget {
        max_cost: Some(0.003),
        input_price: Some(10.0),
        output_price: Some(200.0),
        max_tokens: None,
    };
    let runner = runner_within(&Settings::default(), budget);
    let host = FakeHost::scripted(vec![reply(calling(&[json!("{}")]), 100); 9]);
    let Paid { record, stop } = pay(&runner, &host);
    assert_eq!(stop.unwrap().to_string(), "over-cost-budget cost=(0.0040)");
    assert_eq!(record.unwrap().bill().all().total(), 210);
}

#[test]
fn a_question_that_the_server_drops_from_a_long_loop_fails() {
    let fails = |counts: [u64; 2], length: usize| {
        let step = calling(&[json!({"a": "x".repeat(length)})]);
        let script = vec![
            reply(step, counts[0]),
            reply(json!({"content": "7"}), counts[1]),
        ];
        row_of(script)
            .error
            .is_some_and(|error| error.starts_with("question-dropped"))
    };
    assert!(fails([3000, 2900], 10) && fails([3900, 4096], 8000) && fails([4096, 4096], 8000));
    assert!(!fails([3000, 3005], 10) && !fails([3000, 4200], 8000) && !fails([100, 100], 8000));
}

#[test]
fn a_tool_call_without_an_id_gets_one_and_a_tool_that_is_not_offered_is_refused() {
    let call = |name| json!({"id": "", "function": {"name": name, "arguments": "{}"}});
    let step = json!({"tool_calls": [call("echo"), call("other")]});
    let host = FakeHost::scripted(vec![reply(step, 100), completion("7", "stop")]);
    let row = ask(&runner(&Settings::default()), &host).unwrap();
    let messages = &sent(&host, 1)["messages"];
    let ids = [0, 1].map(|nth| &messages[1]["tool_calls"][nth]["id"]);
    assert!(ids[0] != ids[1] && ids[0] != "");
    assert_eq!(ids, [2, 3].map(|nth| &messages[nth]["tool_call_id"]));
    assert_eq!(row.tool_calls[1].result, "Error: There is no such tool.");
}

#[test]
fn nothing_more_is_paid_for_once_a_result_cannot_be_kept() {
    let (runner, host) = (runner(&Settings::default()), FakeHost::default());
    let paid = std::cell::Cell::new(0);
    let pay = async |()| {
        paid.set(paid.get() + 1);
        Paid {
            record: Some(()),
            stop: None,
        }
    };
    let jobs = futures_util::stream::iter(vec![Ok(()); 9]);
    let driving = runner
        .driver
        .drive(&host, jobs, pay, async |()| Err(RunError::NoText.into()));
    assert!(pollster::block_on(driving).is_err() && runner.driver.may_spend().is_err());
    assert_eq!(paid.get(), 1);
}

#[test]
fn a_changed_setting_is_named_and_only_a_limit_may_rise() {
    let label = |limit| {
        runner(&Settings {
            max_tokens: Some(limit),
            ..Settings::default()
        })
        .register
        .label
    };
    assert_eq!(label(9).continues(&label(9)), Ok(()));
    assert_eq!(label(10).continues(&label(9)), Ok(()));
    assert_eq!(
        label(8).continues(&label(9)).unwrap_err().to_string(),
        "setting-changed setting=(max_tokens) was=(9) now=(8)"
    );
}

#[test]
fn a_released_row_is_continued_and_keeps_what_was_added_to_it() {
    let runner = runner(&Settings::default());
    let settings = json!({"server": "http://localhost:1/v1", "questions": runner.register.label.settings["questions"],
        "max_tokens": null, "reasoning_effort": null, "max_steps": 30, "tools": ["echo"]});
    let line = json!({"id": "q", "answer": "A", "format": 1, "runner": "vitalscope 0.1.0", "model": "m", "bank": "",
        "settings": settings, "finish_reason": "stop", "tool_calls": [], "usage": null, "seconds": 1.5, "mine": 7});
    let row = Row::read(line.to_string().as_bytes()).unwrap();
    assert_eq!(runner.register.continues(&row), Ok(()));
    assert_eq!(row.line().trim(), line.to_string());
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
