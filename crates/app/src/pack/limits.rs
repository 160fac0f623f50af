//! What the free static hosts take: a Space, Cloudflare Pages and GitHub Pages.

use crate::Notice;
use std::ops::Add;
use std::path::Path;
use vitalscope_message::Size;
use walkdir::WalkDir;

/// A Space takes no more in one folder, and Cloudflare Pages twice as many in all.
const MAX_FILES: usize = 10_000;
/// Cloudflare Pages' limit.
const MAX_FILE_BYTES: u64 = 25 << 20;
/// GitHub Pages' limit.
const MAX_BYTES: u64 = 1_000_000_000;

/// What some files take.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub files: usize,
    pub bytes: u64,
}

impl Add for Room {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            files: self.files + other.files,
            bytes: self.bytes + other.bytes,
        }
    }
}

impl Room {
    pub fn fits(self, limit: Self) -> bool {
        self.files <= limit.files && self.bytes <= limit.bytes
    }
}

/// A warning if a host would refuse this folder, which is a pack or the site around one.
pub fn check(folder: &Path) -> Option<Notice> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter_map(|entry| entry.metadata().ok().filter(|found| found.is_file()));
    let sizes: Vec<_> = files.map(|file| file.len()).collect();
    let (bytes, largest) = (sizes.iter().sum(), *sizes.iter().max()?);
    let fits = sizes.len() < MAX_FILES && bytes <= MAX_BYTES && largest <= MAX_FILE_BYTES;
    (!fits).then_some(Notice::PastHostLimits {
        files: sizes.len(),
        size: Size(bytes),
        largest: Size(largest),
    })
}
