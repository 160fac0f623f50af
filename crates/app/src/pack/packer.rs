//! Brings a pack up to date, one of the Hub's files at a time.

use super::Helper;
use super::limits::Room;
use super::store::Store;
use crate::Notice;
use serde_json::Value;
use vitalscope_esl::loader::{Folder, Loader};
use vitalscope_esl::pack::{Outline, Track, write_track};
use vitalscope_esl::search::Listed;
use vitalscope_esl::{ABOUT, add_exams};
use vitalscope_message::{Kind, Result};
use vitalscope_model::{Record, Series};
use vitalscope_source::pack::{BLOCK_BYTES, Index, Packed};
use vitalscope_source::{Datasets, Download, Entry, Remote, Repository};
use vitalscope_text::json::{self, Json};

pub struct Packer<'a> {
    pub datasets: &'a Datasets<'a>,
    pub(crate) store: &'a Store,
    pub index: Index,
    pub limit: Room,
    pub used: Room,
    /// The paths of the Hub's files that did not fit.
    pub left_out: Vec<String>,
    pub written: usize,
    pub(crate) helper: &'a dyn Helper,
}

impl Packer<'_> {
    /// Takes a dataset's listings at a commit, and forgets the files that it no longer has.
    pub fn begin(
        &mut self,
        dataset: &str,
        repository: &Repository,
        listings: Vec<(String, Vec<Entry>)>,
        unlisted: &[Entry],
    ) {
        let contents = self.index.datasets.entry(dataset.into()).or_default();
        contents.commit.clone_from(&repository.commit);
        contents.listings = listings.into_iter().collect();
        let entries = contents.listings.values().flatten().chain(unlisted);
        let current: Vec<_> = entries.map(|entry| repository.content_of(entry)).collect();
        contents
            .files
            .retain(|content, _| current.contains(content));
    }

    /// Forgets the files that are damaged on disk, brings the rest into this release's layout, and counts
    /// the room that they take.
    pub fn check(&mut self) {
        for contents in self.index.datasets.values_mut() {
            contents.files.retain(|_, packed| {
                if let Some(bundled) = self.store.bundled(packed) {
                    *packed = bundled;
                }
                let room = self.store.room_of(packed);
                self.used = self.used + room.unwrap_or_default();
                room.is_some()
            });
        }
    }

    async fn blocks(&self, file: &Remote) -> Result<Packed> {
        let content = Download::new(self.datasets.host, file).whole().await?;
        let blocks = content
            .chunks(BLOCK_BYTES)
            .map(|block| self.store.add_gzipped(block));
        Ok(Packed::Blocks(blocks.collect::<Result<_>>()?))
    }

    async fn columns(&self, file: &Remote) -> Result<Packed> {
        let timeline = Loader::new(self.datasets).download_timeline(file).await?;
        let series = &timeline.record.series;
        let table = |series: &Series| match series.days.is_empty() {
            true => Ok(Vec::new()),
            false => write_track(series).map_err(|damage| damage.in_file(&file.name)),
        };
        let tables = series.iter().map(table).collect::<Result<_, _>>()?;
        let tracks = series.iter().map(Track::new).collect();
        self.store
            .add_columns(Outline::new(timeline, tracks), tables)
    }

    /// Adds a file unless the pack has it. The index is saved each time, so that a pack resumes.
    pub async fn add(
        &mut self,
        dataset: &str,
        repository: &Repository,
        entry: &Entry,
        file: &Remote,
    ) -> Result<()> {
        let content = repository.content_of(entry);
        if self.packed(dataset, &content).is_some() {
            return Ok(());
        }
        let packed = match entry.path.ends_with("/timeline.json") && entry.size > 0 {
            true => self.columns(file).await,
            false => self.blocks(file).await,
        };
        let packed = match packed {
            Err(error) if error.kind == Kind::Damaged => {
                self.helper.tell(Notice::LeftOnHub {
                    reason: error.message,
                });
                return Ok(());
            }
            packed => packed?,
        };
        let used = self.used + self.store.room_of(&packed).unwrap_or_default();
        if !used.fits(self.limit) {
            self.left_out.push(entry.path.clone());
            return Ok(());
        }
        self.used = used;
        self.written += 1;
        self.index
            .datasets
            .entry(dataset.into())
            .or_default()
            .files
            .insert(content, packed);
        self.store.write_index(&self.index)
    }

    fn packed(&self, dataset: &str, content: &str) -> Option<&Packed> {
        self.index.datasets.get(dataset)?.files.get(content)
    }

    fn packed_file(&self, folder: &Folder, person: &str, name: &str) -> Option<&Packed> {
        let content = folder.repository.content_of(folder.file(person, name)?);
        self.packed(ABOUT.dataset.repository, &content)
    }

    fn packed_json(&self, folder: &Folder, person: &str, name: &str) -> Option<Value> {
        let Packed::Blocks(blocks) = self.packed_file(folder, person, name)? else {
            return None;
        };
        let blocks: Option<Vec<_>> = blocks
            .iter()
            .map(|name| self.store.unpacked(name))
            .collect();
        json::parse(&blocks?.concat()).ok()
    }

    /// A person's line of the search index, if the pack has their timeline.
    pub fn listed(&self, folder: &Folder, person: &str) -> Option<Listed> {
        let Packed::Columns { outline, .. } = self.packed_file(folder, person, "timeline.json")?
        else {
            return None;
        };
        let outline = self.store.outline(outline)?;
        let mut record = Record {
            person: person.into(),
            series: outline.tracks.iter().map(Track::placeholder).collect(),
            events: outline.events,
            profile: self
                .packed_json(folder, person, "profile.json")
                .as_ref()
                .map(Json::from),
            ..Record::default()
        };
        let exams = self.packed_json(folder, person, "exam_data.json");
        add_exams(&mut record, &exams.unwrap_or_default(), outline.labs);
        Some(Listed::new(&folder.batch.id, &record))
    }
}
