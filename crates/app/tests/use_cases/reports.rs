//! Totals, comparisons and exports, on small runs of both benchmarks.

use proptest::prelude::*;
use serde_json::json;
use vitalscope_app::export::{Export, csv, report as document};
use vitalscope_app::{Scored, benchmarks};
use vitalscope_esl::Esl;
use vitalscope_esl::testing::esl_run;
use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Flaw, Format, Reply, Run, Verdict};
use vitalscope_scoring::baselines::Baseline;
use vitalscope_scoring::compare::{self, Conclusion};
use vitalscope_scoring::{Graded, ReadBy, Status, Summary, Total, judge_cases, submission};
use vitalscope_wearableqa::testing::letter_bank;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

fn grade(run: &Run) -> Graded {
    Graded::new(benchmarks::of(&run.bank.id), run)
}

fn summary(run: &Run) -> Summary {
    Summary::new(run, &grade(run))
}

fn export(run: &Run, what: &Export) -> String {
    Scored::new(run.clone()).export(what, &WORDS).unwrap()
}

fn refusal(file: &[u8]) -> String {
    WORDS.say(&document::open("r.json", file).unwrap_err().message)
}

fn letter_run(gold: &str, answers: &[&str]) -> Run {
    let replies = answers
        .iter()
        .enumerate()
        .map(|(index, answer)| reply(&format!("q{index}"), answer))
        .collect();
    Run {
        bank: letter_bank(gold),
        predictions: predictions(Format::Jsonl, replies),
        ..Run::default()
    }
}

fn mixed_run() -> Run {
    let mut run = esl_run(&[
        ("numeric_value", json!(5), "ANSWER: 5"),
        ("text", json!("2024-01-01, 7"), "ANSWER: 2024-01-01, 9"),
        ("behavioral", json!("false"), "Not so."),
        ("numeric_value", json!(5), "502 Bad Gateway"),
        ("text", json!("x"), "unsent"),
    ]);
    run.predictions.replies.pop();
    run
}

#[test]
fn each_status_enters_the_total_as_documented() {
    let run = mixed_run();
    let statuses: Vec<_> = grade(&run).items.iter().map(|item| item.status).collect();
    assert_eq!(
        statuses,
        [
            Status::Scored,
            Status::Estimated,
            Status::Ungraded,
            Status::Error,
            Status::Missing
        ]
    );
    let found = summary(&run);
    assert_eq!(
        found.total,
        Total {
            score: Some(0.5),
            by_dimension: Some(0.5),
            low: Some(0.25),
            high: Some(0.75),
            estimate: true
        }
    );
    assert_eq!(
        (found.rule_scored.mean, found.of_answered.mean),
        (Some(1.0), Some(0.75))
    );
}

fn judged_run(scores: [Option<f64>; 2]) -> Run {
    let mut run = mixed_run();
    for ((digest, _), score) in judge_cases(&Esl, &run).into_iter().zip(scores) {
        run.verdicts.insert(
            digest,
            Verdict {
                score,
                model: "mine".into(),
                reason: "why".into(),
                ..Verdict::default()
            },
        );
    }
    run
}

#[test]
fn verdicts_settle_the_total_and_name_their_judge() {
    let run = judged_run([Some(0.2), Some(1.0)]);
    let found = summary(&run);
    assert_eq!(
        (found.total.estimate, found.total.low, found.total.score),
        (false, found.total.high, Some(2.2 / 4.0))
    );
    assert!(export(&run, &Export::Markdown).contains("your own judge, mine"));
}

#[test]
fn a_failed_verdict_changes_no_figure() {
    assert_eq!(summary(&judged_run([None, None])), summary(&mixed_run()));
}

#[test]
fn the_total_with_failures_as_0_stands_beside_the_one_without_them() {
    let run = esl_run(&[
        ("numeric_value", json!(5), "ANSWER: 5"),
        ("numeric_value", json!(5), "502 Bad Gateway"),
    ]);
    let report: serde_json::Value = serde_json::from_str(&export(&run, &Export::Json)).unwrap();
    assert_eq!(
        [
            &report["total"]["score"],
            &report["total"]["failures_as_zero"]
        ],
        [1.0, 0.5]
    );
    assert!(export(&run, &Export::Latex).contains("with failures as 0 & 50.0"));
    assert!(export(&run, &Export::Csv).contains("\"error\",\"false\","));
}

#[test]
fn a_report_saved_with_sorted_keys_opens_with_its_verdicts() {
    let run = judged_run([Some(0.2), Some(1.0)]);
    let report = export(&run, &Export::Json);
    let mut sorted: serde_json::Value = serde_json::from_str(&report).unwrap();
    sorted.sort_all_objects();
    let sorted = format!("{sorted:#}");
    assert!(document::is_report(&mut sorted.as_bytes()));
    assert_eq!(
        summary(&document::open("r.json", sorted.as_bytes()).unwrap()),
        summary(&run)
    );
}

#[test]
fn a_reply_that_the_harness_could_not_judge_is_an_error_and_is_still_submitted() {
    let mut run = esl_run(&[("text", json!("a"), "ANSWER: a")]);
    run.predictions.replies[0].flaw = Some(Flaw::Unjudged);
    let graded = grade(&run);
    assert_eq!(
        (graded.items[0].status, judge_cases(&Esl, &run).len()),
        (Status::Error, 1)
    );
    assert_eq!(
        submission::write(&Esl, &run, &graded.matched, false).1.kept,
        1
    );
}

#[test]
fn outcomes_and_gaps_are_counted_apart() {
    let mut run = letter_run(
        "AAAAAAA",
        &[
            "A",
            "B",
            "Answer: **A**",
            "",
            "A firm choice is impossible",
            "x",
        ],
    );
    run.predictions.replies[5].flaw = Some(Flaw::Failed);
    let found = summary(&run);
    let outcomes: Vec<_> = found
        .outcomes
        .iter()
        .map(|(outcome, n)| (outcome.name(), *n))
        .collect();
    assert_eq!(
        outcomes,
        [
            ("right", 2),
            ("wrong", 1),
            ("unreadable", 1),
            ("empty", 1),
            ("missing", 1),
            ("failed", 1)
        ]
    );
    assert_eq!(
        (found.lost, found.lucky, found.total.by_dimension),
        ((1.0 / 7.0, 1), (1.0 / 7.0, 1), None)
    );
}

#[test]
fn epochs_are_averaged_for_each_question() {
    let mut run = letter_run("AB", &["A", "B"]);
    run.predictions.replies.push(Reply {
        epoch: Some(2),
        ..reply("q0", "C")
    });
    assert_eq!(summary(&run).total.score, Some(0.75));
}

#[test]
fn a_comparison_pairs_what_both_answered_and_refuses_another_bank() {
    let runs = [
        letter_run("AAAA", &["A", "A", "A", "B"]),
        letter_run("AAAA", &["A", "B", "B"]),
        letter_run("BBBB", &["A"]),
    ];
    let graded = runs.each_ref().map(grade);
    let found = compare::compare(
        (&runs[0], &graded[0]),
        (&runs[1], &graded[1]),
        ReadBy::Official,
    )
    .unwrap();
    assert_eq!(
        (found.total.paired.mean, found.left_out, found.flips.len()),
        (Some(2.0 / 3.0), 1, 2)
    );
    assert!((found.mcnemar.unwrap() - 0.5).abs() < 1e-12);
    assert!(matches!(found.conclusion(), Conclusion::Chance { .. }));
    assert!(
        compare::compare(
            (&runs[0], &graded[0]),
            (&runs[2], &graded[2]),
            ReadBy::Official
        )
        .is_none()
    );
}

#[test]
fn text_stays_text_in_every_table() {
    let run = Run {
        name: "a|b_$\\input{x}".into(),
        ..letter_run("A", &["=HYPERLINK(\"x\")"])
    };
    assert!(export(&run, &Export::Csv).contains("\"'=HYPERLINK(\"\"x\"\")\""));
    assert_eq!(
        csv([vec!["-1.5".into(), "-1+1".into()]]),
        "\u{feff}-1.5,\"'-1+1\"\n"
    );
    assert!(export(&run, &Export::Markdown).contains("a\\|b\\_"));
    assert!(export(&run, &Export::Latex).contains("b\\_\\$\\textbackslash{}input\\{x\\}"));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    assert!(refusal(br#"{"format": 2, "run": 7}"#).contains("format 2"));
}

#[test]
fn a_run_of_an_unknown_benchmark_is_refused_by_name() {
    let stored = br#"{"format": 1, "run": {"bank": {"id": {"benchmark": "other"}}}}"#;
    let error = refusal(stored);
    assert!(
        error.contains("r.json") && error.contains("other"),
        "{error}"
    );
}

proptest! {
    #[test]
    fn a_report_opens_again_whole_and_its_total_lies_within_its_bounds(answers in prop::array::uniform3("(ANSWER: |[0-9;]|\\PC){0,8}")) {
        let run = esl_run(&[("numeric_value", json!(6.0), &answers[0]), ("text", json!("6"), &answers[1]), ("list", json!(["12"]), &answers[2])]);
        let report = export(&run, &Export::Json);
        prop_assert!(document::is_report(&mut report.as_bytes()));
        prop_assert_eq!(&document::open("r.json", report.as_bytes()).unwrap(), &run);
        let total = summary(&run).total;
        prop_assert!(total.low <= total.score && total.score <= total.high);
    }
}

fn baseline(summary: &Summary, name: Baseline) -> f64 {
    summary
        .baselines
        .iter()
        .find(|floor| floor.name == name)
        .unwrap()
        .score
}

#[test]
fn the_commonest_answer_comes_from_other_people_alone() {
    let golds = [("a", 7), ("a", 7), ("a", 7), ("b", 0), ("c", 5), ("d", 5)];
    let mut run = esl_run(&golds.map(|(_, gold)| ("numeric_value", json!(gold), "ANSWER: 5")));
    for (question, (person, _)) in run.bank.questions.iter_mut().zip(golds) {
        question.facets.0.retain(|(facet, _)| facet != "person");
        question.facets.add("person", person);
    }
    let graded = grade(&run).read_by(ReadBy::Careful, &run);
    let earned = |name| {
        let earned = graded.items.iter().flat_map(|item| &item.baselines);
        Vec::from_iter(
            earned
                .filter(|earned| earned.baseline == name)
                .map(|earned| earned.score),
        )
    };
    // The others' commonest answer is 5 for the first person, and 7 for the rest.
    assert_eq!(earned(Baseline::CommonestAnswer), [0.0; 6]);
    assert_eq!(earned(Baseline::Zero), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    let summary = summary(&run);
    assert_eq!(
        summary.overall.floor.unwrap().score,
        baseline(&summary, Baseline::Zero)
    );
    let at_floor = summary
        .slices_by(&["person"])
        .into_iter()
        .map(|slice| slice.figure.is_at_floor());
    assert_eq!(Vec::from_iter(at_floor), [true, true, false, false]);
}

#[test]
fn options_have_baselines_of_their_own() {
    let mut run = letter_run("AABC", &["A"; 4]);
    for (nth, question) in run.bank.questions.iter_mut().enumerate() {
        question.facets.0.retain(|(facet, _)| facet != "person");
        question.facets.add("person", &nth.to_string());
        question.options = vec![
            ('A', "no".into()),
            ('B', "perhaps".into()),
            ('C', "yes".into()),
        ];
    }
    let summary = summary(&run);
    let names = [
        Baseline::Chance,
        Baseline::CommonestLetter,
        Baseline::LongestOption,
    ];
    assert_eq!(
        names.map(|name| baseline(&summary, name)),
        [1.0 / 3.0, 0.5, 0.25]
    );
    assert!(summary.overall.is_at_floor() && export(&run, &Export::Markdown).contains("| 50.0‡ |"));
    for floor in summary.baselines {
        assert_eq!(json!(floor)["name"], floor.name.name());
    }
}

#[test]
fn a_run_that_lists_numbers_is_flagged_and_loses_by_the_careful_reading() {
    let runs = [
        ["It is 1, 2, 3 or 4.", "1 2 3 4", "1\n2\n3\n4"],
        ["ANSWER: 1", "ANSWER: 2", "ANSWER: 900"],
    ]
    .map(|replies| esl_run(&[0, 1, 2].map(|nth| ("numeric_value", json!(nth + 1), replies[nth]))));
    assert_eq!(
        runs.each_ref().map(|run| summary(run).rests_on_luck()),
        [true, false]
    );
    let graded = runs.each_ref().map(grade);
    let by = |reading| {
        compare::compare((&runs[0], &graded[0]), (&runs[1], &graded[1]), reading).unwrap()
    };
    let (official, careful) = (by(ReadBy::Official), by(ReadBy::Careful));
    assert!(official.total.paired.mean > Some(0.0) && careful.total.paired.mean < Some(0.0));
    assert_eq!(official.other_winner().unwrap().1, 2.0 / 3.0);
    assert_eq!(
        careful.other_winner().unwrap().1,
        official.total.paired.mean.unwrap()
    );
}

#[test]
fn a_banks_digest_follows_its_answers_and_not_the_replies() {
    let digest =
        |gold, reply| summary(&esl_run(&[("numeric_value", json!(gold), reply)])).bank_digest;
    assert_eq!(digest(1, "1"), digest(1, "2"));
    assert_ne!(digest(1, "1"), digest(2, "1"));
}
