//! A quiz's count, and a class's results.

use super::*;
use crate::report::quiz_result::{ClassTally, Given, QuizAnswer, QuizResult};

fn settings(seed: &str) -> QuizSettings {
    QuizSettings {
        bank: vitalscope_wearableqa::ABOUT.only_bank(),
        seed: seed.into(),
        length: 2,
        ..QuizSettings::default()
    }
}

#[test]
fn the_front_page_counts_what_the_quiz_has() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let filter = vec![
        ("person".into(), PEOPLE[0].id.into()),
        ("dimension".into(), "Trend".into()),
    ];
    let settings = QuizSettings {
        bank: bank(),
        filter,
        length: 50,
        ..settings("a")
    };
    let plan = visit.ask(call::quiz_plan(settings.clone()));
    assert_eq!(
        (plan.length, plan.is_exact),
        (visit.ask(call::quiz(settings)).len(), true)
    );
}

#[test]
fn results_are_marked_again_and_a_bad_file_costs_none_of_the_others() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let result = |seed, is_right: bool| {
        let answer = |asked: QuestionView| {
            let gold = asked.gold_option().unwrap().0;
            let answer = if is_right {
                gold
            } else {
                asked
                    .question
                    .options
                    .iter()
                    .find(|option| option.0 != gold)
                    .unwrap()
                    .0
            };
            let claimed = Given {
                answer: answer.into(),
                score: Some(1.0),
                is_own_mark: true,
            };
            QuizAnswer {
                id: asked.question.id,
                given: Some(claimed),
            }
        };
        let result = QuizResult {
            format: 1,
            student: String::new(),
            attempt: String::new(),
            bank: settings(seed).bank,
            quiz_answers: visit
                .ask(call::quiz_questions(settings(seed)))
                .into_iter()
                .map(answer)
                .collect(),
        };
        serde_json::to_vec(&result).unwrap()
    };
    let files = [
        ("right", result("a", true)),
        ("wrong", result("a", false)),
        ("other", result("b", true)),
        ("notes", b"Dear diary".into()),
        ("newer", br#"{"format": 2}"#.into()),
    ];
    let inputs = files.map(|(name, bytes)| Input::bytes(name, bytes));
    let mut results = visit
        .with_files(call::quiz_results(settings("a")), inputs.into())
        .unwrap();
    let refusals = results
        .split_off(2)
        .into_iter()
        .map(|result| Words::ENGLISH.say(&result.unwrap_err().message));
    let starts = [
        "other is the result of another quiz",
        "notes is not a quiz result",
        "newer has format 2",
    ];
    assert!(
        refusals
            .zip(starts)
            .all(|(message, start)| message.starts_with(start))
    );

    let class: Vec<_> = results.into_iter().map(Result::unwrap).collect();
    assert_eq!(
        Vec::from_iter(
            class
                .iter()
                .map(|result| (&*result.student, result.points()))
        ),
        [("right", 2.0), ("wrong", 0.0)]
    );
    let tally = ClassTally::new(&class, 0);
    assert_eq!((tally.right, tally.commonest_wrong.unwrap().1), (1, 1));
}
