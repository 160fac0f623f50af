//! IndexedDB, as stored of bytes. It can be full, refused or absent, so every operation may simply
//! give None.

use futures_util::future::{FutureExt, LocalBoxFuture};
use idb::{
    Database, DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Query, Transaction,
    TransactionMode,
};
use js_sys::Uint8Array;
use std::cell::OnceCell;
use std::rc::Rc;
use vitalscope_source::Area;
use wasm_bindgen::{JsCast, JsValue};

const VERSION: u32 = 1;
/// The stored in order, and then the size of each cached entry, so that their sum needs no entry
/// to be read.
const STORES: [&str; 4] = ["cache", "runs", "verdicts", SIZES];
const SIZES: &str = "sizes";

/// Runs an operation to its end even if its call is cancelled. The browser would otherwise call
/// back into handlers that have been dropped, which stops the worker.
async fn finish<T: 'static>(operation: impl Future<Output = Option<T>> + 'static) -> Option<T> {
    struct Unfinished<T: 'static>(Option<LocalBoxFuture<'static, T>>);

    impl<T> Drop for Unfinished<T> {
        fn drop(&mut self) {
            if let Some(rest) = self.0.take() {
                wasm_bindgen_futures::spawn_local(rest.map(drop));
            }
        }
    }

    let mut unfinished = Unfinished(Some(operation.boxed_local()));
    let result = unfinished.0.as_mut()?.await;
    unfinished.0 = None;
    result
}

async fn database() -> Option<Rc<Database>> {
    thread_local!(static OPEN: OnceCell<Rc<Database>> = const { OnceCell::new() });
    if let Some(database) = OPEN.with(|open| open.get().cloned()) {
        return Some(database);
    }
    let mut request = Factory::new()
        .ok()?
        .open("vitalscope", Some(VERSION))
        .ok()?;
    request.on_upgrade_needed(|event| {
        for name in STORES {
            let _ = event
                .database()
                .map(|database| database.create_object_store(name, ObjectStoreParams::new()));
        }
    });
    let mut database = request.await.ok()?;
    // An open connection would block a later release's upgrade.
    database.on_version_change(|event| drop(event.database().map(|database| database.close())));
    Some(OPEN.with(|open| Rc::clone(open.get_or_init(|| database.into()))))
}

async fn reading(name: &str) -> Option<ObjectStore> {
    database()
        .await?
        .transaction(&[name], TransactionMode::ReadOnly)
        .ok()?
        .object_store(name)
        .ok()
}

/// Applies a change to an area, with the size store too if it is the cache, and waits until that is
/// safely written.
async fn writing(area: Area, change: impl Fn(&ObjectStore, bool) -> Option<()>) -> Option<()> {
    let names = if area == Area::Cache {
        &[STORES[0], SIZES][..]
    } else {
        &STORES[area as usize..=area as usize]
    };
    let transaction: Transaction = database()
        .await?
        .transaction(names, TransactionMode::ReadWrite)
        .ok()?;
    for name in names {
        change(&transaction.object_store(name).ok()?, *name == SIZES)?;
    }
    transaction
        .commit()
        .ok()?
        .await
        .ok()?
        .is_committed()
        .then_some(())
}

pub async fn get(area: Area, key: &str) -> Option<Vec<u8>> {
    let key = JsValue::from(key);
    let value = finish(async move {
        reading(STORES[area as usize])
            .await?
            .get(key)
            .ok()?
            .await
            .ok()?
    })
    .await?;
    value.dyn_ref().map(Uint8Array::to_vec)
}

pub async fn has(area: Area, key: &str) -> Option<bool> {
    let query = Some(Query::Key(key.into()));
    finish(async move {
        Some(
            reading(STORES[area as usize])
                .await?
                .count(query)
                .ok()?
                .await
                .ok()?
                > 0,
        )
    })
    .await
}

pub async fn keys(area: Area) -> Option<Vec<String>> {
    let keys = async move {
        reading(STORES[area as usize])
            .await?
            .get_all_keys(None, None)
            .ok()?
            .await
            .ok()
    };
    Some(
        finish(keys)
            .await?
            .iter()
            .filter_map(JsValue::as_string)
            .collect(),
    )
}

pub async fn put(area: Area, key: &str, bytes: &[u8]) -> Option<()> {
    let key = JsValue::from(key);
    let size = JsValue::from(bytes.len() as f64);
    let copy = Uint8Array::from(bytes);
    finish(async move {
        let put = |store: &ObjectStore, is_size| {
            store
                .put(if is_size { &size } else { &copy }, Some(&key))
                .ok()
                .map(drop)
        };
        let written = writing(area, put).await;
        super::release(&copy);
        written
    })
    .await
}

pub async fn remove(area: Area, key: Option<&str>) -> Option<()> {
    let key = key.map(JsValue::from);
    let remove = move |store: &ObjectStore, _| match &key {
        Some(key) => store.delete(Query::Key(key.clone())).ok().map(drop),
        None => store.clear().ok().map(drop),
    };
    finish(writing(area, remove)).await
}

pub async fn cache_size() -> Option<u64> {
    let sizes =
        finish(async { reading(SIZES).await?.get_all(None, None).ok()?.await.ok() }).await?;
    Some(sizes.iter().filter_map(JsValue::as_f64).sum::<f64>() as u64)
}
