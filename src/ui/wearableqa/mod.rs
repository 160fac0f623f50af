//! The screens that only WearableQA has, and what it adds to the shared ones.

mod guide;
mod overview;
mod participant;
mod prompts;
mod sources;
mod taxonomy;

use super::list::List;
use super::prelude::*;
use super::quiz::setup::{parameter_or, set};
use super::screens::{Chart, Screens};
use guide::WearableQaGuide;
use overview::{Sources, TermsOfUse};
use participant::ParticipantPage;
use prompts::{PromptExport, QuestionPrompt};
use sources::OtherSources;
use taxonomy::Taxonomy;
use vitalscope_app::benchmarks;
use vitalscope_app::showcase::PRACTICE_SEED;
use vitalscope_app::wearableqa::{ABOUT, published};
use vitalscope_model::{BankId, Provenance, Question};
use vitalscope_scoring::{About, Summary, subset};
use vitalscope_source::made::Recipe;

fn participant_page(person: &str) -> Page {
    Page::own(&ABOUT, &["person", person])
}

pub struct WearableQaScreens;

impl Screens for WearableQaScreens {
    fn benchmark(&self) -> &'static str {
        ABOUT.id
    }

    fn page(&self, segments: &[&str]) -> Option<AnyView> {
        let ["person", person] = *segments else {
            return None;
        };
        Some(view! { <ParticipantPage person=person.to_owned() /> }.into_any())
    }

    fn guide(&self) -> Option<ViewFn> {
        Some(ViewFn::from(WearableQaGuide))
    }

    fn crumbs(&self, bank: &BankId) -> Vec<Crumb> {
        let published = Crumb::new(Page::front_of(&ABOUT).href(), ABOUT.title());
        Vec::from_iter(benchmarks::recipe_of(bank).map(|_| published))
    }

    fn made_banks(&self, seed: u64) -> Vec<(&'static str, BankId)> {
        let recipes = [
            (words().fresh_questions(), Recipe::Fresh(seed)),
            (words().twin_questions(), Recipe::Twins(seed)),
        ];
        recipes
            .map(|(label, recipe)| (label, ABOUT.bank_id("", &recipe.name())))
            .into()
    }

    fn quiz_bank(&self, about: &About, rest: Callback<BankId, AnyView>) -> AnyView {
        let published = about.only_bank().name;
        let wanted = parameter_or("bank", published.clone());
        let bank =
            Memo::new(move |_| Recipe::named(subset::split(&wanted.read()).0).map(Recipe::name));
        let choices = Signal::derive({
            let published = published.clone();
            move || {
                let made = bank.get().unwrap_or(Recipe::Fresh(PRACTICE_SEED).name());
                vec![Choice::plain(&published), Choice::plain(made)]
            }
        });
        let name = Memo::new(move |_| bank.get().unwrap_or(published.clone()));
        view! {
            <Select label=words().bank() choices value=name on_change=|bank| set("bank", bank) />
            <For each=move || [name.get()] key=String::clone let:name>
                {rest.run(ABOUT.bank_id("", &name))}
            </For>
        }
        .into_any()
    }

    fn above_list(&self, list: List) -> Option<AnyView> {
        Some(view! { <Taxonomy list /> }.into_any())
    }

    fn list_exports(&self, list: List, from: &Provenance) -> Option<AnyView> {
        let export = view! {
            <h3>{words().export_prompts()}</h3>
            <PromptExport list is_raw=from.is_raw_file() />
        };
        Some(export.into_any())
    }

    fn list_tools(&self, list: List, from: &Provenance) -> Option<AnyView> {
        let is_published = benchmarks::recipe_of(&from.bank).is_none();
        is_published.then(|| view! { <Sources list is_raw=from.is_raw_file() /> }.into_any())
    }

    fn below_list(&self) -> Option<AnyView> {
        Some(view! { <TermsOfUse /> }.into_any())
    }

    fn below_record(&self, from: &Provenance, question: &Question) -> Option<AnyView> {
        let id = question.id.clone();
        let is_raw = from.is_raw_file();
        let prompt = view! {
            <div class="card">
                <Details summary=words().the_prompt()>
                    <QuestionPrompt id is_raw />
                </Details>
            </div>
        };
        Some(prompt.into_any())
    }

    fn record_page(&self, from: &Provenance, person: &str) -> Option<Page> {
        // A twin's dates are not those of the person's own page.
        (from.is_raw_file() && !benchmarks::is_twins(&from.bank)).then(|| participant_page(person))
    }

    fn other_sources(&self) -> Option<AnyView> {
        Some(view! { <OtherSources /> }.into_any())
    }

    fn charts(&self, _about: &About, _summary: &Summary) -> Vec<Chart> {
        vec![
            Chart::Bars {
                title: words().the_axes(),
                groupings: &[&["group"], &["signal"], &["grounding"]],
                about: None,
            },
            Chart::Bars {
                title: words().axes_crossed(),
                groupings: &[&["group", "signal"]],
                about: None,
            },
            Chart::Facet("category"),
            Chart::Bars {
                title: words().pair_title(),
                groupings: &[&["pair"]],
                about: Some(words().pair_about(published::PRIOR_LEAD[0].1)),
            },
            Chart::Letters,
        ]
    }

    fn quiz_facets(&self, _about: &About) -> &'static [&'static str] {
        &["group", "signal", "category"]
    }
}
