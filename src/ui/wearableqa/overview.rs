//! What stands around WearableQA's list of questions: its taxonomy, its people and its terms.

use super::sources::OtherSources;
use super::taxonomy::Taxonomy;
use crate::ui::list::List;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::wearableqa::{ABOUT, PAPER, raw};
use vitalscope_model::{BankId, Provenance};
use vitalscope_source::made::Recipe;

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
pub fn Overview(list: List, from: Provenance) -> impl IntoView {
    let is_published = benchmarks::recipe_of(&from.bank).is_none();
    let is_raw = from.is_raw_file();
    view! {
        <section class="card">
            <h2>{words().taxonomy()}</h2>
            <p class="muted">{words().description_of(&ABOUT)}</p>
            <Taxonomy list />
            <p class="muted small">{words().categories_about()}</p>
        </section>
        {is_published.then(|| view! { <Sources list is_raw /> })}
    }
}

/// Lets the user choose fresh questions or twins, by a seed.
#[component]
pub fn MadeChoice(on_pick: Callback<BankId>) -> impl IntoView {
    let pick = move |seed, nth: usize| {
        let recipe = [Recipe::Fresh(seed), Recipe::Twins(seed)][nth];
        on_pick.run(ABOUT.bank_id("", &recipe.name()));
    };
    view! { <SeedChoice labels=[words().fresh_questions(), words().twin_questions()] on_pick=pick /> }
}

#[component]
fn Sources(list: List, is_raw: bool) -> impl IntoView {
    view! {
            <div class="grid">
            <section class="card practice">
                <h2>{words().fresh_title()}</h2>
                <p class="muted">{words().fresh_about(figures::size(raw::SIZE))}</p>
                <MadeChoice on_pick=Callback::new(|bank| app().go(Page::Bank(bank, None))) />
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
    </div>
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
