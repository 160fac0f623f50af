//! The quizzes that have been saved for offline use. Their list needs no network.

use super::attempt::address_of;
use crate::ui::browser::kept::Lasts;
use crate::ui::prelude::*;
use serde::{Deserialize, Serialize};
use vitalscope_app::service::QuizPlan;
use vitalscope_model::Provenance;

const NAME: &str = "saved quizzes";

/// Stored: add fields with a default, and rename none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedQuiz {
    /// The address of its front page, from the `?` that chooses the source.
    href: String,
    from: Provenance,
    filter: Vec<(String, String)>,
    length: usize,
}

fn saved() -> Vec<SavedQuiz> {
    Lasts::Always.read(NAME).unwrap_or_default()
}

/// Adds the quiz whose front page is open.
pub fn add(plan: &QuizPlan, filter: Vec<(String, String)>) {
    let href = location().search().unwrap_or_default() + &untrack(|| address_of(0)).href();
    let mut quizzes = saved();
    quizzes.retain(|quiz| quiz.href != href);
    quizzes.insert(
        0,
        SavedQuiz {
            href,
            from: plan.from.clone(),
            filter,
            length: plan.length,
        },
    );
    Lasts::Always.set(NAME, serde_json::to_string(&quizzes).ok());
}

pub fn count_saved_quizzes() -> usize {
    saved().len()
}

/// They are saved in the cache, so they go with it.
pub fn forget_saved_quizzes() {
    Lasts::Always.set(NAME, None);
}

#[component]
pub fn SavedQuizzes() -> impl IntoView {
    let quizzes = saved();
    let has_any = !quizzes.is_empty();
    let entries = quizzes.into_iter().map(|quiz| {
        let mut label = vec![
            words().question_count(quiz.length),
            words().filter_label(&quiz.filter),
        ];
        label.retain(|part| !part.is_empty());
        let href = location().pathname().unwrap_or_default() + &quiz.href;
        view! {
            <li>
                <a href=href>{label.join(" · ")}</a>
                " "
                <small>{words().source_of(&quiz.from)}</small>
            </li>
        }
    });
    has_any.then(|| {
        view! {
            <section class="card">
                <h2>{words().saved_quizzes()}</h2>
                <ul>{entries.collect_view()}</ul>
            </section>
        }
    })
}
