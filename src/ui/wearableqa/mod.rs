//! The screens that only WearableQA has, and what it adds to the shared ones.

mod guide;
mod overview;
mod participant;
mod prompts;
mod sources;
mod taxonomy;

use super::list::List;
use super::prelude::*;
use super::screens::{Chart, Screens};
use guide::WearableQaGuide;
use overview::{Overview, TermsOfUse};
use participant::ParticipantPage;
use prompts::{PromptExport, QuestionPrompt};
use sources::OtherSources;
use vitalscope_app::wearableqa::ABOUT;
use vitalscope_model::{Provenance, Question};
use vitalscope_scoring::{About, Summary};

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

    fn above_list(&self, list: List, from: &Provenance) -> Option<AnyView> {
        let is_raw = from.is_raw_file();
        Some(view! { <Overview list is_raw /> }.into_any())
    }

    fn list_tools(&self, list: List, from: &Provenance) -> Option<AnyView> {
        let is_raw = from.is_raw_file();
        let export = view! {
            <Details summary=words().export_prompts() keep="prompts">
                <PromptExport list is_raw />
            </Details>
        };
        Some(export.into_any())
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
        from.is_raw_file().then(|| participant_page(person))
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
            Chart::Radar("category"),
            Chart::Letters,
        ]
    }

    fn quiz_facets(&self, _about: &About) -> &'static [&'static str] {
        &["group", "signal", "category"]
    }
}
