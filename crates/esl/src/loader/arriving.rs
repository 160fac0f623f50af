//! The one download of a timeline, and what can be shown of it meanwhile.

use super::{Folder, Loader};
use crate::evidence;
use crate::timeline::{Arrival, Parser, Timeline};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Provenance, Record, Target};
use vitalscope_scoring::{Case, Part};
use vitalscope_source::{Download, Progress, Remote};

#[cfg(test)]
mod tests;

impl Loader<'_> {
    /// None for a file of unknown size, which cannot be asked for in parts.
    async fn arrival(&self, file: &Remote) -> Option<Rc<RefCell<Arrival>>> {
        let size = file.size?;
        let new = async { Ok::<_, Infallible>(RefCell::new(Arrival::new(size))) };
        let key = format!("arrival {}", file.url);
        self.datasets.remembered(&key, new).await.ok()
    }

    /// Parses as it downloads, and goes on from where an earlier try stopped.
    pub async fn download_timeline(&self, file: &Remote) -> Result<Timeline> {
        let host = self.datasets.host;
        let (Some(arrival), Some(size)) = (self.arrival(file).await, file.size) else {
            let parser: Parser = Download::new(host, file).stream(None).await?.sink;
            return Ok(parser
                .finish()
                .map_err(|damage| damage.in_file(&file.name))?);
        };
        let (opened, had, mut busy_ms) = (host.now(), arrival.borrow().received(), 0.0);
        let mut feed = |place, chunk: &[u8]| {
            let (mut arrival, started) = (arrival.borrow_mut(), host.now());
            if let Err(damage) = arrival.accept(place, chunk) {
                *arrival = Arrival::new(size);
                return Err(damage);
            }
            busy_ms += host.now() - started;
            // The speed is told by what this try has brought.
            let done = arrival.received();
            let elapsed_ms = (host.now() - opened) * done as f64 / done.saturating_sub(had) as f64;
            host.progress(Progress::timed(&file.name, done, file.size, elapsed_ms));
            Ok(())
        };
        let download = Download::new(host, file).quietly();
        let next_range = || arrival.borrow_mut().next_range();
        while let Some(range) = next_range() {
            download.pour(range, &mut feed).await?;
        }
        let downloaded = host.now();
        let timeline = arrival.replace(Arrival::new(size)).finish();
        host.measure("timeline-parse", busy_ms + host.now() - downloaded);
        Ok(timeline.map_err(|damage| damage.in_file(&file.name))?)
    }

    async fn awaited(
        &self,
        batch: &str,
        person: &str,
        commit: &str,
    ) -> Option<(Folder, String, Rc<RefCell<Arrival>>)> {
        let folder = self.folder_of(batch, person, commit).await.ok()?;
        let person = folder.person_named(person)?.to_owned();
        let file = self.awaited_timeline(&folder, &person).await?;
        Some((folder, person, self.arrival(&file).await?))
    }

    /// Has a record's download begin with what a chart of this question needs.
    pub async fn expect(&self, batch: &str, person: &str, commit: &str, question: &str) {
        if let Some((.., arrival)) = self.awaited(batch, person, commit).await {
            let named = evidence::of_text(question, &Record::default());
            let days = named.targets().filter_map(|target| match target {
                Target::Days(days) => Some(*days),
                _ => None,
            });
            arrival.borrow_mut().want(days.collect());
        }
    }

    /// What has arrived of a record. It has no working, and calls nothing absent.
    pub async fn so_far(&self, from: &Provenance, person: &str, question: &str) -> Option<Case> {
        let (folder, person, arrival) =
            self.awaited(&from.bank.batch, person, &from.commit).await?;
        let (timeline, loading) = arrival.borrow().so_far()?;
        let timeline = async { Ok(Some(timeline)) };
        let mut record = self
            .person_with(&folder, &person, timeline)
            .await
            .ok()?
            .record;
        record.notices.clear();
        let mut evidence = evidence::of_text(question, &record);
        evidence.mentions.retain(|mention| {
            !matches!(
                mention.target,
                Target::Absent(_) | Target::AbsentIndicator(_)
            )
        });
        Some(Case {
            text: question.into(),
            record: record.into(),
            evidence,
            part: Some(Part::Arriving(loading)),
            ..Case::default()
        })
    }
}
