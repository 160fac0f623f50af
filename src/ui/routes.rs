//! The choice of screen by the address.

use super::asking::AskingPage;
use super::browser;
use super::esl::SearchPage;
use super::esl::{AuditPage, BatchPage, BatchesPage, EslScreens, PersonPage};
use super::home::HomePage;
use super::learn::LearnPage;
use super::prelude::*;
use super::profile::ProfilePage;
use super::questions::BankPage;
use super::quiz::QuizPage;
use super::report::{ComparisonPage, ReportPage};
use super::runs::RunsPage;
use super::score::{self, ScorePage};
use super::screens::OwnScreens;
use super::shell::Shell;
use super::storage::StoragePage;
use super::wearableqa::{ParticipantPage, WearableQaScreens};

#[component]
fn Screen(page: Page) -> impl IntoView {
    match page {
        Page::Home => view! { <HomePage /> }.into_any(),
        Page::Batches => view! { <BatchesPage /> }.into_any(),
        Page::Search => view! { <SearchPage /> }.into_any(),
        Page::Batch(batch) => view! { <BatchPage batch /> }.into_any(),
        Page::Person(batch, person) => view! { <PersonPage batch person /> }.into_any(),
        Page::Audit(batch) => view! { <AuditPage batch /> }.into_any(),
        Page::Bank(bank, _) => view! { <BankPage bank /> }.into_any(),
        Page::Participant(person) => view! { <ParticipantPage person /> }.into_any(),
        Page::Score => view! { <ScorePage /> }.into_any(),
        Page::Run(run) => view! { <ReportPage run /> }.into_any(),
        Page::Compare(first, second) => view! { <ComparisonPage first second /> }.into_any(),
        Page::Runs => view! { <RunsPage /> }.into_any(),
        Page::Asking => view! { <AskingPage /> }.into_any(),
        Page::Profile => view! { <ProfilePage /> }.into_any(),
        Page::Learn => view! { <LearnPage /> }.into_any(),
        Page::Quiz => view! { <QuizPage /> }.into_any(),
        Page::Storage => view! { <StoragePage /> }.into_any(),
        Page::Unknown => view! { <UnknownPage /> }.into_any(),
    }
}

#[component]
fn UnknownPage() -> impl IntoView {
    view! {
        <Heading title=words().no_such_page() about=words().no_such_page_about() />
        <a href=Page::Home.href()>{words().home()}</a>
    }
}

#[component]
pub fn WholeSite() -> impl IntoView {
    provide_context(OwnScreens(&[&EslScreens, &WearableQaScreens]));
    browser::take_drops(score::take);
    view! { <Shell screen=|page| view! { <Screen page /> }.into_any() /> }
}

/// The site with only its home page, so that the compiler leaves every other screen out.
#[component]
pub fn FrontSite() -> impl IntoView {
    let screen = |page| match page {
        Page::Home => view! { <HomePage /> }.into_any(),
        _ => view! {
            <p class="state" aria-busy="true">
                {words().loading()}
            </p>
        }
        .into_any(),
    };
    view! { <Shell screen /> }
}
