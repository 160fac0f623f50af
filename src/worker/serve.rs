//! Answers the page's calls, several at a time, each of which can be cancelled.

use super::host::Browser;
use super::{ToPage, ToWorker, files};
use crate::error::Result;
use crate::service::{Call, Service, Settings, State, decode};
use crate::text;
use futures_util::future::{AbortHandle, abortable};
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn post(message: &ToPage) {
    let moved: Array = if let ToPage::Reply(_, bytes) = message { Array::of1(&bytes.buffer()) } else { Array::new() };
    if let Ok(message) = serde_wasm_bindgen::to_value(message) {
        let _ = scope().post_message_with_transfer(&message, &moved);
    }
}

async fn answer(id: u32, state: Rc<State>, body: Vec<u8>, files: Array, leash: String) -> Result<Vec<u8>> {
    let ((settings, call), host): ((Settings, Call), _) = (decode(&body)?, Browser::new(id));
    text::set_language(settings.language);
    let service = Service::new(&host, &state, settings);
    service.files.replace(files.iter().map(|file| files::input(file.unchecked_into(), id, &leash)).collect());
    service.answer(call).await
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| post(&ToPage::Crashed(panic.to_string()))));
    let (state, running) = (Rc::<State>::default(), Rc::new(RefCell::new(HashMap::<u32, AbortHandle>::new())));
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        match serde_wasm_bindgen::from_value(event.data()) {
            Ok(ToWorker::Call { id, body, files, leash }) => {
                let ((job, handle), running) =
                    (abortable(answer(id, Rc::clone(&state), body.to_vec(), files, leash)), Rc::clone(&running));
                running.borrow_mut().insert(id, handle);
                wasm_bindgen_futures::spawn_local(async move {
                    match job.await {
                        Ok(Ok(reply)) => post(&ToPage::Reply(id, Uint8Array::from(&reply[..]))),
                        Ok(Err(error)) => post(&ToPage::Failed(id, error)),
                        Err(_cancelled) => {}
                    }
                    running.borrow_mut().remove(&id);
                });
            }
            Ok(ToWorker::Cancel(id)) => running.borrow().get(&id).into_iter().for_each(AbortHandle::abort),
            Err(error) => post(&ToPage::Crashed(error.to_string())),
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
