//! What stands around WearableQA's list of questions: fresh ones, its people and its terms.

use super::sources::OtherSources;
use crate::ui::bank_choice::MadeChoice;
use crate::ui::list::List;
use crate::ui::prelude::*;
use vitalscope_app::wearableqa::{ABOUT, PAPER, raw};

const CITATION: &str = "Ji Soo Lee, Xilun Chen, Pierce Chuang, Ashish Shenoy, Jason Wei, Dohwan Ko, Hyunwoo J. Kim and \
Benoit Corda. WearableQA: A Benchmark for Health Reasoning over Real-World Wearable Data. 2026.";

#[component]
fn People(list: List) -> impl IntoView {
    let rows = list.rows.read_value();
    let links = rows
        .values("person")
        .iter()
        .map(|person| view! { <a href=super::participant_page(person).href()>{person.clone()}</a> })
        .collect_view();
    view! { <div class="people">{links}</div> }
}

#[component]
pub fn Sources(list: List, is_raw: bool) -> impl IntoView {
    view! {
        <Details summary=words().fresh_title() keep="fresh questions">
            <p class="muted">{words().fresh_about(figures::size(raw::SIZE))}</p>
            <MadeChoice about=&ABOUT on_pick=Callback::new(|bank| app().go(Page::Bank(bank, None))) />
        </Details>
        <Details summary=words().full_record() keep="full record">
            <p class="muted">{if is_raw { words().raw_loaded() } else { words().raw_about() }}</p>
            <div class="row">
                <OtherSources offers_raw=false />
            </div>
            <People list />
        </Details>
    }
}

#[component]
pub fn TermsOfUse() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{words().terms_title()}</h2>
            <p>{words().description_of(&ABOUT)} " " {words().categories_about()}</p>
            <p>{words().terms()}</p>
            <p>{CITATION} " " <OutsideLink href=PAPER>"arXiv 2609.05405"</OutsideLink></p>
        </section>
    }
}
