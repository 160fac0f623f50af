//! Matching replies to the questions of a real kind of bank.

use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Flaw, Format, Reply};
use vitalscope_scoring::Matched;
use vitalscope_wearableqa::testing::letter_bank;

fn counted(format: Format, replies: Vec<Reply>) -> (Vec<Vec<usize>>, Matched) {
    let matched = Matched::new(
        &vitalscope_wearableqa::WearableQa,
        &letter_bank("AB"),
        &predictions(format, replies),
    );
    (
        matched
            .slots
            .iter()
            .map(|slot| slot.counted.clone())
            .collect(),
        matched,
    )
}

fn row(row: usize, gold: &str) -> Reply {
    Reply {
        row: Some(row),
        logged_gold: Some(gold.into()),
        ..Reply::default()
    }
}

#[test]
fn the_last_of_two_replies_counts_and_both_are_kept() {
    let (slots, matched) = counted(
        Format::Jsonl,
        vec![reply("q0", "A"), reply("other", "A"), reply("q0", "B")],
    );
    assert_eq!(
        (slots, &matched.slots[0].replaced, &matched.foreign),
        (vec![vec![2], vec![]], &vec![0], &vec![1])
    );
}

#[test]
fn a_failed_or_empty_reply_never_replaces_a_usable_one() {
    let failed = Reply {
        flaw: Some(Flaw::Failed),
        ..reply("q0", "")
    };
    assert_eq!(
        counted(
            Format::Jsonl,
            vec![reply("q0", "A"), failed.clone(), reply("q0", " ")]
        )
        .0[0],
        [0]
    );
    assert_eq!(
        counted(
            Format::Jsonl,
            vec![failed.clone(), reply("q0", " "), reply("q0", "A")]
        )
        .0[0],
        [2]
    );
    let repeats = [1, 2].map(|epoch| Reply {
        epoch: Some(epoch),
        ..reply("q0", "A")
    });
    assert_eq!(
        counted(Format::OpenaiBatch, [&repeats[..], &[failed]].concat()).0[0],
        [0, 1]
    );
}

#[test]
fn repeats_are_laid_out_as_each_tool_does() {
    let end_to_end = vec![row(0, "A"), row(1, "B"), row(2, "A"), row(3, "B")];
    assert_eq!(counted(Format::Opencompass, end_to_end).0, [[0, 2], [1, 3]]);
    let adjacent = vec![row(0, "A"), row(1, "A"), row(2, "B"), row(3, "1")];
    assert_eq!(counted(Format::Evalscope, adjacent).0, [[0, 1], [2, 3]]);
    let suffixed = vec![
        reply("q0-r1", "A"),
        reply("q0-r2", "A"),
        reply("q1", "A"),
        reply("q1__2", "A"),
    ];
    assert_eq!(
        counted(Format::AnthropicBatch, suffixed).0,
        [[0, 1], [2, 3]]
    );
}

#[test]
fn rows_whose_gold_differs_are_not_matched() {
    let (_, matched) = counted(Format::LmEval, vec![row(0, "A"), row(1, "C")]);
    assert_eq!(
        (
            matched.answered(),
            matched.rows_refused,
            matched.gold_differs
        ),
        (0, true, vec![1])
    );
}
