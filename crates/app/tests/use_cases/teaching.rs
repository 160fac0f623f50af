//! A quiz's count, and a class's results.

use super::*;
use vitalscope_app::address::Parameters;
use vitalscope_app::address::timeline::lead_to_step;
use vitalscope_app::quiz::ClassTally;
use vitalscope_app::quiz::{Given, QuizAnswer, QuizResult};
use vitalscope_chart::needs::Needs;
use vitalscope_chart::opening::Opening;

fn settings(seed: &str) -> QuizSettings {
    QuizSettings {
        bank: vitalscope_wearableqa::ABOUT.only_bank(),
        seed: seed.into(),
        length: 2,
        edition: QUIZ_EDITION,
        ..QuizSettings::default()
    }
}

#[test]
fn the_front_page_counts_what_the_quiz_has() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let filter = vec![
        ("person".into(), PEOPLE[0].into()),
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
            begun: None,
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

fn case_of(visit: &Visit, id: &str) -> vitalscope_scoring::Case {
    let asked = visit.ask(call::question(bank(), String::new(), id.into()));
    visit.ask(call::case(asked.from, asked.question, false))
}

#[test]
fn a_working_over_every_indicator_ends_on_the_one_that_it_found() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let case = case_of(&Visit::new(&host), "user9001_AT_demo_Q014");
    let opening = Opening::new(&case.record, &case.evidence);
    let mut parameters = Parameters::default();
    let steps = &case.working.as_ref().unwrap().steps;
    lead_to_step(&opening, steps, &case.record, &mut parameters);
    assert!(
        parameters
            .all("track")
            .any(|track| track == "DailyStepCount"),
        "{parameters:?}"
    );
    assert!(
        parameters.get("range").unwrap().starts_with("2024-0"),
        "{parameters:?}"
    );

    // The event is 12 days long, and its baseline is the 7 before.
    let needs = Needs::of(&case.record, &opening, case.working.as_ref());
    assert_eq!(
        (
            needs.tracks.len(),
            needs.spans.iter().map(|span| span.days()).sum()
        ),
        (12, 19)
    );
}

#[test]
fn a_quiz_sets_nothing_unanswerable_and_an_older_link_never_gives_other_questions() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let quiz = |edition| {
        let settings = QuizSettings {
            bank: bank(),
            seed: "1".into(),
            length: 500,
            edition,
            ..QuizSettings::default()
        };
        visit.with_files(call::quiz(settings), Vec::new())
    };
    let ids = quiz(QUIZ_EDITION).unwrap();
    for id in &ids {
        let outcome = case_of(&visit, id).working.unwrap().outcome;
        assert!(
            ![Outcome::LacksData, Outcome::NeedsUnpublished].contains(&outcome),
            "{id}"
        );
    }
    assert!(quiz(2).map_or_else(|error| error.kind == Kind::OutOfDate, |older| older == ids));
    assert_eq!(quiz(0).unwrap_err().kind, Kind::OutOfDate);
}
