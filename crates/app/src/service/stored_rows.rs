//! A run's rows in the browser's storage, each as `asked/<its label's digest>/<question>`, with
//! ` <repeat>` after it from the second repeat on.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use vitalscope_runner::{Row, Runner};
use vitalscope_source::{Area, Host};

const PREFIX: &str = "asked/";

/// Rows that storage would not take, by their keys.
pub type Unstored = RefCell<BTreeMap<String, Row>>;

/// The rows that one run can go on from.
pub struct StoredRows<'a> {
    pub host: &'a dyn Host,
    pub runner: &'a Runner,
    pub unstored: &'a Unstored,
}

impl StoredRows<'_> {
    async fn get(&self, key: &str) -> Option<Row> {
        let in_memory = self.unstored.borrow().get(key).cloned();
        match in_memory {
            Some(row) => Some(row),
            None => Row::read(&self.host.get(Area::Runs, key).await?),
        }
    }

    /// With their keys, oldest first. A lower limit on tokens or a smaller subset has another digest.
    async fn all(&self) -> Vec<(String, Row)> {
        let mut keys = HashSet::<String>::from_iter(self.host.keys(Area::Runs).await);
        keys.extend(self.unstored.borrow().keys().cloned());
        let (mut rows, mut other_runs) = (Vec::new(), HashSet::new());
        for key in &keys {
            let Some((digest, _)) = key
                .strip_prefix(PREFIX)
                .and_then(|rest| rest.split_once('/'))
            else {
                continue;
            };
            if other_runs.contains(digest) {
                continue;
            }
            match self.get(key).await {
                Some(row) if self.runner.register.continues(&row).is_ok() => {
                    rows.push((key.clone(), row))
                }
                Some(row) if self.runner.register.label.continues(&row.label).is_err() => {
                    other_runs.extend([digest])
                }
                _ => {}
            }
        }
        rows.sort_by_cached_key(|(key, row)| {
            (row.time.clone(), row.label.max_tokens(), key.clone())
        });
        rows
    }

    /// One for each question and repeat, oldest first.
    pub async fn merged(&self) -> Vec<Row> {
        let mut latest = BTreeMap::<_, Row>::new();
        for (_, mut row) in self.all().await {
            if let Some(earlier) = latest.remove(&row.key()) {
                row = earlier.followed_by(row);
            }
            latest.insert(row.key(), row);
        }
        let mut rows = Vec::from_iter(latest.into_values());
        rows.sort_by(|a, b| a.time.cmp(&b.time));
        rows
    }

    /// Whether storage took it. Otherwise it stays in memory.
    pub async fn keep(&self, mut row: Row) -> bool {
        let key = match row.key() {
            (id, 1) => format!("{PREFIX}{}/{id}", row.label.digest()),
            (id, repeat) => format!("{PREFIX}{}/{id} {repeat}", row.label.digest()),
        };
        if let Some(earlier) = self.get(&key).await {
            row = earlier.followed_by(row);
        }
        let is_stored = self.host.put(Area::Runs, &key, row.line().as_bytes()).await;
        if is_stored {
            self.unstored.borrow_mut().remove(&key);
        } else {
            self.unstored.borrow_mut().insert(key, row);
        }
        is_stored
    }

    /// Deletes the rows of these questions and repeats.
    pub async fn forget(&self, unwanted: &HashSet<(String, u32)>) {
        for (key, row) in self.all().await {
            if unwanted.contains(&row.key()) {
                self.unstored.borrow_mut().remove(&key);
                self.host.remove(Area::Runs, Some(&key)).await;
            }
        }
    }
}
