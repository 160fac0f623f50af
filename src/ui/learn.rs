//! The benchmarks in a few minutes, for someone who has read none of their papers.

use super::lesson::Lesson;
use super::prelude::*;
use super::questions::reading::TryScorer;
use super::screens::screens_of;
use vitalscope_app::benchmarks;
use vitalscope_app::showcase::{self, age_question};

#[component]
fn Limits() -> impl IntoView {
    let question = age_question();
    view! {
        <section class="card">
            <h2>{words().learn_limits()}</h2>
            <ul>
                <li>{words().limit_synthetic()}</li>
                <li>{words().limit_rules()}</li>
                <li>{words().limit_choice()}</li>
                <li>{words().limit_cohort()}</li>
                <li>{words().limit_public()}</li>
                <li>{words().limit_noise()}</li>
            </ul>
        </section>
        <section class="card">
            <h2>{words().try_scorer()}</h2>
            <p>{words().learn_scorer()}</p>
            <Details summary=words().learn_scorer_open() keep="scorer">
                <TryScorer
                    bank=showcase::bank()
                    question
                    revealed=RwSignal::new(true)
                />
            </Details>
        </section>
    }
}

/// One tab of the page.
#[derive(Clone)]
struct Part {
    /// As the address has it.
    name: &'static str,
    label: &'static str,
    content: ViewFn,
}

fn parts() -> Vec<Part> {
    let mut parts = Vec::new();
    for about in benchmarks::abouts() {
        if let Some(content) = screens_of(about).guide() {
            parts.push(Part {
                name: about.slug,
                label: about.title(),
                content,
            });
        }
    }
    parts.push(Part {
        name: "limits",
        label: words().learn_limits(),
        content: ViewFn::from(Limits),
    });
    parts.push(Part {
        name: "evaluation",
        label: words().lesson(),
        content: ViewFn::from(Lesson),
    });
    parts
}

#[component]
pub fn LearnPage() -> impl IntoView {
    let parts = StoredValue::new(parts());
    let wanted = app().one_of("part", parts.read_value().iter().map(|part| part.name));
    let open = Memo::new(move |_| {
        let wanted = wanted.get().unwrap_or_default();
        parts
            .read_value()
            .iter()
            .position(|part| part.name == wanted)
            .unwrap_or_default()
    });
    let tabs = parts
        .get_value()
        .into_iter()
        .enumerate()
        .map(|(index, part)| {
            view! { <Tab parameter="part" name=part.name label=part.label is_open=move || open.get() == index /> }
        });
    view! {
        <div class="narrow learn">
            <Heading title=words().nav_learn() about=words().learn_about() />
            <div class="tabs">{tabs.collect_view()}</div>
            <Rebuild with=move || open.get() let:index>
                {parts.get_value()[index].content.run()}
            </Rebuild>
            <p>
                <a href=Page::Quiz.href()>{words().learn_to_quiz()}</a>
            </p>
        </div>
    }
}
