//! The end of a quiz: the score, each answer beside its gold, and the result to hand in.

use super::attempt::{Attempt, address_of, gold_of, outcome_of};
use crate::ui::browser::{place, save_text};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::report::PublishedBars;
use vitalscope_app::benchmarks;
use vitalscope_app::quiz::{FORMAT, Given, QuizAnswer, QuizResult};
use vitalscope_app::service::QuestionView;
use vitalscope_scoring::About;

/// A question's number and words, which lead back to it.
#[component]
pub fn QuestionCell(asked: QuestionView, number: usize) -> impl IntoView {
    let (text, _) = benchmarks::about(&asked.from.bank).split_instruction(&asked.question.text);
    view! {
        <th scope="row">
            <a class="clamp" href=untrack(|| address_of(number)).href()>
                {format!("{number}. {text}")}
            </a>
        </th>
    }
}

/// An answer with its outcome.
#[component]
pub fn GivenCell(label: String, given: Option<Given>) -> impl IntoView {
    let given = given.unwrap_or_default();
    let tag = match outcome_of(&given) {
        Some(outcome) => view! { <OutcomeTag outcome /> }.into_any(),
        None if given.answer.is_empty() => {
            view! { <span class="tag">{words().not_answered()}</span> }.into_any()
        }
        None => view! { <span class="tag warn">{words().to_mark()}</span> }.into_any(),
    };
    view! {
        <td data-label=label>
            <span class="clamp">{given.answer}</span>
            {tag}
        </td>
    }
}

#[component]
fn HandIn(result: QuizResult) -> impl IntoView {
    let name = kept("student", String::new());
    let save = move |_| {
        let student = name.get_untracked().trim().to_owned();
        let file: String = student.chars().filter(|c| c.is_alphanumeric()).collect();
        let text = serde_json::to_string_pretty(&QuizResult {
            student,
            ..result.clone()
        });
        save_text(
            &format!("quiz-result-{file}.json"),
            &text.unwrap_or_default(),
        );
    };
    view! {
        <section class="card">
            <h2>{words().hand_in()}</h2>
            <div class="row">
                <Field label=words().your_name() value=name />
                <button on:click=save>{words().save_result()}</button>
            </div>
            <p class="muted small">{words().hand_in_about()}</p>
        </section>
    }
}

#[component]
fn AgainstModels(benchmark: &'static About, share: f64) -> impl IntoView {
    let chance = benchmark.chance();
    let mut scores = vec![(words().you().to_owned(), share * 100.0)];
    scores.extend(chance.map(|chance| (words().chance().to_owned(), chance * 100.0)));
    view! {
        <section class="card">
            <h2>{words().published()}</h2>
            <p class="muted">
                {words().quiz_result_about()} " "
                {chance.is_none().then(|| words().no_chance_level())}
            </p>
            <ScoreBars scores />
            <PublishedBars benchmark />
        </section>
    }
}

#[component]
fn LoadedReview(attempt: Attempt, questions: Vec<QuestionView>) -> impl IntoView {
    let answers = untrack(|| attempt.answers().get());
    let given = |asked: &QuestionView| answers.given.get(&asked.question.id).cloned();
    let result = QuizResult {
        format: FORMAT,
        student: String::new(),
        attempt: answers.attempt.clone(),
        begun: answers.begun,
        bank: questions.first()?.from.bank.clone(),
        quiz_answers: questions
            .iter()
            .map(|asked| QuizAnswer {
                id: asked.question.id.clone(),
                given: given(asked),
            })
            .collect(),
    };
    let (points, length) = (result.points(), questions.len());
    let unmarked = questions
        .iter()
        .filter_map(given)
        .filter(|given| given.score.is_none() && !given.answer.is_empty())
        .count();
    let benchmark = benchmarks::about(&result.bank);
    let is_made = questions.first()?.from.is_made;
    let rows = questions.iter().zip(1..).map(|(asked, number)| {
        let gold = match given(asked) {
            Some(_) => view! { <span class="clamp">{gold_of(asked).join("; ")}</span> }.into_any(),
            None => view! { <span class="muted">{words().gold_after_answer()}</span> }.into_any(),
        };
        view! {
            <tr>
                <QuestionCell asked=asked.clone() number />
                <GivenCell label=words().your_answer_column().into() given=given(asked) />
                <td data-label=words().gold()>{gold}</td>
            </tr>
        }
    });
    let rows = rows.collect_view();
    let head = [
        words().question(),
        words().your_answer_column(),
        words().gold(),
    ]
    .map(String::from);
    place::focus_soon("main");
    Some(view! {
        <Heading title=words().quiz_result(figures::rounded(points, 1), length) />
        {(unmarked > 0).then(|| view! { <p class="notice">{words().still_unmarked(unmarked)}</p> })}
        <section class="card review">
            <h2>{words().review()}</h2>
            <Table caption=words().review() head>
                {rows}
            </Table>
            <div class="row">
                <button on:click=move |_| attempt.start_again()>{words().start_again()}</button>
                <a href=Page::Quiz.href()>{words().new_quiz()}</a>
            </div>
        </section>
        <HandIn result />
        {(!is_made).then(|| view! { <AgainstModels benchmark share=points / length as f64 /> })}
    })
}

#[component]
pub fn Review(attempt: Attempt) -> impl IntoView {
    view! {
        <div class="narrow">
            <Load call=move || call::quiz_questions(attempt.settings.get_value()) let:questions>
                <LoadedReview attempt questions />
            </Load>
        </div>
    }
}
