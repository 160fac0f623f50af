//! The choice of screen by the address.

use super::OWN_SCREENS;
use super::asking::AskingPage;
use super::browser;
use super::home::HomePage;
use super::learn::LearnPage;
use super::prelude::*;
use super::profile::ProfilePage;
use super::questions::BankPage;
use super::quiz::QuizPage;
use super::report::{ComparisonPage, ReportPage};
use super::runs::RunsPage;
use super::score::{self, ScorePage};
use super::screens::{OwnScreens, screens_of};
use super::shell::Shell;
use super::storage::StoragePage;
use vitalscope_app::benchmarks;

fn own_screen(segments: &[String]) -> Option<AnyView> {
    let (slug, rest) = segments.split_first()?;
    let rest: Vec<_> = rest.iter().map(String::as_str).collect();
    screens_of(benchmarks::with_slug(slug)?).page(&rest)
}

#[component]
fn Screen(page: Page) -> impl IntoView {
    match page {
        Page::Home => view! { <HomePage /> }.into_any(),
        Page::Own(segments) => {
            own_screen(&segments).unwrap_or_else(|| view! { <UnknownPage /> }.into_any())
        }
        Page::Bank(bank, _) => view! { <BankPage bank /> }.into_any(),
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
    provide_context(OwnScreens(OWN_SCREENS));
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
