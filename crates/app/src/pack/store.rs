//! A pack's folder on disk.

use super::limits::Room;
use crate::disk::output::{unwritable, write_file};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::PathBuf;
use vitalscope_esl::pack::{Outline, Track};
use vitalscope_message::{Error, Result};
use vitalscope_model::glossary;
use vitalscope_source::pack::{self, FILES, INDEX, Index, Packed};

/// The file with the data's licence.
pub const LICENCE: &str = "LICENSE.txt";
/// The file that credits the data.
pub const NOTICE: &str = "NOTICE.txt";

/// The extension of a file of tracks.
const TRACKS: &str = "tracks";
/// More would slow a question's first chart, and fewer would not fit every host.
const TRACKS_A_FILE: usize = 8;

/// A pack's folder.
pub struct Store(pub PathBuf);

impl Store {
    /// None unless it has an index in a format that this release reads.
    pub fn index(&self) -> Option<Index> {
        Index::read(&std::fs::read(self.0.join(INDEX)).ok()?)
    }

    /// Writes a file at the pack's top, in one step.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        write_file(&self.0.join(name), content)
    }

    pub(crate) fn write_index(&self, index: &Index) -> Result<()> {
        self.write(INDEX, &serde_json::to_vec(index).map_err(Error::internal)?)
    }

    /// Gives the file's name.
    pub fn add(&self, content: &[u8], extension: &str) -> Result<String> {
        let name = pack::name_of(content, extension);
        write_file(&self.0.join(FILES).join(&name), content)?;
        Ok(name)
    }

    /// The extension is not `gz`, for which some hosts make the browser unpack the file.
    pub(crate) fn add_gzipped(&self, content: &[u8]) -> Result<String> {
        let packed = pack::gzip(content).map_err(|error| unwritable(&self.0, error))?;
        self.add(&packed, "gzip")
    }

    pub(crate) fn add_json(&self, value: &impl Serialize) -> Result<String> {
        self.add_gzipped(&serde_json::to_vec(value).map_err(Error::internal)?)
    }

    /// None if it is missing or damaged.
    pub(crate) fn file(&self, name: &str) -> Option<Vec<u8>> {
        let path = pack::is_name(name).then(|| self.0.join(FILES).join(name))?;
        std::fs::read(path)
            .ok()
            .filter(|content| pack::is_content_of(name, content))
    }

    /// A gzipped file's content. None if it is missing or damaged.
    pub fn unpacked(&self, name: &str) -> Option<Vec<u8>> {
        pack::gunzip(&self.file(name)?).ok()
    }

    /// A timeline's outline. None if it is missing or damaged.
    pub fn outline(&self, name: &str) -> Option<Outline> {
        serde_json::from_slice(&self.unpacked(name)?).ok()
    }

    /// All the files that make up one of the Hub's.
    pub(crate) fn names_in(&self, packed: &Packed) -> Option<BTreeSet<String>> {
        match packed {
            Packed::Blocks(blocks) => Some(blocks.iter().cloned().collect()),
            Packed::Columns { outline, .. } => {
                let tracks = self.outline(outline)?.tracks.into_iter();
                Some(
                    tracks
                        .filter_map(|track| track.file)
                        .chain([outline.clone()])
                        .collect(),
                )
            }
        }
    }

    /// None unless all of it is there and undamaged.
    pub(crate) fn room_of(&self, packed: &Packed) -> Option<Room> {
        let names = self.names_in(packed)?;
        let size = |name: &String| Some(self.file(name)?.len() as u64);
        Some(Room {
            bytes: names.iter().map(size).sum::<Option<_>>()?,
            files: names.len(),
        })
    }

    /// Stores an outline with its tracks, given as each one's Parquet. Hosts limit the number of files,
    /// so tracks share them, and those that a record opens on share the first.
    pub(crate) fn add_columns(&self, mut outline: Outline, tables: Vec<Vec<u8>>) -> Result<Packed> {
        let mut tracks: Vec<_> = outline.tracks.iter_mut().zip(tables).collect();
        tracks.retain(|(_, table)| !table.is_empty());
        tracks.sort_by_key(|(track, _)| glossary::prominence(&track.key).unwrap_or(usize::MAX));
        for bundle in tracks.chunks_mut(TRACKS_A_FILE) {
            let mut content = Vec::new();
            for (track, table) in bundle.iter_mut() {
                (track.offset, track.size) = (content.len() as u64, table.len() as u64);
                content.append(table);
            }
            let name = self.add(&content, TRACKS)?;
            for (track, _) in bundle {
                track.file = Some(name.clone());
            }
        }
        let tracks: u64 = outline.tracks.iter().map(|track| track.size).sum();
        let outline = self.add_json(&outline)?;
        let size = tracks + self.file(&outline).map_or(0, |file| file.len() as u64);
        Ok(Packed::Columns { outline, size })
    }

    /// The same timeline in this release's layout, if it has a file for each track.
    pub(crate) fn bundled(&self, packed: &Packed) -> Option<Packed> {
        let Packed::Columns { outline, .. } = packed else {
            return None;
        };
        let outline = self.outline(outline)?;
        if outline
            .tracks
            .iter()
            .flat_map(|track| &track.file)
            .all(|name| name.ends_with(TRACKS))
        {
            return None;
        }
        let table = |track: &Track| {
            track
                .file
                .as_ref()
                .map_or(Some(Vec::new()), |name| self.file(name))
        };
        let tables = outline.tracks.iter().map(table).collect::<Option<_>>()?;
        self.add_columns(outline, tables).ok()
    }

    /// The names of the files that an index leads to.
    pub fn names(&self, index: &Index) -> BTreeSet<String> {
        let packed = index
            .datasets
            .values()
            .flat_map(|contents| contents.files.values());
        let names = packed.filter_map(|packed| self.names_in(packed)).flatten();
        let names = names.chain(index.search.clone());
        names.filter(|name| pack::is_name(name)).collect()
    }

    /// Removes the pack's own files that the index no longer leads to.
    pub(crate) fn prune(&self, index: &Index) -> Result<()> {
        let used = self.names(index);
        for entry in std::fs::read_dir(self.0.join(FILES))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            if pack::is_name(&name) && !used.contains(&name) {
                std::fs::remove_file(entry.path())
                    .map_err(|error| unwritable(&entry.path(), error))?;
            }
        }
        Ok(())
    }
}
