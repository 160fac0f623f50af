//! Answers the page's calls, several at a time, each of which can be cancelled.

use super::FIRST_CALL;
use super::host::{Browser, STOPPING};
use super::page::{post, scope};
use super::{ToPage, ToWorker, files};
use futures_util::future::{AbortHandle, abortable};
use js_sys::Uint8Array;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use vitalscope_app::address::source::settings_in;
use vitalscope_app::address::{Address, Page};
use vitalscope_app::service::{Agent, AgentState};
use vitalscope_app::service::{Call, ReaderCall, Service, State, decode};
use vitalscope_app::service::{call, encode};
use vitalscope_message::Result;
use vitalscope_source::Datasets;
use vitalscope_source::{Input, Settings};
use vitalscope_words::receive_catalogues;
use vitalscope_words::{Language, Words};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

/// Serves the datasets, scoring and storage.
pub fn start_worker() {
    let state = Rc::<State>::default();
    serve(move |id, body, files| {
        let state = Rc::clone(&state);
        async move {
            let (language, settings, call): (Language, Settings, Call) = decode(&body)?;
            let host = Browser::new(id);
            let words = Words(language);
            let service = Service::new(&host, &state, settings, &words);
            service.files.replace(files);
            service.answer(call).await
        }
    });
}

/// Serves the readers of rarer formats, which most visits never load.
pub fn start_reader() {
    serve(|_, body, files| async move { decode::<ReaderCall>(&body)?.answer(files) });
}

/// Serves runs of a model, with the agent's tools.
pub fn start_agent() {
    let state = Rc::<AgentState>::default();
    serve(move |id, body, _| {
        let state = Rc::clone(&state);
        async move {
            let (language, settings, job, call) = decode(&body)?;
            let datasets = Datasets {
                host: &Browser::new(id),
                memory: &state.memory,
                settings,
            };
            let watch = |step| post(&ToPage::Step(id, step));
            Agent::serve(
                &state,
                datasets,
                Words(language).sayer(),
                (job, call),
                &watch,
            )
            .await
        }
    });
}

/// What the maker's program gives a worker for an order. An error is thrown as an `Error`'s value.
pub fn make(order: &str) -> Result<Vec<u8>, JsValue> {
    vitalscope_app::making::answer(order).map_err(thrown)
}

/// The same for an order that needs a file. `on_progress` is called with the share that is done.
pub fn make_from(
    order: &str,
    file: &[u8],
    on_progress: &js_sys::Function,
) -> Result<Vec<u8>, JsValue> {
    let on_progress = |share: f64| drop(on_progress.call1(&JsValue::NULL, &share.into()));
    vitalscope_app::making::answer_from(order, file, &on_progress).map_err(thrown)
}

fn thrown(error: vitalscope_message::Error) -> JsValue {
    serde_wasm_bindgen::to_value(&error).unwrap_or_default()
}

/// The call that a link to a question starts with, encoded as the page would.
fn first_call(href: &str) -> Option<Vec<u8>> {
    let Page::Bank(bank, Some(id)) = Address::parse(href.split_once('#')?.1).page else {
        return None;
    };
    let settings = Some(settings_in(href)).filter(|settings| !settings.demo)?;
    encode(&(Language::default(), settings, call::start_early(bank, id).0)).ok()
}

fn serve<F: Future<Output = Result<Vec<u8>>> + 'static>(
    answer: impl Fn(u32, Vec<u8>, Vec<Input>) -> F + 'static,
) {
    std::panic::set_hook(Box::new(|panic| post(&ToPage::Crashed(panic.to_string()))));
    super::reserve_memory();
    let running = Rc::new(RefCell::new(HashMap::<u32, AbortHandle>::new()));
    let jobs = Rc::clone(&running);
    let start = move |id, body, files| {
        let (job, handle) = abortable(answer(id, body, files));
        let running = Rc::clone(&jobs);
        running.borrow_mut().insert(id, handle);
        wasm_bindgen_futures::spawn_local(async move {
            match job.await {
                Ok(Ok(reply)) => post(&ToPage::Reply(id, Uint8Array::from(&reply[..]))),
                Ok(Err(error)) => post(&ToPage::Failed(id, error)),
                Err(_cancelled) => {}
            }
            running.borrow_mut().remove(&id);
        });
    };
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        match serde_wasm_bindgen::from_value(event.data()) {
            Ok(ToWorker::Call {
                id,
                body,
                files,
                cancel_url,
            }) => {
                let files = files
                    .iter()
                    .map(|file| files::input(file.unchecked_into(), id, &cancel_url));
                start(id, body.to_vec(), files.collect());
            }
            Ok(ToWorker::Opened(href)) => {
                if let Some(body) = first_call(&href) {
                    start(FIRST_CALL, body, Vec::new());
                }
            }
            Ok(ToWorker::Catalogues(catalogues)) => receive_catalogues(catalogues),
            Ok(ToWorker::WindDown(id)) => STOPPING.with_borrow_mut(|calls| calls.extend([id])),
            Ok(ToWorker::Cancel(id)) => {
                if let Some(job) = running.borrow().get(&id) {
                    job.abort();
                }
            }
            Err(error) => post(&ToPage::Crashed(error.to_string())),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
