//! The Hub as this machine reaches it: by the variables that Hugging Face's own tools read, and
//! through a cache on disk.

use crate::connection::variable;
use crate::host::{Native, response_from};
use crate::terminal::{bar, note};
use async_trait::async_trait;
use bytes::Bytes;
use indicatif::ProgressBar;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};
use vitalscope_app::AppError;
use vitalscope_app::disk::output::replace;
use vitalscope_app::pack::store::Store;
use vitalscope_message::Error;
use vitalscope_source::{
    Area, DEFAULT_HUB, Datasets, Host, Memory, Progress, Remote, Request, Response, Settings,
    Silence, safe_host, sha256,
};
use vitalscope_words::Words;

/// The address by which a loader asks for the user's own file.
const LOCAL_URL: &str = "local:";

/// The address by which a loader asks for a pack's files.
const PACK_URL: &str = "pack:";
/// How long the Hub is waited for where a pack can stand in for it.
const PATIENCE_MS: u32 = 4000;

static PACK: OnceLock<PathBuf> = OnceLock::new();

/// Has every [`Hub`] read a pack first: this one, or else the one that `VITALSCOPE_PACK` names.
pub fn use_pack(folder: Option<PathBuf>) -> Result<(), Error> {
    let Some(folder) = folder.or_else(|| variable("VITALSCOPE_PACK").map(PathBuf::from)) else {
        return Ok(());
    };
    let has_index = |folder: &PathBuf| Store(folder.clone()).index().is_some();
    let found = [folder.join("pack"), folder.clone()]
        .into_iter()
        .find(has_index);
    let found = found.ok_or_else(|| AppError::NoPack {
        folder: folder.display().to_string(),
    })?;
    PACK.get_or_init(|| found);
    Ok(())
}

fn is_on(name: &str) -> bool {
    variable(name)
        .is_some_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str()))
}

/// Whether only the cache may be read.
pub fn is_offline() -> bool {
    is_on("HF_HUB_OFFLINE")
}

/// The token that `hf auth login` saved.
fn saved_token() -> Option<String> {
    let path_in = |name| variable(name).map(PathBuf::from);
    let cache = || path_in("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")));
    let home = || path_in("HF_HOME").or_else(|| Some(cache()?.join("huggingface")));
    let path = path_in("HF_TOKEN_PATH").or_else(|| Some(home()?.join("token")))?;
    let token = std::fs::read_to_string(path).ok()?.trim().to_owned();
    (!token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")).then_some(token)
}

fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(dirs::cache_dir()?.join("vitalscope").join("hub"));
    variable("VITALSCOPE_CACHE")
        .map(PathBuf::from)
        .or_else(usual)
}

fn read_local(
    mut file: impl Read + Seek + Send + 'static,
    request: &Request,
) -> io::Result<Response> {
    let Some(range) = &request.range else {
        return Ok(response_from(200, file));
    };
    file.seek(SeekFrom::Start(range.start))?;
    Ok(response_from(206, file.take(range.end - range.start)))
}

/// A host with the cache and the makers.
pub struct Hub {
    /// With no slash at its end.
    pub address: String,
    token: Option<String>,
    memory: Memory,
    cache: Option<PathBuf>,
    pack: Option<PathBuf>,
    /// A file of the user's, which stands in for a dataset that is published as one table.
    pub local: Option<PathBuf>,
    /// Its content as JSONL, where it is a JSON array.
    pub local_lines: Option<Bytes>,
    download: RefCell<Option<ProgressBar>>,
}

impl Hub {
    /// Sends nothing yet.
    pub fn from_environment() -> Self {
        let address = variable("HF_ENDPOINT").unwrap_or(DEFAULT_HUB.into());
        Self {
            address: address.trim_end_matches('/').into(),
            token: variable("HF_TOKEN")
                .or_else(|| variable("HUGGING_FACE_HUB_TOKEN"))
                .or_else(saved_token),
            memory: Memory::default(),
            cache: cache_folder(),
            pack: PACK.get().cloned(),
            local: None,
            local_lines: None,
            download: RefCell::default(),
        }
    }

    /// Whether the user has named a Hub other than Hugging Face and no raw file, and so expects no
    /// other host.
    pub fn is_mirror(&self) -> bool {
        self.address != DEFAULT_HUB && variable("VITALSCOPE_RAW_URL").is_none()
    }

    /// For a job that must see the Hub as it is now, or fail.
    pub fn without_cache(self) -> Self {
        Self {
            cache: None,
            pack: None,
            ..self
        }
    }

    /// The token belongs to the environment's Hub, and is not sent to another.
    pub fn use_address(&mut self, address: &str) {
        if safe_host(address) != safe_host(&self.address) {
            self.token = None;
        }
        self.address = address.trim_end_matches('/').into();
    }

    /// The datasets as they are read through it.
    pub fn datasets(&self) -> Datasets<'_> {
        let remote = |path: &PathBuf| Remote {
            name: path.display().to_string(),
            url: LOCAL_URL.into(),
            size: match &self.local_lines {
                Some(lines) => Some(lines.len() as u64),
                None => path.metadata().ok().map(|metadata| metadata.len()),
            },
            ..Remote::default()
        };
        Datasets {
            host: self,
            memory: &self.memory,
            settings: Settings {
                hub: self.address.clone(),
                local: self.local.as_ref().map(remote),
                raw_url: variable("VITALSCOPE_RAW_URL"),
                pack_url: self.pack.as_ref().map(|_| format!("{PACK_URL}/")),
                ..Settings::default()
            },
        }
    }
}

#[async_trait(?Send)]
impl Host for Hub {
    async fn send(&self, mut request: Request) -> Result<Response, Silence> {
        if let Some(path) = self.local.as_ref().filter(|_| request.url == LOCAL_URL) {
            let response = match &self.local_lines {
                Some(lines) => read_local(Cursor::new(lines.clone()), &request),
                None => File::open(path).and_then(|file| read_local(file, &request)),
            };
            return response.map_err(|_| Silence::Unreachable);
        }
        // Its names have been checked, and cannot lead out of it.
        if let Some((pack, path)) = self.pack.as_ref().zip(request.url.strip_prefix(PACK_URL)) {
            return Ok(match File::open(pack.join(path.trim_start_matches('/'))) {
                Ok(file) => response_from(200, file),
                Err(_) => response_from(404, io::empty()),
            });
        }
        if is_offline() {
            return Err(Silence::Unreachable);
        }
        // The client drops this header at a redirect, so the token reaches no other host.
        if let Some(token) = &self.token
            && safe_host(&request.url).is_some_and(|host| Some(host) == safe_host(&self.address))
        {
            request
                .headers
                .push(("Authorization".into(), format!("Bearer {token}")));
        }
        Native.send(request).await
    }

    async fn make(&self, order: &str) -> Result<Vec<u8>, Error> {
        vitalscope_app::making::answer(order)
    }

    async fn make_from(&self, order: &str, file: Vec<u8>) -> Result<Vec<u8>, Error> {
        let on_progress = |share| self.progress(Progress::making(share));
        vitalscope_app::making::answer_from(order, &file, &on_progress)
    }

    async fn sleep(&self, milliseconds: u32) {
        if !is_offline() {
            Native.sleep(milliseconds).await;
        }
    }

    fn patience_ms(&self) -> Option<u32> {
        self.pack.as_ref().map(|_| PATIENCE_MS)
    }

    fn pack_stands_in(&self, date: &str) {
        static TOLD: Once = Once::new();
        TOLD.call_once(|| note(&Words::ENGLISH.pack_stands_in(date)));
    }

    fn now(&self) -> f64 {
        Native.now()
    }

    fn progress(&self, progress: Progress) {
        let mut download = self.download.borrow_mut();
        match progress.label.filter(|_| progress.done < progress.total) {
            Some(label) => download
                .get_or_insert_with(|| bar("{wide_msg}", 0))
                .set_message(crate::terminal::printable(&Words::ENGLISH.say(&label))),
            None => *download = None,
        }
    }

    async fn get(&self, _area: Area, key: &str) -> Option<Vec<u8>> {
        let name = sha256(key.as_bytes());
        let bytes = std::fs::read(self.cache.as_ref()?.join(&name)).ok()?;
        log::info!("cache hit: {name}, {} bytes", bytes.len());
        Some(bytes)
    }

    async fn has(&self, _area: Area, key: &str) -> bool {
        let is_in = |folder: &PathBuf| folder.join(sha256(key.as_bytes())).is_file();
        self.cache.as_ref().is_some_and(is_in)
    }

    async fn put(&self, _area: Area, key: &str, bytes: &[u8]) -> bool {
        let write = |folder: &Path| replace(&folder.join(sha256(key.as_bytes())), bytes).is_ok();
        self.cache.as_deref().is_some_and(write)
    }
}
