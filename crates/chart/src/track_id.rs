//! Which series a track shows, as an address names it.

use vitalscope_model::{Record, Series, Source, glossary};

const DEFAULT_TRACKS: usize = 5;

/// `KEY`, `lab:KEY`, or `both:KEY` for lab results over the device series.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TrackId {
    /// The indicator's key.
    pub key: String,
    /// Whether its device readings are shown.
    pub device: bool,
    /// Whether its lab results are shown.
    pub lab: bool,
}

impl TrackId {
    /// One source of one indicator.
    pub fn new(source: Source, key: &str) -> Self {
        Self {
            key: key.into(),
            device: source == Source::Device,
            lab: source == Source::Lab,
        }
    }

    /// Reads what [`Self::address`] wrote.
    pub fn parse(text: &str) -> Self {
        match text.split_once(':') {
            Some(("lab", key)) => Self::new(Source::Lab, key),
            Some(("both", key)) => Self {
                device: true,
                ..Self::new(Source::Lab, key)
            },
            Some(("device", key)) => Self::new(Source::Device, key),
            _ => Self::new(Source::Device, text),
        }
    }

    /// As the value of `track` in an address.
    pub fn address(&self) -> String {
        match (self.device, self.lab) {
            (true, true) => format!("both:{}", self.key),
            (false, _) => format!("lab:{}", self.key),
            _ if self.key.contains(':') => format!("device:{}", self.key),
            _ => self.key.clone(),
        }
    }

    /// Those of a record's series that it shows.
    pub fn series<'a>(&self, record: &'a Record) -> impl Iterator<Item = &'a Series> + use<'a> {
        let find = |wanted: bool, source| record.find(source, &self.key).filter(|_| wanted);
        [
            find(self.device, Source::Device),
            find(self.lab, Source::Lab),
        ]
        .into_iter()
        .flatten()
    }

    /// Adds this to a list of tracks, laying it over its namesake if that is there.
    pub fn add_to(self, tracks: &mut Vec<Self>) {
        match tracks.iter_mut().find(|track| track.key == self.key) {
            Some(track) => {
                (track.device, track.lab) = (track.device | self.device, track.lab | self.lab)
            }
            None => tracks.push(self),
        }
    }

    /// The best-known indicators that the record has readings of, device series first.
    pub fn defaults(record: &Record) -> Vec<Self> {
        let mut series: Vec<_> = record
            .series
            .iter()
            .filter(|series| !series.days.is_empty())
            .collect();
        series.sort_by_cached_key(|series| {
            (
                series.source == Source::Lab,
                glossary::prominence(&series.key).unwrap_or(usize::MAX),
            )
        });
        let mut tracks = Vec::new();
        for series in series.iter().take(DEFAULT_TRACKS) {
            Self::new(series.source, &series.key).add_to(&mut tracks);
        }
        tracks
    }
}
