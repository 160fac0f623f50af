//! The way through a quiz: its front page, each question, and the review.

use super::answering::QuizQuestion;
use super::attempt::{Attempt, address_of};
use super::class::ClassPage;
use super::front::FrontPage;
use super::review::Review;
use super::worksheet::Worksheet;
use crate::ui::browser;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::service::QuizSettings;

#[component]
fn Step(attempt: Attempt, id: String, number: usize, length: usize) -> impl IntoView {
    let presenting = app().parameter("present");
    let switch_presenting = move |_| {
        app().set(
            "present",
            presenting.get_untracked().is_none().then(String::new),
        )
    };
    let id = StoredValue::new(id);
    let given = Memo::new(move |_| {
        attempt
            .answers()
            .read()
            .given
            .get(&*id.read_value())
            .cloned()
    });
    let on_answer = Callback::new(move |given| attempt.give(id.get_value(), given));
    let next_href = Signal::derive(move || address_of(number + 1).href());
    let call = move || {
        let settings = attempt.settings.get_value();
        call::question(settings.bank, settings.commit, id.get_value())
    };
    view! {
        <div class:presenting=move || presenting.get().is_some()>
            <div class="row spread">
                <Heading title=words().quiz_question(number, length) />
                <div class="row">
                    <a class="button" href=move || address_of(number - 1).href() data-key="k">
                        {words().previous()}
                    </a>
                    <button
                        data-key="f"
                        aria-pressed=move || presenting.get().is_some().to_string()
                        on:click=switch_presenting
                    >
                        {words().presenter()}
                    </button>
                </div>
            </div>
            <Load call let:asked>
                <QuizQuestion asked given next_href on_answer />
            </Load>
        </div>
    }
}

#[component]
fn Steps(attempt: Attempt, ids: Vec<String>, number: Memo<usize>) -> impl IntoView {
    let length = ids.len();
    let last = StoredValue::new(0);
    let step = move |number: usize| {
        // The first question opens a presentation, unless it is reached by stepping back.
        if number == 1 && last.get_value() != 2 {
            attempt.begin_presenting();
        }
        last.set_value(number);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        match ids.get(number - 1).cloned() {
            Some(id) => view! { <Step attempt id number length /> }.into_any(),
            None => view! { <Review attempt /> }.into_any(),
        }
    };
    view! { <Rebuild with=move || number.get().max(1) children=step /> }
}

#[component]
pub fn Quiz(settings: QuizSettings) -> impl IntoView {
    let attempt = Attempt::new(settings);
    let (wanted, view) = (
        app().parameter("n"),
        app().one_of("view", ["worksheet", "class"]),
    );
    let length = attempt.settings.read_value().length;
    // The review comes after the last question.
    app().number("n", 0, move || length + 1);
    let number = Memo::new(move |_| {
        wanted
            .get()
            .and_then(|number| number.parse::<usize>().ok())
            .unwrap_or(0)
    });
    let has_begun = Memo::new(move |_| number.get() > 0);
    browser::ignore_second_taps(".question");
    let screen = move |(view, has_begun): (Option<String>, bool)| match view.as_deref() {
        Some("worksheet") => view! { <Worksheet attempt /> }.into_any(),
        Some("class") => view! { <ClassPage attempt /> }.into_any(),
        _ if has_begun => view! {
            <Load call=move || call::quiz(attempt.settings.get_value()) let:ids>
                <Steps attempt ids number />
            </Load>
        }
        .into_any(),
        _ => view! { <FrontPage attempt /> }.into_any(),
    };
    view! { <Rebuild with=move || (view.get(), has_begun.get()) children=screen /> }
}
