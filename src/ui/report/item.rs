//! One item of a report: the question, the gold, the reply, the working of its score, and its
//! evidence.

use super::coverage::LookedAt;
use super::exports::ShareWays;
use super::mark::MarkItem;
use super::replies::Replies;
use crate::ui::list::{List, RowBar};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::card::{OptionList, QuestionBesideRecord};
use crate::ui::questions::solution::{GoldAnswer, GoldDetails};
use crate::ui::questions::working::WorkingOf;
use vitalscope_app::service::{ItemView, ReportView};

#[component]
fn LoadedItem(run: String, item: ItemView) -> impl IntoView {
    let (from, question) = (item.view.from.clone(), item.view.question.clone());
    let solution = item.view.solution.clone();
    let gold = solution.as_ref().map(|solution| {
        view! {
            <h2>{words().gold()}</h2>
            <GoldAnswer answer=solution.answer.clone() />
        }
    });
    let details = solution
        .filter(|solution| solution.tolerance.is_some())
        .map(|solution| {
            view! {
                <Details summary=words().gold_details()>
                    <GoldDetails solution />
                </Details>
            }
        });
    let (run, id) = (StoredValue::new(run), StoredValue::new(question.id.clone()));
    let has_calls = item
        .replies
        .last()
        .is_some_and(|reply| !reply.trace.tool_calls.is_empty());
    let below =
        move || has_calls.then(|| view! { <LookedAt run=run.get_value() id=id.get_value() /> });
    let flag = item.flag.clone();
    view! {
        <QuestionBesideRecord from question revealed=true below is_heading=true>
            <OptionList asked=item.view.clone() revealed=true />
            {gold}
            {details}
            <Replies item>
                <h2>{words().reply()}</h2>
            </Replies>
            <WorkingOf revealed=true reply=(run.get_value(), id.get_value()) />
            <MarkItem run=run.get_value() id=id.get_value() flag />
            <Details summary=words().share()>
                <ShareWays run=run.get_value() />
            </Details>
        </QuestionBesideRecord>
    }
}

/// `list` holds the report's items.
#[component]
pub fn ItemScreen(report: Arc<ReportView>, list: List, id: String) -> impl IntoView {
    let run = StoredValue::new(report.id.clone());
    let crumbs = vec![Crumb::new(Page::Score.href(), words().nav_score())];
    view! {
        <RowBar list id=id.clone() crumbs name=report.name.clone() />
        <Load call=move || call::item(run.get_value(), id.clone()) let:item>
            <LoadedItem run=run.get_value() item />
        </Load>
    }
}
