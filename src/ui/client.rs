//! The page's end of the three workers. Each starts with the first call, and again after a crash.

use super::app::app;
use super::browser;
use crate::ui::app::words;
use crate::worker::FIRST_CALL;
use crate::worker::{ToPage, ToWorker};
use futures_channel::oneshot;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use vitalscope_app::service::{AgentCall, Job};
use vitalscope_app::service::{Call, ReaderCall, Typed, decode, encode};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_predictions::ReadError;
use vitalscope_runner::Step;
use vitalscope_source::Progress;
use vitalscope_text::figures;
use vitalscope_words::catalogues;
use wasm_bindgen::prelude::*;
use web_sys::{Event, File, MessageEvent, Url, Worker, WorkerOptions, WorkerType};

#[derive(Clone, Copy, PartialEq)]
enum Program {
    Worker,
    Reader,
    Agent,
}

impl Program {
    /// As its files are named.
    fn name(self) -> &'static str {
        match self {
            Self::Worker => "worker",
            Self::Reader => "reader",
            Self::Agent => "agent",
        }
    }
}

/// Where a call tells of what happens before its reply.
#[derive(Clone, Copy, Default)]
struct Watchers {
    progress: Option<RwSignal<Progress>>,
    on_step: Option<Callback<Step>>,
}

impl Watchers {
    fn of_progress(progress: Option<RwSignal<Progress>>) -> Self {
        Self {
            progress,
            on_step: None,
        }
    }

    fn of_call(id: u32) -> Self {
        let pending = CLIENT.with_borrow(|client| Some(client.pending.get(&id)?.watchers));
        pending.unwrap_or_default()
    }
}

struct Pending {
    program: Program,
    reply: oneshot::Sender<Result<Vec<u8>>>,
    watchers: Watchers,
}

#[derive(Default)]
struct Client {
    workers: [Option<Worker>; 3],
    last_id: u32,
    pending: BTreeMap<u32, Pending>,
}

thread_local!(static CLIENT: RefCell<Client> = RefCell::default());

fn settle(id: u32, reply: Result<Vec<u8>>) {
    if let Some(pending) = CLIENT.with_borrow_mut(|client| client.pending.remove(&id)) {
        let _ = pending.reply.send(reply);
    }
}

fn crashed(program: Program, detail: &str) {
    let (worker, pending) = CLIENT.with_borrow_mut(|client| {
        (
            client.workers[program as usize].take(),
            client
                .pending
                .extract_if(.., |_, call| call.program == program)
                .collect::<Vec<_>>(),
        )
    });
    if let Some(worker) = worker {
        worker.terminate();
    }
    let message = words().worker_crashed(figures::shortened(detail, 200));
    let error = Error::new(Kind::Crashed, message.as_str());
    if pending.is_empty() {
        app().say(message);
    }
    for (_, pending) in pending {
        let _ = pending.reply.send(Err(error.clone()));
    }
}

fn receive(program: Program, event: MessageEvent) {
    match serde_wasm_bindgen::from_value(event.data()) {
        Ok(ToPage::Reply(id, bytes)) => settle(id, Ok(bytes.to_vec())),
        Ok(ToPage::Failed(id, error)) => settle(id, Err(error)),
        Ok(ToPage::Progress(id, progress)) => {
            if let Some(signal) = Watchers::of_call(id).progress {
                signal.try_set(progress);
            }
        }
        Ok(ToPage::Step(id, step)) => {
            if let Some(on_step) = Watchers::of_call(id).on_step {
                on_step.try_run(step);
            }
        }
        Ok(ToPage::Measure(name, milliseconds)) => {
            browser::measure(&name, browser::now() - milliseconds)
        }

        Ok(ToPage::PackStandsIn(date)) => app().pack_date.set(Some(date)),
        Ok(ToPage::Crashed(detail)) => crashed(program, &detail),
        Err(error) => crashed(program, &error.to_string()),
    }
}

fn worker(program: Program) -> Option<Worker> {
    if let Some(worker) = CLIENT.with_borrow(|client| client.workers[program as usize].clone()) {
        return Some(worker);
    }
    let start = || {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(program.name());
        Worker::new_with_options(&browser::asset("start-worker.js"), &options).ok()
    };
    let started = (program == Program::Worker).then(browser::take_started_worker);
    let (worker, missed) = started
        .flatten()
        .or_else(|| Some((start()?, Array::new())))?;
    let catalogues = ToWorker::Catalogues(catalogues().map(String::from));
    worker
        .post_message(&serde_wasm_bindgen::to_value(&catalogues).ok()?)
        .ok()?;
    let on_error = move |event: Event| {
        crashed(
            program,
            &event
                .dyn_ref()
                .map_or_else(|| words().not_loaded().into(), web_sys::ErrorEvent::message),
        )
    };
    worker.set_onmessage(Some(
        Closure::<dyn Fn(_)>::new(move |event| receive(program, event))
            .into_js_value()
            .unchecked_ref(),
    ));
    worker.set_onerror(Some(
        Closure::<dyn Fn(_)>::new(on_error)
            .into_js_value()
            .unchecked_ref(),
    ));
    CLIENT.with_borrow_mut(|client| client.workers[program as usize] = Some(worker.clone()));
    for event in missed {
        receive(program, event.unchecked_into());
    }
    Some(worker)
}

/// Asks the call that reports to this signal to wind down. False if there is none.
pub fn wind_down(progress: RwSignal<Progress>) -> bool {
    let sent = CLIENT.with_borrow(|client| {
        let mut calls = client.pending.iter();
        let (id, call) = calls.find(|(_, call)| call.watchers.progress == Some(progress))?;
        let message = serde_wasm_bindgen::to_value(&ToWorker::WindDown(*id)).ok()?;
        client.workers[call.program as usize]
            .as_ref()?
            .post_message(&message)
            .ok()
    });
    sent.is_some()
}

/// Cancels its call when dropped.
struct Ticket {
    id: u32,
    cancel_url: String,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let _ = Url::revoke_object_url(&self.cancel_url);
        let worker = CLIENT.with_borrow_mut(|client| {
            client.workers[client.pending.remove(&self.id)?.program as usize].clone()
        });
        if let Some((worker, message)) =
            worker.zip(serde_wasm_bindgen::to_value(&ToWorker::Cancel(self.id)).ok())
        {
            let _ = worker.post_message(&message);
        }
    }
}

/// Dropping the future cancels the call, so a slow reply cannot land in the view that replaced it.
async fn send_to(
    program: Program,
    body: &[u8],
    files: &[File],
    watchers: Watchers,
) -> Result<Vec<u8>> {
    let body = Uint8Array::from(body);
    let (reply, replied) = oneshot::channel();
    let id = CLIENT.with_borrow_mut(|client| {
        client.last_id += 1;
        client.pending.insert(
            client.last_id,
            Pending {
                program,
                reply,
                watchers,
            },
        );
        client.last_id
    });
    let cancel_url = (!files.is_empty())
        .then(|| Url::create_object_url_with_blob(&web_sys::Blob::new().ok()?).ok())
        .flatten();
    let ticket = Ticket {
        id,
        cancel_url: cancel_url.unwrap_or_default(),
    };
    let message = ToWorker::Call {
        id,
        body,
        files: files.iter().collect::<Array>(),
        cancel_url: ticket.cancel_url.clone(),
    };
    let sent = worker(program)
        .zip(serde_wasm_bindgen::to_value(&message).ok())
        .map(|(worker, message)| worker.post_message(&message));
    if !matches!(sent, Some(Ok(()))) {
        crashed(program, words().not_loaded());
    }
    replied
        .await
        .unwrap_or_else(|_| Err(ReadError::Cancelled.into()))
}

pub async fn send(
    call: Call,
    files: &[File],
    progress: Option<RwSignal<Progress>>,
) -> Result<Vec<u8>> {
    let language = app().language.get_untracked();
    let body = encode(&(language, &*app().settings.read_untracked(), call))?;
    send_to(
        Program::Worker,
        &body,
        files,
        Watchers::of_progress(progress),
    )
    .await
}

/// Shows the progress of the call that the worker has made of itself, and cancels it when dropped.
pub fn watch_first_call(progress: RwSignal<Progress>) -> impl Drop {
    let (reply, _) = oneshot::channel();
    let pending = Pending {
        program: Program::Worker,
        reply,
        watchers: Watchers::of_progress(Some(progress)),
    };
    CLIENT.with_borrow_mut(|client| client.pending.insert(FIRST_CALL, pending));
    Ticket {
        id: FIRST_CALL,
        cancel_url: String::new(),
    }
}

pub async fn send_to_reader(
    call: ReaderCall,
    files: &[File],
    progress: Option<RwSignal<Progress>>,
) -> Result<Vec<u8>> {
    send_to(
        Program::Reader,
        &encode(&call)?,
        files,
        Watchers::of_progress(progress),
    )
    .await
}

pub async fn ask_agent<T: serde::de::DeserializeOwned>(
    job: Job,
    call: AgentCall,
    progress: RwSignal<Progress>,
    on_step: Option<Callback<Step>>,
) -> Result<T> {
    let language = app().language.get_untracked();
    let body = encode(&(language, &*app().settings.read_untracked(), job, call))?;
    let watchers = Watchers {
        progress: Some(progress),
        on_step,
    };
    decode(&send_to(Program::Agent, &body, &[], watchers).await?)
}

pub async fn ask<T: serde::de::DeserializeOwned>(
    call: Typed<T>,
    progress: Option<RwSignal<Progress>>,
) -> Result<T> {
    decode(&send(call.0, &[], progress).await?)
}
