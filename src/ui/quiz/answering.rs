//! One question of a quiz: taking the student's answer, and marking it.

use crate::service::QuestionView;
use crate::ui::browser;
use crate::ui::prelude::*;
use crate::ui::questions::card::QuestionBesideRecord;
use crate::ui::questions::solution::GoldAnswer;
use crate::ui::questions::working::WorkingOf;
use vitalscope_scoring::Reading;

/// How a question of a quiz ended.
#[derive(Clone, PartialEq)]
pub enum Answer {
    /// The gold was revealed before any answer was given.
    Skipped,
    Marked(Reading),
}

/// The mark or, where the reading is unsure, the buttons with which the student gives it.
#[component]
fn Verdict(mark: Reading, typed: String, on_answer: Callback<Answer>) -> impl IntoView {
    let Some(score) = mark.score else {
        let give = move |score| {
            on_answer.run(Answer::Marked(Reading::new(score, words().marked_by_you())))
        };
        return view! {
            <p class="verdict warn">{words().mark_it_yourself()}</p>
            <div class="row">
                <button on:click=move |_| give(1.0)>{words().i_was_right()}</button>
                <button on:click=move |_| give(0.5)>{words().i_was_partly_right()}</button>
                <button on:click=move |_| give(0.0)>{words().i_was_wrong()}</button>
            </div>
            {(!typed.is_empty())
                .then(|| view! { <p class="muted">{words().you_answered(typed)}</p> })}
        }
        .into_any();
    };
    let (class, outcome) = match score {
        1.0.. => ("verdict good", "right"),
        ..=0.0 => ("verdict bad", "wrong"),
        _ => ("verdict warn", "partial"),
    };
    view! {
        <p class=class>{words().facet_value("outcome", outcome)}</p>
        <p>{words().say_all(&mark.rules)}</p>
    }
    .into_any()
}

/// A button for each option or, for a question with none, a box to type in.
#[component]
fn AnswerForm(
    options: Vec<(char, String)>,
    typed: RwSignal<String>,
    on_reply: Callback<String>,
) -> impl IntoView {
    if !options.is_empty() {
        let buttons = options.into_iter().map(|(letter, option)| {
            view! {
                <button on:click=move |_| {
                    on_reply.run(letter.into())
                }>{format!("{letter}. {option}")}</button>
            }
        });
        return view! { <div class="answers">{buttons.collect_view()}</div> }.into_any();
    }
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !typed.read_untracked().trim().is_empty() {
            on_reply.run(typed.get_untracked());
        }
    };
    view! {
        <form class="row" on:submit=submit>
            <Field label=words().your_answer() value=typed />
            <button class="primary">{words().check_answer()}</button>
        </form>
    }
    .into_any()
}

/// The gold as a student reads it: an option with its letter, or the published answer.
fn gold_of(asked: &QuestionView) -> Option<Vec<String>> {
    match asked.gold_option() {
        Some((letter, option)) => Some(vec![format!("{letter}. {option}")]),
        None => asked
            .solution
            .as_ref()
            .map(|solution| solution.answer.clone()),
    }
}

#[component]
fn Outcome(
    answer: Answer,
    typed: String,
    gold: Option<Vec<String>>,
    next_href: Signal<String>,
    on_answer: Callback<Answer>,
) -> impl IntoView {
    let verdict = match answer {
        Answer::Marked(mark) => Some(view! { <Verdict mark typed on_answer /> }),
        Answer::Skipped => None,
    };
    Effect::new(|| browser::focus(".question [data-key=j]"));
    view! {
        <div role="status">
            {verdict} <h2>{words().gold()}</h2> {gold.map(|answer| view! { <GoldAnswer answer /> })}
        </div>
        <a class="button primary" href=next_href data-key="j">
            {words().next()}
        </a>
    }
}

#[component]
pub fn QuizQuestion(
    asked: QuestionView,
    /// None while the question is open.
    answer: Memo<Option<Answer>>,
    next_href: Signal<String>,
    on_answer: Callback<Answer>,
) -> impl IntoView {
    let task = Task::new();
    let typed = RwSignal::new(String::new());
    let gold = gold_of(&asked);
    let QuestionView { from, question, .. } = asked;
    let options = question.options.clone();
    let bank = from.bank.clone();
    let marked_question = question.clone();
    let on_reply = Callback::new(move |reply| {
        let call = call::mark(bank.clone(), marked_question.clone(), reply);
        task.start(async move {
            on_answer.run(Answer::Marked(task.ask(call).await?));
            Ok(())
        });
    });
    let stage = move |answer| {
        match answer {
        Some(answer) => {
            view! { <Outcome answer typed=typed.get_untracked() gold=gold.clone() next_href on_answer /> }.into_any()
        }
        None => view! {
            <AnswerForm options=options.clone() typed on_reply />
            <button data-key="r" on:click=move |_| on_answer.run(Answer::Skipped)>
                {words().reveal()}
            </button>
        }
        .into_any(),
    }
    };
    let revealed = Signal::derive(move || answer.with(Option::is_some));
    view! {
        <QuestionBesideRecord from question revealed>
            <Rebuild with=move || answer.get() children=stage />
            <TaskStatus task />
            <WorkingOf revealed />
        </QuestionBesideRecord>
    }
}
