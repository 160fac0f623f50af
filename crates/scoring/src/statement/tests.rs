//! Finding a reply's statement, however it is dressed.

use super::*;

fn statement(reply: &str) -> Option<String> {
    Visible::of(reply).marked_text()
}

#[test]
fn a_statement_is_found_through_any_dressing() {
    for reply in [
        "**Final answer:** 42",
        "## Answer\n\n`42`",
        "ANSWER：４２",
        "$$\\text{Answer: } \\mathbf{42}$$",
        "So \\(\\boxed{\\text{42}}\\)",
        "<answer>\n42\n</answer>",
        "<|begin_of_box|>42<|end_of_box|>",
        "```json\n{\"reason\": \"the answer is long\", \"final_answer\": 42, \"confidence\": 0.9}\n```",
        "{'answer': 42, 'confidence': 0.9}",
        "Steps fall. The answer to this question is 42",
        "所以最终答案是42",
        "ANSWER: 42<｜end▁of▁sentence｜>",
        "ANSWER: 42</s>",
    ] {
        assert_eq!(statement(reply).as_deref(), Some("42"), "{reply}");
    }
}

#[test]
fn an_answer_line_outranks_whatever_stands_around_it() {
    for other in [
        "Note: this answer is based on 365 readings.",
        "Confidence in the final answer: 90%",
        "Reason for my answer: 7 days are missing",
        "The second-best choice is 3.",
        "Alternative answer: 3",
        "Then the answer is 3.",
        "\\boxed{3}",
        "Final answer:",
        "ANSWER: <number>",
    ] {
        assert_eq!(
            statement(&format!("ANSWER: 42\n\n{other}")).as_deref(),
            Some("42"),
            "{other}"
        );
        assert_eq!(
            statement(&format!("{other}\nANSWER: 42")).as_deref(),
            Some("42"),
            "{other}"
        );
    }
    assert_eq!(
        statement("ANSWER: 3\nNo, wait.\nANSWER: 42").as_deref(),
        Some("42")
    );
}

#[test]
fn drafts_are_no_statements() {
    for reply in [
        "<think>Answer: 3</think>42",
        "Answer: 3</think>42",
        "[THINK]Answer: 3[/THINK]42",
        "<seed:think>Answer: 3</seed:think>42",
        "◁think▷Answer: 3◁/think▷42",
        "<|begin_of_thought|>Answer: 3<|end_of_thought|>42",
        "<|channel|>analysis<|message|>Answer: 3<|end|><|start|>assistant<|channel|>final<|message|>42<|return|>",
        "analysisAnswer: 3assistantfinal42",
    ] {
        assert_eq!(Visible::of(reply).text(), "42", "{reply}");
    }
    let unfinished = Visible::of("<think>Answer: 3");
    assert!(unfinished.text().is_empty() && unfinished.is_cut_off());
}

#[test]
fn a_list_below_its_marker_is_taken_whole() {
    assert_eq!(
        statement("ANSWER:\n1. a\n\n2. b\n\nHope this helps.").as_deref(),
        Some("1. a\n2. b")
    );
    assert_eq!(
        statement("Answer: these two:\n\n- a\n- b\nDone").as_deref(),
        Some("these two:\n- a\n- b")
    );
}
