//! Work that takes time, with its loading, failed and cancelled states designed once for every view.

use super::app::source_href;
use super::client;
use super::prelude::*;
use crate::error::{Error, Kind, Result};
use crate::service::{Call, Typed, decode};
use crate::source::Progress;
use futures_util::FutureExt;
use futures_util::future::{AbortHandle, LocalBoxFuture, abortable};

type Job = LocalBoxFuture<'static, Result<()>>;

/// One job at a time. Starting another, cancelling, or leaving the view stops it.
#[derive(Clone, Copy)]
pub struct Task {
    running: RwSignal<Option<AbortHandle>>,
    pub progress: RwSignal<Progress>,
    pub error: RwSignal<Option<Error>>,
}

impl Task {
    pub fn new() -> Self {
        let task = Self { running: RwSignal::default(), progress: RwSignal::default(), error: RwSignal::default() };
        on_cleanup(move || task.stop());
        task
    }

    fn stop(self) {
        if let Some(job) = self.running.try_update(Option::take).flatten() {
            job.abort();
        }
    }

    pub fn is_running(self) -> bool {
        self.running.with(Option::is_some)
    }

    pub fn start(self, job: impl Future<Output = Result<()>> + 'static) {
        self.start_boxed(job.boxed_local());
    }

    fn start_boxed(self, job: Job) {
        let (job, handle) = abortable(job);
        self.stop();
        self.running.set(Some(handle));
        self.progress.set(Progress::default());
        self.error.set(None);
        leptos::task::spawn_local(async move {
            if let Ok(outcome) = job.await {
                self.running.try_set(None);
                self.error.try_set(outcome.err());
            }
        });
    }

    pub async fn ask<T: serde::de::DeserializeOwned>(self, call: Typed<T>) -> Result<T> {
        client::ask(call, Some(self.progress)).await
    }

    fn busy(self) -> AnyView {
        let label =
            move || self.progress.with(|p| if p.label.is_empty() { text::loading().into() } else { p.label.clone() });
        let share = move || {
            self.progress.with(|progress| (progress.total > 0.0).then(|| (progress.done / progress.total).to_string()))
        };
        let cancel = move || {
            self.stop();
            self.error.set(Some(Error::new(Kind::Cancelled, text::cancelled())));
        };
        view! {
            <div class="state busy" aria-busy="true">
                <progress value=share aria-label=text::loading()></progress>
                <p>{label}</p>
                {button(text::cancel(), cancel)}
            </div>
        }
        .into_any()
    }

    /// The progress while it runs, and afterwards any error as a plain line.
    pub fn status(self) -> AnyView {
        let error =
            move || self.error.get().map(|error| view! { <p class="notice bad" role="alert">{error.message}</p> });
        view! { {move || self.is_running().then(|| self.busy())} {error} }.into_any()
    }

    /// Runs a job that a whole view waits on, and again whenever a signal that `job` reads changes. An error comes
    /// with ways on. `job` is told whether the user has agreed to a large download.
    pub fn run<F: Future<Output = Result<()>> + 'static>(self, job: impl Fn(bool) -> F + 'static) -> AnyView {
        self.run_boxed(Box::new(move |consent| job(consent).boxed_local()))
    }

    fn run_boxed(self, job: Box<dyn Fn(bool) -> Job>) -> AnyView {
        let consent = RwSignal::new(false);
        Effect::new(move || self.start_boxed(job(consent.get())));
        let failed = move || self.error.get().map(|error| failure(&error, consent));
        view! { {move || self.is_running().then(|| self.busy())} {failed} }.into_any()
    }
}

/// Setting `consent`, to either value, tries again.
fn failure(error: &Error, consent: RwSignal<bool>) -> AnyView {
    let (app, page) = (app(), app().page());
    let (action, consents) = match error.kind {
        Kind::Consent(bytes) => (text::download_size(text::size(bytes)), true),
        _ => (text::try_again().into(), false),
    };
    let is_fault = !consents && error.kind != Kind::Cancelled;
    let is_of_source =
        is_fault && !matches!(error.kind, Kind::Input | Kind::Limit | Kind::Fields(_) | Kind::Repeats | Kind::Crashed);
    let (list, label) = match page.segments().first().copied() {
        Some("esl") => (Page::Batches, text::all_batches()),
        Some("wearableqa") => (Page::Bank(crate::wearableqa::bank_id(), None), text::all_questions()),
        Some("score") => (Page::Score, text::nav_score()),
        _ => (Page::Home, text::home()),
    };
    let is_wearableqa = matches!(list, Page::Bank(..));
    let elsewhere = (is_of_source && !app.is_demo()).then(|| {
        view! {
            <a href=source_href(true, &list.clone().into())>{text::use_demo()}</a>
            <a href=Page::Storage.href()>{text::use_folder()}</a>
        }
    });
    view! {
        <div class="state" class:failed=is_fault role="alert">
            <p>{error.message.clone()}</p>
            <div class="row">
                {(is_of_source || !is_fault || error.kind == Kind::Crashed).then(|| primary(action, move || consent.set(consents)))}
                {(is_wearableqa && error.kind != Kind::Cancelled).then(super::wearableqa::other_sources)}
                {(is_fault && list != page).then(|| link(list.href(), label))}
                {elsewhere}
            </div>
        </div>
    }
    .into_any()
}

type Show = Box<dyn Fn(&[u8]) -> Result<AnyView> + Send + Sync>;

/// Not generic, so that its code is in the page once.
fn load_encoded(call: Box<dyn Fn(bool) -> Call>, show: Show) -> AnyView {
    let task = Task::new();
    let reply = RwSignal::new(None::<Arc<Vec<u8>>>);
    let waiting = task.run(move |consent| {
        let call = call(consent);
        reply.set(None);
        async move {
            let bytes = client::send(call, &[], Some(task.progress)).await?;
            reply.try_set(Some(bytes.into()));
            Ok(())
        }
    });
    let shown = move || {
        let bytes = reply.get()?;
        untrack(|| show(&bytes)).map_err(|error| task.error.set(Some(error))).ok()
    };
    view! { {waiting} {shown} }.into_any()
}

/// Asks the worker, and again whenever a signal that `call` reads changes.
pub fn load<T: serde::de::DeserializeOwned>(
    call: impl Fn() -> Typed<T> + 'static,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    load_with_consent(move |_| call(), show)
}

pub fn load_with_consent<T: serde::de::DeserializeOwned>(
    call: impl Fn(bool) -> Typed<T> + 'static,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    load_encoded(Box::new(move |consent| call(consent).0), Box::new(move |bytes| decode(bytes).map(&show)))
}
