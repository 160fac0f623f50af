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
