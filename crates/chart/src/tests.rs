//! That any data can be drawn, and is drawn truly.

use super::events::Lanes;
use super::runs::runs;
use super::track::Track;
use super::*;
use proptest::prelude::*;
use vitalscope_model::testing::series;
use vitalscope_model::{Event, Record, Source};

fn frame(start: f64, end: f64) -> Frame {
    let view = Viewport { start, end };
    let width = GUTTER + 100.0 + MARGIN;
    Frame {
        exams: vec![Day(3)],
        ..Frame::new(view, width, Palette::new(|_| 0))
    }
}

fn event(first: i32, days: i32) -> Event {
    Event {
        name: "<b>&".into(),
        kind: "diet_change".into(),
        span: Span::new(Day(first), Day(first + days)),
        ..Event::default()
    }
}

/// Where each mark was put. A picture would not do: it rounds a coordinate that is no number to 0.
#[derive(Default)]
struct Marks(Vec<(f64, f64)>);

impl Surface for Marks {
    fn line(&mut self, points: &[(f64, f64)], _: Colour, _: f64) {
        self.0.extend(points);
    }

    fn fill(&mut self, from: (f64, f64), to: (f64, f64), _: Colour) {
        self.0.extend([from, to]);
    }

    fn polygon(&mut self, points: &[(f64, f64)], _: Colour) {
        self.0.extend(points);
    }

    fn dot(&mut self, centre: (f64, f64), _: f64, _: Colour) {
        self.0.push(centre);
    }

    fn text(&mut self, _: &str, at: (f64, f64), _: Align, _: Colour) {
        self.0.push(at);
    }

    fn advance(&mut self, _: f64) {}
}

#[test]
fn gaps_stay_gaps_and_edges_keep_their_slope() {
    let series = series(
        "a",
        &[
            (0, 0.0),
            (1, 10.0),
            (2, 20.0),
            (5, 7.0),
            (10, 0.0),
            (11, 40.0),
            (30, 1.0),
        ],
    );
    let found = runs(&frame(1.0, 11.0), &series.days, &series.values, 1);
    let wanted = [
        vec![(0.0, 5.0), (5.0, 10.0), (15.0, 20.0)],
        vec![(45.0, 7.0)],
        vec![(95.0, 0.0), (100.0, 20.0)],
    ];
    assert_eq!(
        found,
        wanted.map(|run| run
            .into_iter()
            .map(|(x, y)| (x + GUTTER, y))
            .collect::<Vec<_>>())
    );
}

#[test]
fn thinning_keeps_a_spike() {
    let series = series(
        "a",
        &(0..10_000)
            .map(|day| (day, f64::from(u8::from(day == 4321))))
            .collect::<Vec<_>>(),
    );
    let points = runs(&frame(0.0, 10_000.0), &series.days, &series.values, 1).concat();
    assert!(points.len() <= 404 && points.iter().any(|point| point.1 == 1.0));
}

#[test]
fn track_addresses_survive_any_key() {
    for id in [
        TrackId::new(Source::Device, "lab:x"),
        TrackId::new(Source::Lab, "LF/HF"),
        TrackId::parse("both:a:b"),
    ] {
        assert_eq!(TrackId::parse(&id.address()), id);
    }
}

#[test]
fn an_event_name_stays_text_in_svg() {
    let events = [event(0, 9)];
    let frame = frame(0.0, 10.0);
    let layout = Lanes::pack(&events).few(&events, &frame, None);
    assert!(
        svg((200.0, 50.0), |surface| layout.draw(
            surface,
            &events,
            &frame,
            &[]
        ))
        .contains("&lt;b&gt;&amp;")
    );
    assert_eq!(layout.hit(&events, &frame, (GUTTER + 50.0, 10.0)), Some(0));
}

proptest! {
    #[test]
    fn zoom_holds_the_pointer_still_and_stays_in_bounds(factor in 0.001..9.0f64, share in 0.0..1.0f64) {
        let view = Viewport { start: 400.0, end: 440.0 };
        let limits = Viewport { start: 0.0, end: 1000.0 };
        prop_assert!((view.zoomed(factor, share, limits).time(share) - view.time(share)).abs() < 1e-9);
        let far = view.zoomed(factor * 100.0, share, limits).panned(factor, limits);
        prop_assert!(far.start >= 0.0 && far.end <= 1_000.000_001 && far.days() >= 4.999);
    }

    #[test]
    fn no_two_events_of_a_lane_overlap(mut spans in prop::collection::vec((0..100, 0..60), 1..40)) {
        spans.sort_unstable();
        let events: Vec<_> = spans.iter().map(|(first, days)| event(*first, *days)).collect();
        let bars = Lanes::pack(&events).all(&events, Span::new(Day(0), Day(200)), &str::to_owned).bars;
        prop_assert_eq!(bars.len(), events.len());
        prop_assert!(bars.windows(2).all(|b| b[0].top != b[1].top || !events[b[0].event].span.overlaps(events[b[1].event].span)));
    }

    #[test]
    fn any_values_can_be_drawn(values in prop::collection::vec(prop::num::f64::NORMAL | prop::num::f64::ZERO, 0..6), days in 1.0..4e6f64) {
        let record = Record { series: vec![series("a", &(0..).zip(values).collect::<Vec<_>>())], ..Record::default() };
        let mut marks = Marks::default();
        Track::new(&record, &TrackId::parse("a"), vec![1.0]).draw(&mut marks, &frame(0.0, days), 80.0);
        axis::draw(&mut marks, &frame(0.0, days));
        prop_assert!(!marks.0.is_empty());
        prop_assert!(marks.0.iter().all(|(x, y)| (-1.0..=201.0).contains(x) && (-1.0..=81.0).contains(y)), "{:?}", marks.0);
    }
}

#[test]
fn a_named_event_has_a_lane_of_its_own_with_its_whole_name() {
    let mut events: Vec<_> = (0..60).map(|start| event(start, 100)).collect();
    events[40].name = "The one that is asked about".into();
    let frame = Frame {
        width: 900.0,
        ..frame(0.0, 200.0)
    };
    let layout = Lanes::pack(&events)
        .pinning(&[40])
        .few(&events, &frame, None);
    assert_eq!(
        layout.hit(&events, &frame, (frame.x_of(Day(90)), 12.0)),
        Some(40)
    );
    let picture = svg((900.0, layout.height), |surface| {
        layout.draw(surface, &events, &frame, &[40])
    });
    assert!(picture.contains(&format!(
        "The one that is asked about · {}",
        events[40].span
    )));
}

#[test]
fn of_two_hundred_events_the_chosen_one_and_a_few_others_are_named() {
    let events: Vec<_> = (0..200).map(|start| event(start * 5, 60)).collect();
    let frame = Frame {
        width: 900.0,
        ..frame(0.0, 1000.0)
    };
    let layout = Lanes::pack(&events).few(&events, &frame, Some(123));
    assert!(layout.height < 70.0 && (10..60).contains(&layout.bars.len()));
    assert_eq!(
        (layout.bars[0].event, layout.bars.len() + layout.unnamed()),
        (123, 200)
    );
}
