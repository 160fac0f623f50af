use super::*;
use async_trait::async_trait;
use pollster::block_on;
use serde_json::{Value, json};
use std::cell::Cell;
use std::ops::Range;
use vitalscope_model::{Day, Source, Span};
use vitalscope_source::{Body, Datasets, Host, Memory, Request, Response, Settings, Silence, Sink};

const FIRST_DAY: Day = Day(19_000);
const DAYS: i32 = 1000;
const INDICATORS: i32 = 30;
const WEEK: Span = Span {
    first: Day(19_700),
    last: Day(19_706),
};

/// Each indicator's value is the day's number. The first half has a third of the indicators, so that
/// no day lies where an even spread would put it.
fn entries() -> Vec<Value> {
    let of_day = |day: i32| {
        let indicators = if day < DAYS / 2 {
            INDICATORS / 3
        } else {
            INDICATORS
        };
        (0..indicators).map(move |indicator| {
            json!({
                "time": format!("{}T08:00:00", FIRST_DAY + day), "entry_type": "device_indicator",
                "indicator": format!("{{\"entry_type\": {indicator}"), "value": day, "unit": "步",
            })
        })
    };
    (0..DAYS).flat_map(of_day).collect()
}

fn file_of(entries: Vec<Value>) -> Vec<u8> {
    format!("{:#}", json!({"entries": entries, "user_id": "u"})).into()
}

/// Sends its pieces, and then either ends or drops the connection.
struct Pieces(std::vec::IntoIter<Vec<u8>>, bool);

#[async_trait(?Send)]
impl Body for Pieces {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        match self.0.next() {
            None if self.1 => Err(Silence::Unreachable),
            piece => Ok(piece),
        }
    }
}

#[derive(Default)]
struct Server {
    file: Vec<u8>,
    ignores_ranges: bool,
    /// The requests, counted from 0, whose connections drop half way.
    drops: Range<usize>,
    requests: Cell<usize>,
    sent: Cell<usize>,
    arrival: RefCell<Option<Rc<RefCell<Arrival>>>>,
    /// Before each request: the bytes sent so far, and what could be shown.
    shown: RefCell<Vec<(usize, Timeline, Vec<Span>)>>,
}

#[async_trait(?Send)]
impl Host for Server {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let arrival = self.arrival.borrow();
        if let Some((timeline, loading)) = arrival.as_ref().unwrap().borrow().so_far() {
            let shown = (self.sent.get(), timeline, loading);
            self.shown.borrow_mut().push(shown);
        }
        let (status, bytes) = match request.range.filter(|_| !self.ignores_ranges) {
            Some(range) => (206, &self.file[range.start as usize..range.end as usize]),
            None => (200, &self.file[..]),
        };
        let drops = self
            .drops
            .contains(&self.requests.replace(self.requests.get() + 1));
        let bytes = if drops {
            &bytes[..bytes.len() / 2]
        } else {
            bytes
        };
        self.sent.set(self.sent.get() + bytes.len());
        let pieces: Vec<_> = bytes.chunks(5003).map(Vec::from).collect();
        Ok(Response::plain(status, Pieces(pieces.into_iter(), drops)))
    }

    async fn sleep(&self, _milliseconds: u32) {}
}

impl Server {
    fn of(file: &[u8]) -> Self {
        Self {
            file: file.into(),
            ..Self::default()
        }
    }

    /// What each of so many downloads gives, to a reader who wants the week first.
    fn download<const TRIES: usize>(&self) -> [Option<Timeline>; TRIES] {
        let datasets = Datasets {
            host: self,
            memory: &Memory::default(),
            settings: Settings::default(),
        };
        let file = Remote {
            size: Some(self.file.len() as u64),
            ..Remote::default()
        };
        let loader = Loader::new(&datasets);
        let arrival = block_on(loader.arrival(&file)).unwrap();
        arrival.borrow_mut().want(vec![WEEK]);
        self.arrival.replace(Some(arrival));
        [(); TRIES].map(|()| block_on(loader.download_timeline(&file)).ok())
    }
}

fn in_one_piece(file: &[u8]) -> Option<Timeline> {
    Some(Parser::fed_from(file).unwrap().finish().unwrap())
}

#[test]
fn the_questions_days_come_first_and_no_byte_comes_twice() {
    let file = file_of(entries());
    let server = Server::of(&file);
    assert!(server.download() == [in_one_piece(&file)]);
    assert_eq!(server.sent.get(), file.len());
    assert!(server.requests.get() <= 9);

    let shown = server.shown.take();
    let has_week = |loading: &[Span]| !loading.iter().any(|days| days.overlaps(WEEK));
    let (sent, ..) = shown
        .iter()
        .find(|(.., loading)| has_week(loading))
        .unwrap();
    assert!(*sent < file.len() / 6, "{sent} of {}", file.len());
    for (_, timeline, loading) in &shown {
        let whole = Span::new(FIRST_DAY, FIRST_DAY + (DAYS - 1));
        assert_eq!(timeline.record.span(), Some(whole));
        let series = timeline
            .record
            .find(Source::Device, "{\"entry_type\": 3")
            .unwrap();
        for number in 0..DAYS {
            let day = FIRST_DAY + number;
            let is_loading = loading.iter().any(|days| days.overlaps(Span::day(day)));
            assert!(is_loading || series.on(day) == Some(number.into()), "{day}");
        }
    }
}

#[test]
fn a_connection_that_drops_in_any_phase_loses_nothing() {
    let file = file_of(entries());
    let whole = in_one_piece(&file);
    for request in 0..5 {
        // One drop is tried again at once. Three end the download, and the next goes on from there.
        let dropping = |times| Server {
            drops: request..request + times,
            ..Server::of(&file)
        };
        let (once, thrice) = (dropping(1), dropping(3));
        assert!(once.download() == [whole.clone()], "{request}");
        assert!(thrice.download() == [None, whole.clone()], "{request}");
        assert_eq!([once.sent.get(), thrice.sent.get()], [file.len(); 2]);
    }
}

#[test]
fn an_unsorted_file_or_a_server_without_ranges_gives_the_same_only_later() {
    let backwards = file_of(entries().into_iter().rev().collect());
    let without_ranges = Server {
        ignores_ranges: true,
        ..Server::of(&file_of(entries()))
    };
    for server in [Server::of(&backwards), without_ranges] {
        assert!(server.download() == [in_one_piece(&server.file)]);
        assert_eq!(server.sent.get(), server.file.len());
        assert!(server.shown.take().is_empty());
    }
}

#[test]
fn a_file_that_is_damaged_in_the_part_that_came_early_is_refused() {
    let mut file = file_of(entries());
    let near_end = file.len() - 1000;
    file[near_end..][..200].fill(b'}');
    assert!(Server::of(&file).download() == [None, None]);
}
