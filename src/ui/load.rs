//! Waiting for what a screen needs, with the loading and failed states designed once for all of
//! them.

use super::app::source_href;
use super::client;
use super::prelude::*;
use super::screens::{front_label, screens_of};
use super::task::{Busy, Job};
use crate::ui::quiz::OutOfDate;
use futures_util::FutureExt;
use serde::de::DeserializeOwned;
use vitalscope_app::benchmarks;
use vitalscope_app::service::{Call, Typed, decode};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_scoring::About;

/// The benchmark whose part of the site a page is in.
fn benchmark_of(page: &Page) -> Option<&'static About> {
    benchmarks::with_slug(page.segments().first()?)
}

/// The list that a page belongs to, and the words for a link to it.
fn list_above(page: &Page) -> (Page, &'static str) {
    match benchmark_of(page) {
        Some(about) => (Page::front_of(about), front_label(about)),
        None if page.segments().first() == Some(&"score") || *page == Page::Runs => {
            (Page::Score, words().nav_score())
        }
        None => (Page::Home, words().home()),
    }
}

/// An error, with the ways on from it. Setting `consent`, to either value, tries again.
#[component]
fn Failure(error: Error, consent: RwSignal<bool>) -> impl IntoView {
    let (action, consents) = match error.kind {
        Kind::Consent(bytes) => (words().download_size(figures::size(bytes)), true),
        _ => (words().try_again().into(), false),
    };
    // This one is a question, which the screen asks in its own words.
    if matches!(error.kind, Kind::Runs(_)) {
        return None;
    }
    if error.kind == Kind::OutOfDate {
        return Some(view! { <OutOfDate message=error.message /> }.into_any());
    }
    let is_fault = !consents && error.kind != Kind::Cancelled;
    let is_of_input = matches!(
        error.kind,
        Kind::Input | Kind::Limit | Kind::Fields(_) | Kind::Repeats
    );
    let is_of_source = is_fault && !is_of_input && error.kind != Kind::Crashed;
    let page = app().page();
    let (list, list_name) = list_above(&page);

    let retry = (!is_of_input).then(|| {
        view! {
            <button class="primary" on:click=move |_| consent.set(consents)>
                {action}
            </button>
        }
    });
    let sources = benchmark_of(&page)
        .filter(|_| error.kind != Kind::Cancelled)
        .and_then(|about| screens_of(about).other_sources());
    let way_back =
        (is_fault && list != page).then(|| view! { <a href=list.href()>{list_name}</a> });
    let elsewhere = (is_of_source && !app().is_demo()).then(|| {
        view! {
            <a href=source_href(true, &list.into())>{words().use_demo()}</a>
            <a href=Page::Storage.href()>{words().use_folder()}</a>
        }
    });
    Some(
        view! {
            <div class="state" class:failed=is_fault role="alert">
                <p>{words().say(&error.message)}</p>
                <div class="row">{retry} {sources} {way_back} {elsewhere}</div>
            </div>
        }
        .into_any(),
    )
}

/// Runs a job that a whole screen waits on, and again whenever a signal that `job` reads changes.
#[component]
pub fn Waiting(
    task: Task,
    /// Makes the job, given whether the user has agreed to a large download.
    job: impl Fn(bool) -> Job + 'static,
    /// What to show, in place of the error, if there is no such thing.
    #[prop(optional_no_strip)]
    missing: Option<ViewFn>,
) -> impl IntoView {
    let consent = RwSignal::new(false);
    Effect::new(move || task.start_boxed(job(consent.get())));
    let failure = move |error: Option<Error>| match (error?, &missing) {
        (error, Some(missing)) if error.kind == Kind::Missing => Some(missing.run()),
        (error, _) => Some(view! { <Failure error consent /> }.into_any()),
    };
    view! {
        <Busy task />
        <Rebuild with=move || task.error.get() children=failure />
    }
}

type ShowReply = Box<dyn Fn(&[u8]) -> Result<AnyView> + Send>;

/// Works on the encoded reply, so that its code is in the page once and not once for each type.
#[component]
fn LoadEncoded(
    call: Box<dyn Fn(bool) -> Call>,
    show: ShowReply,
    missing: Option<ViewFn>,
    meanwhile: Option<ViewFn>,
) -> impl IntoView {
    let task = Task::new();
    let reply = RwSignal::new(None::<Arc<Vec<u8>>>);
    let job = move |consent| {
        let call = call(consent);
        reply.set(None);
        async move {
            let bytes = client::send(call, &[], Some(task.progress)).await?;
            reply.try_set(Some(bytes.into()));
            Ok(())
        }
        .boxed_local()
    };
    let content = move |bytes: Option<Arc<Vec<u8>>>| match show(&bytes?) {
        Ok(view) => Some(view),
        Err(error) => {
            task.error.set(Some(error));
            None
        }
    };
    view! {
        <Waiting task job missing />
        <Show when=move || task.is_running()>{meanwhile.as_ref().map(ViewFn::run)}</Show>
        <Rebuild with=move || reply.get() children=content />
    }
}

/// Asks the worker, and gives the reply to its children. It asks again whenever a signal that
/// `call` reads changes.
#[component]
pub fn Load<T, V>(
    call: impl Fn() -> Typed<T> + 'static,
    /// As for [`Waiting`].
    #[prop(optional, into)]
    missing: Option<ViewFn>,
    /// What to show under the progress.
    #[prop(optional_no_strip)]
    meanwhile: Option<ViewFn>,
    children: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView
where
    T: DeserializeOwned,
    V: IntoView + 'static,
{
    view! { <LoadWithConsent call=move |_| call() missing meanwhile children=children /> }
}

/// [`Load`] for a call that may need a large download. `call` is told whether the user has agreed.
#[component]
pub fn LoadWithConsent<T, V>(
    call: impl Fn(bool) -> Typed<T> + 'static,
    #[prop(optional_no_strip)] missing: Option<ViewFn>,
    #[prop(optional_no_strip)] meanwhile: Option<ViewFn>,
    children: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView
where
    T: DeserializeOwned,
    V: IntoView + 'static,
{
    let show: ShowReply = Box::new(move |bytes| Ok(children(decode(bytes)?).into_any()));
    view! { <LoadEncoded call=Box::new(move |consent| call(consent).0) show missing meanwhile /> }
}
