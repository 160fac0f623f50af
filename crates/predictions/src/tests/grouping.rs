//! Which files are one run.

use super::*;
use std::ops::Range;

/// A file that answers these questions, with any further fields on each line.
fn answering(numbers: Range<usize>, more: &str) -> String {
    let line = |n| format!("{{\"id\": \"u_AT_demo_Q{n}\", \"answer\": \"ANSWER: 1\"{more}}}\n");
    numbers.map(line).collect()
}

fn runs_with(files: &[(&str, String)], fields: &Fields) -> Result<Vec<Contents>, ReadError> {
    let input = |(name, text): &(&str, String)| Input::bytes(name, text.clone().into());
    Files::read(files.iter().map(input).collect(), fields, SETUP)?.into_runs()
}

/// The files of each run, or None if the user is asked.
fn runs(files: &[(&str, String)]) -> Option<Vec<String>> {
    let names = |run: &Contents| Vec::from_iter(run.files.iter().map(|file| &*file.name)).join(" ");
    match runs_with(files, &Fields::default()) {
        Ok(runs) => Some(runs.iter().map(names).collect()),
        Err(ReadError::UnclearRuns { .. }) => None,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn files_that_answer_the_same_questions_are_separate_runs_even_of_one_model() {
    let whole = || answering(0..50, r#", "model": "m""#);
    let files = [("p", whole()), ("p", whole()), ("c", answering(0..48, ""))];
    assert_eq!(runs(&files).unwrap(), ["p", "p", "c"]);
}

#[test]
fn shards_retries_and_declared_repeats_are_one_run() {
    let failed = answering(0..10, "").replace("ANSWER: 1", "");
    for files in [
        [("a", answering(0..20, "")), ("b", answering(20..50, ""))],
        [
            ("a", failed + &answering(10..50, "")),
            ("b", answering(0..10, "")),
        ],
        [
            ("a", answering(0..9, r#", "epoch": 1"#)),
            ("b", answering(0..9, r#", "epoch": 2"#)),
        ],
    ] {
        assert_eq!(runs(&files).unwrap(), ["a b"]);
    }
}

#[test]
fn a_model_a_benchmark_or_a_folder_tells_whose_shard_is_whose() {
    let (first, second) = (
        |more| answering(0..20, more),
        |more| answering(20..40, more),
    );
    let (x, y) = (r#", "model": "x""#, r#", "model": "y""#);
    let by_model = [
        ("1", first(x)),
        ("2", first(y)),
        ("3", second(y)),
        ("4", second(x)),
    ];
    assert_eq!(runs(&by_model).unwrap(), ["1 4", "2 3"]);

    let by_folder = [
        ("x/1", first("")),
        ("y/1", first("")),
        ("y/2", second("")),
        ("x/2", second("")),
    ];
    assert_eq!(runs(&by_folder).unwrap(), ["x/1 x/2", "y/1 y/2"]);

    let other_benchmark = first("").replace("u_AT_demo", "Pop");
    assert_eq!(
        runs(&[("a", first("")), ("b", other_benchmark)]).unwrap(),
        ["a", "b"]
    );
}

#[test]
fn what_is_unclear_is_asked_and_the_answer_is_followed() {
    let (first, second) = (|| answering(0..20, ""), || answering(20..40, ""));
    assert_eq!(
        runs(&[("a", first()), ("b", first()), ("c", second())]),
        None
    );

    let files = [("a", answering(0..30, "")), ("b", second())];
    assert_eq!(runs(&files), None);
    for (said, wanted) in [([0, 0], 1), ([5, 2], 2)] {
        let fields = Fields {
            runs: Some(said.into()),
            ..Fields::default()
        };
        assert_eq!(runs_with(&files, &fields).unwrap().len(), wanted);
    }
}

#[test]
fn each_opencompass_run_counts_its_own_rows() {
    let part = || json!({"0": {"origin_prompt": "?", "prediction": "A", "gold": "A"}}).to_string();
    let files = ["x/q_0.json", "x/q_1.json", "y/q_0.json", "y/q_1.json"].map(|name| (name, part()));
    let rows = |run: &Contents| Vec::from_iter(run.replies.iter().filter_map(|reply| reply.row));
    let runs = runs_with(&files, &Fields::default()).unwrap();
    assert_eq!(Vec::from_iter(runs.iter().map(rows)), [[0, 1], [0, 1]]);
}

proptest! {
    #[test]
    fn no_reply_is_lost_and_no_run_answers_a_question_twice(
        ranges in prop::collection::vec((0..4usize, 1..4usize), 1..6),
    ) {
        let file = |(start, length): &(usize, usize)| ("f", answering(start * 5..(start + length) * 5, ""));
        let files: Vec<_> = ranges.iter().map(file).collect();
        if let Ok(runs) = runs_with(&files, &Fields::default()) {
            let mut distinct = 0;
            for run in &runs {
                distinct += std::collections::HashSet::<_>::from_iter(pairs(run)).len();
            }
            prop_assert_eq!(distinct, ranges.iter().map(|(_, length)| length * 5).sum::<usize>());
        }
    }
}
