//! A quiz from its front page, which says what it will download, to its result.

use super::answering::{Answer, QuizQuestion};
use crate::address::VIEW_PARAMETERS;
use crate::benchmarks;
use crate::service::{QuizPlan, QuizSettings};
use crate::ui::browser;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::report::PublishedBars;
use std::collections::BTreeMap;
use vitalscope_message::Error;
use vitalscope_scoring::About;

/// The answers so far, by the question's number.
type Answers = RwSignal<BTreeMap<usize, Answer>>;

/// The address of a question, by its number from 1.
fn href_of(number: usize) -> String {
    let change = |address: &mut Address| {
        address.parameters.remove(&VIEW_PARAMETERS);
        address.parameters.set("n", [number.to_string()]);
    };
    app().changed(change).href()
}

fn save_ahead(task: Task, settings: QuizSettings) {
    task.start(async move {
        let is_saved = task.ask(call::save_quiz(settings)).await? && browser::is_site_saved().await;
        if !is_saved {
            return Err(Error::input(words().quiz_not_saved()));
        }
        browser::ask_for_persistent_storage();
        app().say(words().quiz_saved());
        Ok(())
    });
}

#[component]
fn PlanCard(settings: StoredValue<QuizSettings>, plan: QuizPlan) -> impl IntoView {
    let length = settings.read_value().length.min(plan.available);
    if length == 0 {
        return view! {
            <Empty message=words().quiz_empty() />
            <a href=Page::Quiz.href()>{words().new_quiz()}</a>
        }
        .into_any();
    }
    let task = Task::new();
    let mut about = vec![words().source_of(&plan.from)];
    for (facet, value) in &settings.read_value().filter {
        about.push(words().facet_value(facet, value));
    }
    let download = (plan.bytes > 0)
        .then(|| view! { <p>{words().quiz_download(figures::size(plan.bytes))}</p> });
    view! {
        <div class="card">
            <p class="verdict">{words().question_count(length)}</p>
            <p class="muted">{about.join(" · ")}</p>
            {download}
            <div class="row">
                <a class="button primary" href=move || href_of(1) data-key="j">
                    {words().begin()}
                </a>
                <button on:click=|_| {
                    app().copy(location().href().unwrap_or_default())
                }>{words().copy_link()}</button>
                <button on:click=move |_| save_ahead(
                    task,
                    settings.get_value(),
                )>{words().save_ahead()}</button>
                <a href=Page::Quiz.href()>{words().new_quiz()}</a>
            </div>
            <TaskStatus task />
        </div>
    }
    .into_any()
}

#[component]
fn FrontPage(settings: StoredValue<QuizSettings>) -> impl IntoView {
    view! {
        <div class="narrow">
            <Heading title=words().nav_quiz() about=words().quiz_link_about() />
            <Load call=move || call::quiz_plan(settings.get_value()) let:plan>
                <PlanCard settings plan />
            </Load>
        </div>
    }
}

#[component]
fn QuizResult(benchmark: &'static About, length: usize, answers: Answers) -> impl IntoView {
    let mut points = 0.0;
    let mut unmarked = 0;
    for answer in answers.read_untracked().values() {
        if let Answer::Marked(mark) = answer {
            points += mark.score.unwrap_or_default();
            unmarked += usize::from(mark.score.is_none());
        }
    }
    let chance = benchmark.chance();
    let mut scores = vec![(words().you().to_owned(), points / length as f64 * 100.0)];
    scores.extend(chance.map(|chance| (words().chance().to_owned(), chance * 100.0)));
    view! {
        <div class="narrow">
            <Heading
                title=words().quiz_result(figures::rounded(points, 1), length)
                about=words().quiz_result_about()
            />
            {(unmarked > 0)
                .then(|| view! { <p class="notice">{words().still_unmarked(unmarked)}</p> })}
            <div class="card">
                <ScoreBars scores />
                {chance
                    .is_none()
                    .then(|| view! { <p class="muted">{words().no_chance_level()}</p> })}
            </div>
            <section class="card">
                <h2>{words().published()}</h2>
                <PublishedBars benchmark />
            </section>
            <a href=Page::Quiz.href()>{words().new_quiz()}</a>
        </div>
    }
}

#[component]
fn Step(
    settings: QuizSettings,
    id: String,
    number: usize,
    length: usize,
    answers: Answers,
) -> impl IntoView {
    let presenting = app().parameter("present");
    let switch_presenting = move |_| {
        app().set(
            "present",
            presenting.get_untracked().is_none().then(String::new),
        )
    };
    let answer = Memo::new(move |_| answers.read().get(&number).cloned());
    let on_answer = Callback::new(move |answer| {
        answers.write().insert(number, answer);
    });
    let next_href = Signal::derive(move || href_of(number + 1));
    let call = move || call::question(settings.bank.clone(), settings.commit.clone(), id.clone());
    view! {
        <div class="row spread">
            <Heading title=words().quiz_question(number, length) />
            <div class="row">
                <a class="button" href=move || href_of(number - 1) data-key="k">
                    {words().previous()}
                </a>
                <button
                    aria-pressed=move || presenting.get().is_some().to_string()
                    on:click=switch_presenting
                >
                    {words().presenter()}
                </button>
            </div>
        </div>
        <Load call let:asked>
            <QuizQuestion asked answer next_href on_answer />
        </Load>
    }
}

#[component]
fn Steps(
    settings: QuizSettings,
    ids: Vec<String>,
    number: Memo<usize>,
    answers: Answers,
) -> impl IntoView {
    let presenting = app().parameter("present");
    let length = ids.len();
    let step = move |number: usize| match ids.get(number - 1).cloned() {
        Some(id) => {
            view! { <Step settings=settings.clone() id number length answers /> }.into_any()
        }
        None => view! { <QuizResult benchmark=benchmarks::about(&settings.bank) length answers /> }
            .into_any(),
    };
    view! {
        <div class:presenting=move || presenting.get().is_some()>
            <Rebuild with=move || number.get().max(1) children=step />
        </div>
    }
}

#[component]
pub fn Quiz(settings: QuizSettings) -> impl IntoView {
    let settings = StoredValue::new(settings);
    let wanted = app().parameter("n");
    let answers = Answers::default();
    // 0 is the front page.
    let number = Memo::new(move |_| {
        wanted
            .get()
            .and_then(|number| number.parse::<usize>().ok())
            .unwrap_or(0)
    });
    let has_begun = move || number.get() > 0;
    view! {
        <Show when=has_begun fallback=move || view! { <FrontPage settings /> }>
            <Load call=move || call::quiz(settings.get_value()) let:ids>
                <Steps settings=settings.get_value() ids number answers />
            </Load>
        </Show>
    }
}
