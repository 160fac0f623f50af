//! Floors, luck and profiles on the real banks.

use super::{bank, data};
use vitalscope_esl::{ABOUT, Esl};
use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Bank, Format, Question, Run};
use vitalscope_scoring::baselines::Baseline;
use vitalscope_scoring::profile::{Overlap, Profile};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Benchmark, Graded, Summary};
use vitalscope_text::figures::{points, points_or_dash};

fn named(name: &str) -> Bank {
    Bank {
        questions: bank(name),
        ..Bank::default()
    }
}

fn summary_of(answer: impl Fn(usize, &Question) -> String) -> Summary {
    let bank = named("full-20260324");
    let questions = bank.questions.iter().enumerate();
    let replies = questions
        .map(|(nth, question)| reply(&question.id, &answer(nth, question)))
        .collect();
    let run = Run::new(bank, predictions(Format::Jsonl, replies));
    Summary::new(&run, &Graded::new(&Esl, &run))
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn a_run_that_lists_numbers_rests_on_luck_and_honest_runs_do_not() {
    let numbers: Vec<_> = (0..=100).map(|number| number.to_string()).collect();
    let listing = summary_of(|_, _| numbers.join(" "));
    assert_eq!(
        [listing.total.score, listing.careful.mean].map(points_or_dash),
        ["49.3", "9.5"]
    );
    assert!(listing.rests_on_luck());
    for separator in [", ", "\n"] {
        assert!(summary_of(|_, _| numbers.join(separator)).rests_on_luck());
    }
    let zero = listing
        .baselines
        .iter()
        .find(|floor| floor.name == Baseline::Zero);
    assert_eq!(points(zero.unwrap().score), "10.4");

    // Each is right on so many questions in ten, and states one wrong answer to the rest.
    for right in [2, 5, 9] {
        let honest = summary_of(|nth, question| match nth % 10 < right {
            true => format!(
                "From the record, this is what I find.\nANSWER: {}",
                Esl.gold(question).unwrap()
            ),
            false => "From the record, this is what I find.\nANSWER: 12.5".into(),
        });
        assert!(
            !honest.rests_on_luck(),
            "{right}: {:?} of {:?}",
            honest.lucky,
            honest.total
        );
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_real_banks_have_the_profiles_that_are_known_of_them() {
    let full = named("full-20260324");
    let texts: Vec<_> = full
        .questions
        .iter()
        .map(|question| question.text.as_str())
        .collect();
    let profile = Profile::new(&Esl, &full, &texts, None);
    assert_eq!((profile.questions, profile.people), (1800, 18));
    let left_to_a_judge = summary_of(|_, _| "ANSWER: 1".into()).need_judge;
    assert_eq!(profile.need_judge, left_to_a_judge);
    let overlap = Overlap::new(&Esl, &full, &named("sample500-20260331"));
    assert_eq!((overlap.shared_ids, overlap.same_questions), (202, 1));
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_published_intervals_follow_from_the_papers_scores() {
    let file = data("esl-bench/paper-scores.csv");
    let rows: Vec<_> = csv::Reader::from_reader(&file[..])
        .records()
        .map(Result::unwrap)
        .collect();
    let figure = |column: usize| {
        let scores = rows
            .iter()
            .filter_map(|row| Some(((ABOUT.person_of)(&row[0])?, row[column].parse().ok()?)));
        Figure::of(&Vec::from_iter(scores))
    };
    let figures: Vec<_> = (3..rows[0].len()).map(figure).collect();
    for (model, score) in (ABOUT.published)() {
        let (low, high) = (ABOUT.published_interval)(model, score).unwrap();
        let is_its_own = |figure: &Figure| {
            let (mean, bounds) = figure.mean.zip(figure.interval).unwrap();
            let pairs = [(mean, score), (bounds.0, low), (bounds.1, high)];
            pairs
                .iter()
                .all(|(found, stated)| (found * 100.0 - stated).abs() < 0.1)
        };
        assert!(figures.iter().any(is_its_own), "{model}");
    }
}
