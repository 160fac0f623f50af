//! The screens that only ESL-Bench has, and what it adds to the shared ones.

mod audit;
mod batches;
mod draft;
mod guide;
mod pages;
mod people;
mod person;
mod practice;
mod quiz;
mod recomputed;
mod sandbox;
mod search;

use super::prelude::*;
use super::screens::{Chart, Screens};

use audit::AuditPage;
use batches::crumbs;
use batches::{BatchPage, BatchesPage};
use draft::{DraftDetails, draft_for_question};
use guide::EslGuide;
use person::PersonPage;
use quiz::QuizBank;
use search::SearchPage;
use vitalscope_app::esl::ABOUT;
use vitalscope_model::{BankId, Provenance, Question};
use vitalscope_scoring::variants::VARIANT;
use vitalscope_scoring::{About, Summary};
use vitalscope_source::made;

pub struct EslScreens;

impl Screens for EslScreens {
    fn benchmark(&self) -> &'static str {
        ABOUT.id
    }

    fn page(&self, segments: &[&str]) -> Option<AnyView> {
        Some(match *segments {
            [] => view! { <BatchesPage /> }.into_any(),
            ["search"] => view! { <SearchPage /> }.into_any(),
            [batch] => view! { <BatchPage batch=batch.to_owned() /> }.into_any(),
            [batch, "check"] => view! { <AuditPage batch=batch.to_owned() /> }.into_any(),
            [batch, "person", person] => {
                view! { <PersonPage batch=batch.to_owned() person=person.to_owned() /> }.into_any()
            }
            _ => return None,
        })
    }

    fn guide(&self) -> Option<ViewFn> {
        Some(ViewFn::from(EslGuide))
    }

    fn crumbs(&self, bank: &BankId) -> Vec<Crumb> {
        crumbs(&bank.batch)
    }

    fn question_tools(&self, from: &Provenance, question: &Question) -> Option<AnyView> {
        // A made question is not the publisher's to correct.
        if question.is_made() {
            return None;
        }
        let draft = draft_for_question(from, question);
        let report = view! { <DraftDetails summary=words().report_fault() draft /> };
        Some(report.into_any())
    }

    fn record_page(&self, from: &Provenance, person: &str) -> Option<Page> {
        Some(pages::person(&from.bank.batch, person))
    }

    fn charts(&self, _about: &About, summary: &Summary) -> Vec<Chart> {
        let figure = &summary.inducement;
        let inducement = if figure.n > 0 {
            words().inducement_about(
                figures::points_or_dash(figure.mean),
                words().certainty(figure),
            )
        } else {
            words().inducement_needs().into()
        };
        vec![
            Chart::Facet("dimension"),
            Chart::Facet("type"),
            Chart::Bars {
                title: words().inducement(),
                groupings: &[&["premise"], &["tier"]],
                about: Some(inducement),
            },
            Chart::Bars {
                title: words().variants_title(),
                groupings: &[&[VARIANT]],
                about: words().variants_sentence(summary),
            },
            Chart::Facet("kind"),
        ]
    }

    fn made_banks(&self, seed: u64) -> Vec<(&'static str, BankId)> {
        vec![(
            words().use_practice(),
            ABOUT.bank_id(&made::batch(seed), made::BANK),
        )]
    }

    fn quiz_bank(&self, _about: &About, rest: Callback<BankId, AnyView>) -> AnyView {
        view! { <QuizBank rest /> }.into_any()
    }
}
