//! What a benchmark may add to the shared screens. One that adds nothing is still listed, scored
//! and quizzed on.

use super::list::List;
use super::prelude::*;
use vitalscope_model::{BankId, Provenance, Question};
use vitalscope_scoring::{About, Summary};

/// A chart of a report.
pub enum Chart {
    /// A bar for each value of a facet.
    Facet(&'static str),
    /// Each of `groupings` is the facets whose crossed values make some of the bars.
    Bars {
        title: &'static str,
        groupings: &'static [&'static [&'static str]],
        about: Option<String>,
    },
    /// How often each option's letter was chosen.
    Letters,
}

pub trait Screens: Sync {
    /// The id of the benchmark that these belong to.
    fn benchmark(&self) -> &'static str;

    /// One of its own screens, by the segments of the address after its slug.
    fn page(&self, _segments: &[&str]) -> Option<AnyView> {
        None
    }

    /// Its part of the Learn page.
    fn guide(&self) -> Option<ViewFn> {
        None
    }

    /// The way back up from a bank.
    fn crumbs(&self, _bank: &BankId) -> Vec<Crumb> {
        Vec::new()
    }

    fn above_list(&self, _list: List) -> Option<AnyView> {
        None
    }

    /// Further ways to save the questions that pass the list's filters.
    fn list_exports(&self, _list: List, _from: &Provenance) -> Option<AnyView> {
        None
    }

    /// Further disclosures for the row of them above the list.
    fn list_tools(&self, _list: List, _from: &Provenance) -> Option<AnyView> {
        None
    }

    fn below_list(&self) -> Option<AnyView> {
        None
    }

    fn question_tools(&self, _from: &Provenance, _question: &Question) -> Option<AnyView> {
        None
    }

    fn below_record(&self, _from: &Provenance, _question: &Question) -> Option<AnyView> {
        None
    }

    /// The page with a person's whole record.
    fn record_page(&self, _from: &Provenance, _person: &str) -> Option<Page> {
        None
    }

    /// Buttons for other sources of its data, which are offered when one fails.
    fn other_sources(&self) -> Option<AnyView> {
        None
    }

    /// A report's charts, apart from the people and the published figures, which every report has.
    fn charts(&self, about: &About, _summary: &Summary) -> Vec<Chart> {
        let facets = about.facets.iter().filter(|facet| **facet != "person");
        facets.map(|facet| Chart::Facet(facet)).collect()
    }

    /// What a seed makes, each with the label of its button.
    fn made_banks(&self, _seed: u64) -> Vec<(&'static str, BankId)> {
        Vec::new()
    }

    /// Lets the user choose the bank of a quiz, and shows what `rest` makes of that bank.
    fn quiz_bank(&self, about: &About, rest: Callback<BankId, AnyView>) -> AnyView {
        rest.run(about.only_bank())
    }

    /// The facets by which a quiz can be narrowed.
    fn quiz_facets(&self, about: &About) -> &'static [&'static str] {
        about.plain_facets
    }
}

struct NoScreens;

impl Screens for NoScreens {
    fn benchmark(&self) -> &'static str {
        ""
    }
}

/// The shell provides this, so that no shared screen imports a benchmark's own.
#[derive(Clone, Copy)]
pub struct OwnScreens(pub &'static [&'static dyn Screens]);

pub fn screens_of(about: &About) -> &'static dyn Screens {
    let all = use_context::<OwnScreens>()
        .map(|own| own.0)
        .unwrap_or_default();
    let own = all.iter().find(|screens| screens.benchmark() == about.id);
    own.copied().unwrap_or(&NoScreens)
}

/// The words for a link to where a benchmark's part of the site begins.
pub fn front_label(about: &About) -> &'static str {
    if about.has_batches {
        words().all_batches()
    } else {
        words().all_questions()
    }
}
