//! One question of a quiz: taking the student's answer, and marking it.

use super::attempt::{gold_of, outcome_of};
use crate::ui::browser::{self, place};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::card::QuestionBesideRecord;
use crate::ui::questions::solution::GoldAnswer;
use crate::ui::questions::working::{OpenCase, WorkingOf};
use vitalscope_app::quiz::Given;
use vitalscope_app::service::QuestionView;

/// The buttons with which a student marks an answer that cannot be marked for sure.
#[component]
fn OwnMark(answer: String, on_answer: Callback<Given>) -> impl IntoView {
    let button = move |score: f64, label: &'static str| {
        let given = Given {
            answer: answer.clone(),
            score: Some(score),
            is_own_mark: true,
        };
        view! { <button on:click=move |_| on_answer.run(given.clone())>{label}</button> }
    };
    view! {
        <div class="row own-mark">
            {button(1.0, words().i_was_right())} {button(0.5, words().i_was_partly_right())}
            {button(0.0, words().i_was_wrong())}
        </div>
    }
}

/// The options stay where they are once one is chosen, so nothing moves under the finger.
#[component]
fn Options(
    asked: QuestionView,
    given: Memo<Option<Given>>,
    on_reply: Callback<String>,
) -> impl IntoView {
    let gold = asked.gold_option().map(|(letter, _)| *letter);
    let buttons = asked
        .question
        .options
        .into_iter()
        .map(move |(letter, option)| {
            let is_chosen = move || {
                given
                    .get()
                    .is_some_and(|given| given.answer == letter.to_string())
            };
            let is_gold = move || given.read().is_some() && gold == Some(letter);
            view! {
                <button
                    class:gold=is_gold
                    class:chosen=is_chosen
                    disabled=move || given.read().is_some()
                    on:click=move |_| on_reply.run(letter.into())
                >
                    {format!("{letter}. {option}")}
                </button>
            }
        });
    // The group takes the focus and not its first option, which a stray Enter would choose.
    view! {
        <div class="answers" role="group" aria-label=words().answers() tabindex="-1">
            {buttons.collect_view()}
        </div>
    }
}

#[component]
fn AnswerBox(draft: String, on_reply: Callback<String>) -> impl IntoView {
    let typed = kept(draft, String::new());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !typed.read_untracked().trim().is_empty() {
            on_reply.run(std::mem::take(&mut *typed.write()));
        }
    };
    view! {
        <form class="row" on:submit=submit>
            <Field label=words().your_answer() value=typed />
            <button class="primary">{words().check_answer()}</button>
        </form>
    }
}

#[component]
fn Outcome(
    asked: QuestionView,
    given: Given,
    next_href: Signal<String>,
    on_answer: Callback<Given>,
) -> impl IntoView {
    let is_unsure = given.score.is_none() && !given.answer.is_empty();
    let (class, verdict) = match outcome_of(&given) {
        Some(outcome) => (
            outcome_class(outcome),
            words().facet_value("outcome", outcome),
        ),
        None if is_unsure => ("warn", words().mark_it_yourself().into()),
        None => ("muted", words().not_answered().into()),
    };
    let gold = gold_of(&asked);
    let is_typed = asked.question.options.is_empty() && !given.answer.is_empty();
    let typed = is_typed.then(|| view! { <p>{words().you_answered(&given.answer)}</p> });
    let answer = given.answer.clone();
    let call = move || {
        call::mark(
            asked.from.bank.clone(),
            asked.question.clone(),
            answer.clone(),
        )
    };
    let why = match given.score {
        Some(_) if given.is_own_mark => {
            view! { <p class="why">{words().marked_by_you()}</p> }.into_any()
        }
        Some(_) => view! {
            <Load call let:mark>
                {request_animation_frame(fit)}
                <p class="why">{words().say_all(&mark.rules)}</p>
            </Load>
        }
        .into_any(),
        None => ().into_any(),
    };
    place::show_soon(".outcome");
    view! {
        <div class="outcome" role="status" tabindex="-1">
            <div class="row spread">
                <p class=format!("verdict grow {class}")>{verdict}</p>
                {is_unsure.then(|| view! { <OwnMark answer=given.answer on_answer /> })}
                <a class="button primary" href=next_href data-key="j">
                    {words().next()}
                </a>
            </div>
            {typed}
            <div class="row gold-line">
                <strong>{words().gold()}</strong>
                <GoldAnswer answer=gold />
            </div>
        </div>
        {why}
    }
}

/// In presenter mode, the type is as large as lets the question, its options, its answer and the
/// reason for its mark all be seen.
fn fit() {
    let Some((card, last)) = browser::find(".question")
        .zip(browser::find(".why").or_else(|| browser::find(".outcome, .reveal")))
    else {
        return;
    };
    let style = web_sys::HtmlElement::style(&card);
    let _ = style.remove_property("font-size");
    if browser::find(".presenting").is_none() {
        return;
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let height = browser::window_height().unwrap_or_default();
    for pixels in (11..=28).rev() {
        let _ = style.set_property("font-size", &format!("{pixels}px"));
        if last.get_bounding_client_rect().bottom() <= height {
            break;
        }
    }
}

fn fit_to_window(given: Memo<Option<Given>>) {
    let OpenCase(case) = use_context().unwrap_or_default();
    let presenting = app().parameter("present");
    Effect::new(move || {
        let _ = (case.read(), given.read(), presenting.read());
        request_animation_frame(fit);
    });
    browser::listen(&window(), "resize", move |_| {
        if presenting.read_untracked().is_some() {
            fit()
        }
    });
}

#[component]
fn Answering(
    asked: QuestionView,
    given: Memo<Option<Given>>,
    next_href: Signal<String>,
    on_answer: Callback<Given>,
) -> impl IntoView {
    let task = Task::new();
    let has_options = !asked.question.options.is_empty();
    let asked = StoredValue::new(asked);
    let on_reply = Callback::new(move |answer: String| {
        if task.is_running() {
            return;
        }
        let QuestionView { from, question, .. } = asked.get_value();
        task.start(async move {
            let score = task
                .ask(call::mark(from.bank, question, answer.clone()))
                .await?
                .score;
            on_answer.run(Given {
                answer,
                score,
                is_own_mark: false,
            });
            Ok(())
        });
    });
    let stage = move |given| match given {
        Some(given) => {
            view! { <Outcome asked=asked.get_value() given next_href on_answer /> }.into_any()
        }
        None => {
            // A presenter's keys are shortcuts, which a focused box would take as text.
            place::focus_soon(match app().parameter("present").get_untracked() {
                Some(_) => ".answers, .reveal",
                None => ".answers, .question form input",
            });
            let draft = format!("answer {}", asked.read_value().question.id);
            view! {
                {(!has_options).then(|| view! { <AnswerBox draft on_reply /> })}
                <button
                    class="reveal"
                    data-key="r"
                    on:click=move |_| on_answer.run(Given::default())
                >
                    {words().reveal()}
                </button>
            }
            .into_any()
        }
    };
    fit_to_window(given);
    view! {
        {has_options.then(|| view! { <Options asked=asked.get_value() given on_reply /> })}
        <Rebuild with=move || given.get() children=stage />
        <TaskStatus task />
    }
}

#[component]
pub fn QuizQuestion(
    asked: QuestionView,
    /// None while the question is open.
    given: Memo<Option<Given>>,
    next_href: Signal<String>,
    on_answer: Callback<Given>,
) -> impl IntoView {
    let (from, question) = (asked.from.clone(), asked.question.clone());
    let revealed = Signal::derive(move || given.read().is_some());
    view! {
        <QuestionBesideRecord from question revealed>
            <Answering asked given next_href on_answer />
            <WorkingOf revealed />
        </QuestionBesideRecord>
    }
}
