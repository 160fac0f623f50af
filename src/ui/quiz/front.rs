//! A quiz's front page, which says how many questions it has and what it will download.

use super::attempt::{Attempt, address_of};
use super::saved;
use crate::ui::browser::{self, place};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::AppError;
use vitalscope_app::service::QuizPlan;
use vitalscope_message::Error;

fn save_ahead(attempt: Attempt, task: Task, fetched: Trigger) {
    let settings = attempt.settings.get_value();
    task.start(async move {
        let is_saved =
            task.ask(call::save_quiz(settings.clone())).await? && browser::save_site().await;
        if !is_saved {
            return Err(Error::input(words().quiz_not_saved()));
        }
        saved::add(
            &task.ask(call::quiz_plan(settings.clone())).await?,
            settings.filter,
        );
        browser::ask_for_persistent_storage();
        app().say(words().quiz_saved());
        fetched.notify();
        Ok(())
    });
}

/// `fetched` is notified once the records are here, and with them the true count.
#[component]
fn Count(attempt: Attempt, plan: QuizPlan, task: Task, fetched: Trigger) -> impl IntoView {
    if plan.is_exact {
        return view! { <p class="verdict">{words().question_count(plan.length)}</p> }.into_any();
    }
    let count = move |_| {
        task.start(async move {
            task.ask(call::quiz(attempt.settings.get_value())).await?;
            fetched.notify();
            Ok(())
        });
    };
    view! {
        <p class="verdict">{words().up_to_questions(plan.length)}</p>
        <p>
            {words().up_to_about()} " " <button class="plain" on:click=count>
                {words().count_questions()}
            </button>
        </p>
    }
    .into_any()
}

#[component]
fn PlanCard(attempt: Attempt, plan: QuizPlan, fetched: Trigger) -> impl IntoView {
    if plan.length == 0 {
        return view! {
            <Empty message=words().tell(AppError::QuizEmpty) />
            <a href=Page::Quiz.href()>{words().new_quiz()}</a>
        }
        .into_any();
    }
    let task = Task::new();
    let mut about = vec![words().source_of(&plan.from)];
    for (facet, value) in &attempt.settings.read_value().filter {
        about.push(words().facet_value(facet, value));
    }
    let download = (plan.bytes > 0)
        .then(|| view! { <p>{words().quiz_download(figures::size(plan.bytes))}</p> });
    let answered = untrack(|| attempt.answers()).read_untracked().given.len();
    let so_far = (answered > 0).then(|| {
        view! {
            <p>
                {words().answered_so_far(answered)} " "
                <button class="plain" on:click=move |_| attempt.start_again()>
                    {words().start_again()}
                </button>
            </p>
        }
    });
    let teacher = |view: &'static str, label: &'static str| view! { <a href=move || address_of(0).with("view", view).href()>{label}</a> };
    place::focus_soon(".card [data-key=j]");
    view! {
        <div class="card">
            <Count attempt plan task fetched />
            <p class="muted">{about.join(" · ")}</p>
            {download}
            {so_far}
            <div class="row">
                <a class="button primary" href=move || address_of(answered + 1).href() data-key="j">
                    {if answered > 0 { words().go_on() } else { words().begin() }}
                </a>
                <button on:click=|_| {
                    app().copy(location().href().unwrap_or_default())
                }>{words().copy_link()}</button>
                <button on:click=move |_| save_ahead(
                    attempt,
                    task,
                    fetched,
                )>{words().save_ahead()}</button>
                <a href=Page::Quiz.href()>{words().new_quiz()}</a>
            </div>
            <TaskStatus task />
            <p class="row">
                <span class="muted">{words().for_teacher()}</span>
                <a href=move || address_of(1).with("present", "").href()>{words().present_quiz()}</a>
                {teacher("worksheet", words().worksheet())}
                {teacher("class", words().class_results())}
            </p>
        </div>
    }
    .into_any()
}

#[component]
pub fn FrontPage(attempt: Attempt) -> impl IntoView {
    attempt.begin_presenting();
    let fetched = Trigger::new();
    let call = move || {
        fetched.track();
        call::quiz_plan(attempt.settings.get_value())
    };
    view! {
        <div class="narrow">
            <Heading title=words().nav_quiz() about=words().quiz_link_about() />
            <Load call let:plan>
                <PlanCard attempt plan fetched />
            </Load>
        </div>
    }
}
