//! One question and its gold, with several runs' replies beside each other.

use super::replies::Replies;
use crate::ui::load::{Load, LoadWithConsent};
use crate::ui::prelude::*;
use crate::ui::questions::card::{AskedHeading, OptionList, PlainText};
use crate::ui::questions::solution::GoldAnswer;
use vitalscope_app::benchmarks;
use vitalscope_app::service::QuestionView;

/// Each is read whole to show one of its replies.
const RUNS_A_PAGE: usize = 6;

#[derive(Clone)]
pub struct NamedRun {
    pub id: String,
    pub name: String,
}

#[component]
fn Asked(asked: QuestionView, is_heading: bool) -> impl IntoView {
    let about = benchmarks::about(&asked.from.bank);
    let question = asked.question.clone();
    let say = move |text| match is_heading {
        true => view! {
            <AskedHeading question=question.clone()>
                <PlainText text about />
            </AskedHeading>
        }
        .into_any(),
        false => view! {
            <p class="asked">
                <PlainText text about />
            </p>
        }
        .into_any(),
    };
    let text = if asked.question.text.is_empty() {
        let (from, question) = (asked.from.clone(), asked.question.clone());
        let call = move |consent| call::case(from.clone(), question.clone(), consent);
        view! {
            <LoadWithConsent call let:case>
                {say(case.text)}
            </LoadWithConsent>
        }
        .into_any()
    } else {
        say(asked.question.text.clone())
    };
    let gold = asked.solution.clone().map(|solution| {
        view! {
            <div class="row gold-line">
                <strong>{words().gold()}</strong>
                <GoldAnswer answer=solution.answer />
            </div>
        }
    });
    view! {
        {text}
        <OptionList asked revealed=true />
        {gold}
    }
}

#[component]
fn ReplyOf(run: NamedRun, id: String) -> impl IntoView {
    let href = Address::from(Page::Run(run.id.clone()))
        .with("item", &id)
        .href();
    let heading = ViewFn::from(move || {
        view! {
            <h2>
                <a href=href.clone()>{run.name.clone()}</a>
            </h2>
        }
    });
    let alone = heading.clone();
    let missing = move || {
        view! {
            {alone.run()}
            <p class="muted">{words().no_reply()}</p>
        }
    };
    let replies = move |item| {
        let heading = heading.run();
        view! { <Replies item>{heading}</Replies> }
    };
    view! {
        <div>
            <Load call=move || call::item(run.id.clone(), id.clone()) missing children=replies />
        </div>
    }
}

/// The question is taken from the first run.
#[component]
pub fn SideBySide(
    runs: Vec<NamedRun>,
    id: String,
    #[prop(optional)] is_heading: bool,
) -> impl IntoView {
    let first = runs.first()?.id.clone();
    let id = StoredValue::new(id);
    Some(view! {
        <div class="side-by-side">
            <Load call=move || call::item(first.clone(), id.get_value()) let:item>
                <Asked asked=item.view is_heading />
            </Load>
            <Paged items=runs size=RUNS_A_PAGE let:runs>
                <div class="pair">
                    {runs
                        .into_iter()
                        .map(|run| view! { <ReplyOf run id=id.get_value() /> })
                        .collect_view()}
                </div>
            </Paged>
        </div>
    })
}
