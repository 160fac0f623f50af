//! What stands around WearableQA's list of questions: its taxonomy, its people and its terms.

use super::sources::OtherSources;
use super::taxonomy::Taxonomy;
use crate::ui::list::List;
use crate::ui::prelude::*;
use vitalscope_app::wearableqa::ABOUT;
use vitalscope_app::wearableqa::PAPER;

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

/// What stands above the list of questions.
#[component]
pub fn Overview(list: List, is_raw: bool) -> impl IntoView {
    view! {
        <section class="card">
            <h2>{words().taxonomy()}</h2>
            <p class="muted">{words().description_of(&ABOUT)}</p>
            <Taxonomy list />
            <p class="muted small">{words().categories_about()}</p>
        </section>
        <section class="card">
            <h2>{words().full_record()}</h2>
            <p class="muted">{if is_raw { words().raw_loaded() } else { words().raw_about() }}</p>
            <div class="row">
                <OtherSources />
            </div>
            {is_raw
                .then(|| {
                    view! {
                        <Details summary=words().people()>
                            <People list />
                        </Details>
                    }
                })}
        </section>
    }
}

#[component]
pub fn TermsOfUse() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{words().terms_title()}</h2>
            <p>{words().terms()}</p>
            <p>{CITATION} " " <OutsideLink href=PAPER>"arXiv 2609.05405"</OutsideLink></p>
        </section>
    }
}
