//! What the user has typed or opened. It outlasts its view, and so survives paging, Back and a change
//! of language. Where the browser has storage, it survives a reload too.

use super::preference::key;
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub enum Lasts {
    /// For what must be written nowhere.
    UntilReload,
    WithTab,
    Always,
}

thread_local!(static MEMORY: RefCell<BTreeMap<String, String>> = RefCell::default());

impl Lasts {
    fn storage(self) -> Option<web_sys::Storage> {
        match self {
            Self::UntilReload => None,
            Self::WithTab => window().session_storage().ok()?,
            Self::Always => window().local_storage().ok()?,
        }
    }

    pub fn get(self, name: &str) -> Option<String> {
        let in_memory = MEMORY.with_borrow(|memory| memory.get(name).cloned());
        in_memory.or_else(|| self.storage()?.get_item(&key(name)).ok()?)
    }

    /// What a signal of this name last held, in any tab.
    pub fn read<T: DeserializeOwned>(self, name: &str) -> Option<T> {
        serde_json::from_str(&self.get(name)?).ok()
    }

    /// Memory holds only what storage would not take.
    pub fn set(self, name: &str, value: Option<String>) {
        MEMORY.with_borrow_mut(|memory| memory.remove(name));
        let storage = self.storage();
        if let Some(storage) = &storage {
            let _ = storage.remove_item(&key(name));
        }
        if let Some(value) = value
            && storage.is_none_or(|storage| storage.set_item(&key(name), &value).is_err())
        {
            MEMORY.with_borrow_mut(|memory| memory.insert(name.into(), value));
        }
    }

    /// A signal that starts with what was last put in one of this name, or else with `initial`.
    pub fn signal<T>(self, name: impl Into<String>, initial: T) -> RwSignal<T>
    where
        T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let name = name.into();
        let signal = RwSignal::new(self.read(&name).unwrap_or_else(|| initial.clone()));
        Effect::new(move |before: Option<()>| {
            let value = signal.read();
            if before.is_some() {
                self.set(
                    &name,
                    serde_json::to_string(&*value)
                        .ok()
                        .filter(|_| *value != initial),
                );
            }
        });
        signal
    }
}

/// A signal that lasts as long as the tab.
pub fn kept<T>(name: impl Into<String>, initial: T) -> RwSignal<T>
where
    T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    Lasts::WithTab.signal(name, initial)
}
