//! What each tool logs beside a reply.

use super::*;
use vitalscope_model::{ToolCall, Trace};

const ID: &str = "u_AT_demo_Q1";

fn trace_of(record: &Value) -> Trace {
    let reply = read_one(record.to_string()).unwrap().replies.remove(0);
    *reply.trace.unwrap_or_default()
}

fn look_up() -> Vec<ToolCall> {
    vec![ToolCall {
        name: "look".into(),
        arguments: r#"{"input":"RHR"}"#.into(),
        result: "61".into(),
    }]
}

#[test]
fn every_batch_service_gives_its_model_reasoning_and_tokens() {
    let usage = json!({"input_tokens": 90, "output_tokens": 10});
    let records = [
        json!({"custom_id": ID, "response": {"body": {
            "model": "m", "usage": {"prompt_tokens": 90, "completion_tokens": 10},
            "choices": [{"message": {"content": "A", "reasoning_content": "Hm."}}]}}}),
        json!({"custom_id": ID, "response": {"body": {
            "model": "m", "usage": usage, "output": [{"type": "reasoning", "summary": [{"text": "Hm."}]}]}}}),
        json!({"custom_id": ID, "result": {"type": "succeeded", "message": {
            "model": "m", "usage": usage, "content": [{"type": "thinking", "thinking": "Hm."}]}}}),
        json!({"key": ID, "response": {
            "modelVersion": "m",
            "usageMetadata": {"promptTokenCount": 90, "candidatesTokenCount": 4, "thoughtsTokenCount": 6},
            "candidates": [{"content": {"parts": [{"text": "Hm.", "thought": true}]}}]}}),
    ];
    let wanted = Trace {
        model: "m".into(),
        reasoning: "Hm.".into(),
        tokens: Some(100),
        output_tokens: Some(10),
        ..Trace::default()
    };
    for record in records {
        assert_eq!(trace_of(&record), wanted, "{record}");
    }
}

#[test]
fn agents_give_their_tool_calls_tokens_and_time() {
    let cost = json!({"m": {"input_tokens": 90, "output_tokens": 10, "total_tokens": 100}});
    let (start, end) = ("2026-10-01T23:59:58.5", "2026-10-02T00:00:01");
    let calls = json!([{"name": "look", "args": {"input": "RHR"}, "result": "61"}]);
    let result = json!({"role": "tool", "tool_call_id": "c", "content": "61"});
    let records = [
        json!({"id": ID, "cost": {"target": cost, "eval": {"judge": {"total_tokens": 7}}},
            "eval": {"result": "scored", "score": 1, "trace": {"test_memory": [{
                "test_reaction_time": start, "target_response_time": end,
                "target_response": {"message_list": [{"content": "A"}], "tool_calls": calls}}]}}}),
        json!({"id": ID, "answer": "A", "start": start, "end": end, "cost": cost, "tool_calls": calls}),
        json!({"id": ID, "answer": "A", "latency_ms": 2500, "model": "m", "usage": cost["m"], "messages": [
            {"tool_calls": [{"id": "c", "function": {"name": "look", "arguments": r#"{"input":"RHR"}"#}}]},
            result]}),
        json!({"id": ID, "epoch": 1, "target": "A", "output": {"completion": "A"}, "total_time": 2.5,
            "model_usage": cost, "messages": [
                {"tool_calls": [{"id": "c", "function": "look", "arguments": {"input": "RHR"}}]}, result]}),
    ];
    let wanted = Trace {
        model: "m".into(),
        tool_calls: look_up(),
        tokens: Some(100),
        output_tokens: Some(10),
        seconds: Some(2.5),
        ..Trace::default()
    };
    for record in records {
        assert_eq!(trace_of(&record), wanted, "{record}");
    }
}

#[test]
fn nothing_is_guessed_and_long_results_are_cut() {
    let vague =
        json!({"id": ID, "answer": "A", "latency": 3, "output_tokens": -1, "start": "soon"});
    assert_eq!(trace_of(&vague), Trace::default());

    let long = json!({"id": ID, "answer": "A", "tool_calls": [{"result": "字".repeat(5000)}]});
    assert_eq!(
        trace_of(&long).tool_calls[0].result,
        "字".repeat(1000) + "…"
    );
}

#[test]
fn a_fragment_is_a_failure_in_any_file_and_an_empty_cut_off_is_not() {
    let flaw = |row: Value| read_one(format!("{row}\n{row}\n")).unwrap().replies[0].flaw;
    let id = "user1_AT_demo_Q1";
    for reason in ["abort", "content_filter"] {
        let choice = json!({"message": {"content": "B"}, "finish_reason": reason});
        let response = json!({"status_code": 200, "body": {"choices": [choice]}});
        assert_eq!(
            flaw(json!({"custom_id": id, "response": response})),
            Some(Flaw::Failed)
        );
        assert_eq!(
            flaw(json!({"id": id, "answer": "B", "finish_reason": reason})),
            Some(Flaw::Failed)
        );
    }
    let cut = json!({"id": id, "answer": "", "error": "No text", "finish_reason": "length"});
    assert_eq!(flaw(cut), Some(Flaw::CutOff));
}

#[test]
fn cached_input_and_hidden_thinking_are_counted() {
    let tokens = |usage: Value| {
        let trace = crate::trace::Tracer::default()
            .usage(&usage)
            .finish()
            .unwrap();
        (trace.tokens, trace.output_tokens)
    };
    let anthropic = json!({"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300, "output_tokens": 4});
    assert_eq!(tokens(anthropic), (Some(325), Some(4)));
    let gemini = json!({"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 90});
    assert_eq!(tokens(gemini), (Some(90), Some(80)));
}

#[test]
fn one_row_of_our_own_is_read_without_a_question() {
    let row = json!({"id": "user1_AT_demo_Q1", "answer": "B", "runner": "vitalscope 0.1.0", "bank": "mine", "reasoning": "Answer: C"});
    let read = read_one(row.to_string()).unwrap();
    assert_eq!(pairs(&read), [("user1_AT_demo_Q1", "B")]);
    assert_eq!(
        read.replies[0].trace.as_ref().unwrap().reasoning,
        "Answer: C"
    );
}
