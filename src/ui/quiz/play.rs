//! A quiz from its front page, which says what it will download, to its result.

use crate::address::VIEW_PARAMETERS;
use crate::error::Error;
use crate::grading::Reading;
use crate::service::{QuestionView, QuizPlan, QuizSettings};
use crate::ui::browser;
use crate::ui::prelude::*;
use crate::ui::questions::card::{self, Options};
use crate::ui::report::published_bars;
use std::collections::BTreeMap;

/// By the question's number. None where the gold was revealed without an answer.
type Answers = RwSignal<BTreeMap<usize, Option<Reading>>>;

/// The address of a question, by its number from 1.
fn step(number: usize) -> String {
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
            return Err(Error::input(text::quiz_not_saved()));
        }
        browser::ask_for_persistent_storage();
        app().say(text::quiz_saved());
        Ok(())
    });
}

/// The mark, or where the reading is unsure, the buttons with which the student gives it.
fn verdict(mark: Reading, set: impl Fn(Reading) + Copy + 'static) -> AnyView {
    let (class, outcome) = match mark.score {
        Some(1.0..) => ("verdict good", "right"),
        Some(..=0.0) => ("verdict bad", "wrong"),
        Some(_) => ("verdict warn", "partial"),
        None => {
            let own = |label: &str, score| button(label, move || set(Reading::new(score, text::marked_by_you())));
            let buttons =
                [own(text::i_was_right(), 1.0), own(text::i_was_partly_right(), 0.5), own(text::i_was_wrong(), 0.0)];
            return all([words("p", "verdict warn", text::mark_it_yourself()), row(buttons)]);
        }
    };
    all([words("p", class, text::facet_value("outcome", outcome)), para(mark.rule)])
}

fn front_page(settings: StoredValue<QuizSettings>) -> AnyView {
    let show = move |plan: QuizPlan| {
        let task = Task::new();
        let length = settings.read_value().length.min(plan.available);
        if length == 0 {
            return all([empty(text::quiz_empty()), link(Page::Quiz.href(), text::new_quiz())]);
        }
        group(
            "card",
            [
                words("p", "verdict", text::question_count(length)),
                muted(format!(
                    "{} {}",
                    plan.from.describe(),
                    settings.with_value(|settings| settings
                        .filter
                        .iter()
                        .map(|(f, v)| format!("· {} ", text::facet_value(f, v)))
                        .collect::<String>())
                )),
                when(plan.bytes > 0, || para(text::quiz_download(text::size(plan.bytes)))),
                row([
                    view! { <a class="button primary" href=move || step(1) data-key="j">{text::begin()}</a> }
                        .into_any(),
                    button(text::copy_link(), || browser::copy(location().href().unwrap_or_default())),
                    button(text::save_ahead(), move || save_ahead(task, settings.get_value())),
                    link(Page::Quiz.href(), text::new_quiz()),
                ]),
                task.status(),
            ],
        )
    };
    group(
        "narrow",
        [
            heading(vec![], text::nav_quiz(), text::quiz_link_about()),
            load(move || call::quiz_plan(settings.get_value()), show),
        ],
    )
}

fn question(view: QuestionView, number: usize, answers: Answers) -> AnyView {
    let task = Task::new();
    let typed = RwSignal::new(String::new());
    let view = StoredValue::new(view);
    let set_mark = move |mark| answers.update(|answers| drop(answers.insert(number, Some(mark))));
    let answer = move |reply: String| {
        if !reply.trim().is_empty() {
            let call = view.with_value(|view| call::mark(view.from.bank.benchmark, view.question.clone(), reply));
            task.start(async move { task.ask(call).await.map(set_mark) });
        }
    };
    let given = Memo::new(move |_| answers.with(|answers| answers.get(&number).cloned()));
    let aside = move || {
        let QuestionView { question, solution, .. } = view.get_value();
        let Some(mark) = given.get() else {
            let option =
                |(letter, option): (char, String)| button(format!("{letter}. {option}"), move || answer(letter.into()));
            let submit = move |event: web_sys::SubmitEvent| {
                event.prevent_default();
                answer(typed.get_untracked());
            };
            let form = view! { <form class="row" on:submit=submit>{field(text::your_answer(), "text", typed)}<button class="primary">{text::check_answer()}</button></form> };
            let reveal = Button::new(text::reveal())
                .key("r")
                .on(move || answers.update(|answers| drop(answers.insert(number, None))));
            return all([
                if question.options.is_empty() {
                    form.into_any()
                } else {
                    group("answers", question.options.into_iter().map(option))
                },
                reveal,
            ]);
        };
        let is_unsure = mark.as_ref().is_some_and(|mark| mark.score.is_none());
        let own_answer = when(is_unsure, || muted(text::you_answered(typed.get_untracked())));
        let verdict = mark.map(|mark| verdict(mark, set_mark));
        let gold =
            question.options.iter().find(|(letter, _)| crate::wearableqa::gold_letter(&question) == Some(*letter));
        let gold = gold
            .map(|(letter, option)| words("p", "answer", format!("{letter}. {option}")))
            .or(solution.as_ref().map(card::gold_answer));
        let next = view! { <a class="button primary" href=move || step(number + 1) data-key="j">{text::next()}</a> };
        Effect::new(|| browser::focus(".question [data-key=j]"));
        view! { <div role="status">{verdict}{when(!typed.get_untracked().is_empty(), || own_answer)}<h2>{text::gold()}</h2>{gold}</div>{next} }.into_any()
    };
    let revealed = Signal::derive(move || given.with(Option::is_some));
    card::beside_evidence(view.get_value(), Options::Hidden, revealed, all([live(aside), task.status()]), nothing())
}

fn result(settings: &QuizSettings, length: usize, answers: Answers) -> AnyView {
    let points: f64 =
        answers.with_untracked(|answers| answers.values().flatten().filter_map(|mark| mark.score).sum::<f64>().abs());
    let unmarked =
        answers.with_untracked(|answers| answers.values().flatten().filter(|mark| mark.score.is_none()).count());
    let benchmark = settings.bank.benchmark;
    let share = points / length as f64;
    let chance = benchmark.about().chance.map(|chance| (text::chance().to_owned(), chance * 100.0));
    group(
        "narrow",
        [
            heading(vec![], text::quiz_result(text::rounded(points, 1), length), text::quiz_result_about()),
            when(unmarked > 0, || notice(text::still_unmarked(unmarked))),
            group(
                "card",
                [
                    score_bars([(text::you().to_owned(), share * 100.0)].into_iter().chain(chance)),
                    when(benchmark.about().chance.is_none(), || muted(text::no_chance_level())),
                ],
            ),
            section(text::published(), [published_bars(benchmark, None)]),
            link(Page::Quiz.href(), text::new_quiz()),
        ],
    )
}

fn questions(settings: StoredValue<QuizSettings>, ids: Vec<String>, number: Memo<usize>, answers: Answers) -> AnyView {
    let presenting = app().parameter("present");
    let is_presenting = Signal::derive(move || presenting.get().is_some());
    let content = live(move || {
        let number = number.get().max(1);
        let QuizSettings { bank, commit, .. } = settings.get_value();
        let Some(id) = ids.get(number - 1).cloned() else {
            return result(&settings.read_value(), ids.len(), answers);
        };
        let present = Button::new(text::presenter())
            .pressed(is_presenting)
            .on(move || app().set("present", (!is_presenting.get_untracked()).then(String::new)));
        let back = view! { <a class="button" href=move || step(number - 1) data-key="k">{text::previous()}</a> };
        let top = group(
            "row spread",
            [heading(vec![], text::quiz_question(number, ids.len()), ""), row([back.into_any(), present])],
        );
        all([
            top,
            load(
                move || call::question(bank.clone(), commit.clone(), id.clone()),
                move |view| question(view, number, answers),
            ),
        ])
    });
    view! { <div class:presenting=is_presenting>{content}</div> }.into_any()
}

pub fn view(settings: QuizSettings) -> AnyView {
    let settings = StoredValue::new(settings);
    let wanted = app().parameter("n");
    let answers = RwSignal::default();
    let number = Memo::new(move |_| wanted.get().and_then(|number| number.parse().ok()).unwrap_or(0));
    let has_begun = Memo::new(move |_| number.get() > 0);
    live(move || match has_begun.get() {
        true => load(move || call::quiz(settings.get_value()), move |ids| questions(settings, ids, number, answers)),
        false => untrack(|| front_page(settings)),
    })
}
