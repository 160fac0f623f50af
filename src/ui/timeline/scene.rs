//! A timeline's state. The address holds it; only what changes with every frame of a gesture is
//! ahead of the address.

use crate::ui::prelude::*;
use leptos::prelude::Track as _;
use std::time::Duration;
use vitalscope_app::address::timeline::{lead_to, set_tracks, tracks_in};
use vitalscope_chart::events::{Lanes, Layout};
use vitalscope_chart::opening::Opening;
use vitalscope_chart::panels::{self, Panel};
use vitalscope_chart::track::Track;
use vitalscope_chart::{Frame, TrackId, Viewport};
use vitalscope_model::working::{Inset, Mark, Shape};
use vitalscope_model::{Day, Evidence, Record, Series, Source, Span, Target};
use vitalscope_scoring::Part;

/// Browsers limit how often the address may change.
const SETTLE: Duration = Duration::from_millis(160);

/// Shading more events than this would hide the readings.
const MAX_SHADED_EVENTS: usize = 4;

/// What a working adds to the timeline beside it. A question's screen provides it as context.
#[derive(Clone, Copy, Default)]
pub struct Highlight {
    pub marks: RwSignal<Vec<Mark>>,
    pub slip_marks: RwSignal<Vec<Mark>>,
    pub question: RwSignal<Option<String>>,
    /// As much of the working as has been revealed, for an exported picture.
    pub notes: RwSignal<Vec<String>>,
    pub inset: RwSignal<Option<Inset>>,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub highlight: Highlight,
    record: StoredValue<Arc<Record>>,
    /// What the record lacks so far. It notifies whenever more of the record has come.
    part: RwSignal<Option<Part>>,
    pub opening: StoredValue<Opening>,
    lanes: StoredValue<Lanes>,
    pub ids: Memo<Vec<TrackId>>,
    pub tracks: Memo<Vec<Arc<Track>>>,
    pub view: RwSignal<Viewport>,
    pub selection: RwSignal<Option<Span>>,
    /// The view and the selection as the address has them, once a gesture has paused.
    pub settled_view: Memo<Span>,
    pub settled_selection: Memo<Option<Span>>,
    pub event: Memo<Option<usize>>,
    pub cursor: RwSignal<Option<Day>>,
    /// The key of the track that the keys act on.
    pub focus: Memo<Option<String>>,
    /// Whether every event in view has a lane.
    pub expanded: Memo<bool>,
    /// Whether a drag selects, which otherwise takes Shift.
    pub selecting: RwSignal<bool>,
    timer: StoredValue<Option<TimeoutHandle>>,
}

impl Scene {
    pub fn new(record: Arc<Record>, evidence: &Evidence, part: Option<Part>) -> Self {
        let part = RwSignal::new(part);
        let opening = Opening::new(&record, evidence);
        let lanes = StoredValue::new(Lanes::pack(&record.events).pinning(&opening.events));

        let opens_on_events = opening.tracks.is_empty() && opening.events.is_empty();
        let record = StoredValue::new(record);
        let opening = StoredValue::new(opening);
        let first_view = move || opening.read_value().view;
        let limits = move || opening.read_value().limits;
        let is_arriving = move || matches!(*part.read(), Some(Part::Arriving(_)));
        let ids = Memo::new(move |_| {
            let mut ids = app().address.with(|address| {
                tracks_in(
                    &opening.read_value(),
                    &address.parameters,
                    &record.read_value(),
                )
            });
            if let Some(Part::WithoutTracks(unloaded)) = &*part.read() {
                ids.retain(|id| !id.device || !unloaded.contains(&id.key));
            }
            ids
        });
        let track = move |id: &TrackId| {
            let thresholds = opening.read_value().thresholds_of(id);
            let track = words().labelled_track(&record.read_value(), id, thresholds);
            Arc::new(match is_arriving() {
                true => track.while_loading(words().loading()),
                false => track,
            })
        };
        // A selection may reach past the record, but must touch it.
        let span_in = |name| {
            let text = app().checked(name, move |text| {
                Span::parse(text).is_some_and(|span| span.overlaps(limits().span()))
            });
            Memo::new(move |_| Span::parse(&text.get()?))
        };
        let (range, settled_selection) = (span_in("range"), span_in("select"));
        let event_id = app().checked("event", move |id| {
            is_arriving()
                || record
                    .read_value()
                    .events
                    .iter()
                    .any(|event| event.id == id)
        });
        let events = app().one_of("events", ["all", "few"]);
        app().watch_for_unusable("track", move || {
            let is_absent = |name: &&str| {
                !name.is_empty()
                    && TrackId::parse(name)
                        .series(&record.read_value())
                        .next()
                        .is_none()
            };
            let absent = Vec::from_iter(
                app()
                    .address
                    .read()
                    .parameters
                    .all("track")
                    .filter(is_absent)
                    .map(String::from),
            );
            (!absent.is_empty() && !is_arriving()).then(|| absent.join(", "))
        });
        let wanted_view = move || {
            part.track();
            range
                .get()
                .map_or_else(first_view, Viewport::from)
                .within(limits())
        };
        let scene = Self {
            highlight: use_context().unwrap_or_default(),
            record,
            part,
            opening,
            lanes,
            ids,
            tracks: Memo::new_with_compare(
                move |_| ids.with(|ids| ids.iter().map(track).collect()),
                |_, _| true,
            ),
            view: RwSignal::new(untrack(wanted_view)),
            selection: RwSignal::new(settled_selection.get_untracked()),
            settled_view: Memo::new(move |_| wanted_view().span()),
            settled_selection,
            event: Memo::new(move |_| {
                part.track();
                event_id.with(|id| {
                    record
                        .read_value()
                        .events
                        .iter()
                        .position(|event| Some(&event.id) == id.as_ref())
                })
            }),
            cursor: RwSignal::default(),
            focus: app().parameter("focus"),
            expanded: Memo::new(move |_| {
                events
                    .get()
                    .map_or(opens_on_events, |wanted| wanted == "all")
            }),
            selecting: RwSignal::default(),
            timer: StoredValue::default(),
        };
        // The address is whole days, so its echo of a gesture must not move the view.
        Effect::new(move || {
            part.track();
            if range.get().unwrap_or(first_view().span()) != scene.view.get_untracked().span() {
                scene.view.set(wanted_view());
            }
        });
        Effect::new(move || {
            scene.selection.maybe_update(|selection| {
                std::mem::replace(selection, settled_selection.get()) != *selection
            })
        });
        on_cleanup(move || scene.stop_timer());
        scene
    }

    /// Draws more of the same record, in place.
    pub fn update(self, record: Arc<Record>, evidence: &Evidence, part: Option<Part>) {
        let opening = Opening::new(&record, evidence);
        self.lanes
            .set_value(Lanes::pack(&record.events).pinning(&opening.events));
        self.opening.set_value(opening);
        self.record.set_value(record);
        self.part.set(part);
    }

    /// Whether figures that cover every track can be worked out.
    pub fn is_whole(self) -> bool {
        self.part.read().is_none()
    }

    /// Whether this series is only a placeholder so far.
    pub fn lacks(self, series: &Series) -> bool {
        let part = self.part.read();
        series.source == Source::Device
            && matches!(&*part, Some(Part::WithoutTracks(keys)) if keys.contains(&series.key))
    }

    /// The days whose readings are on their way.
    pub fn loading(self) -> Vec<Span> {
        match &*self.part.read() {
            Some(Part::Arriving(days)) => days.clone(),
            _ => Vec::new(),
        }
    }

    /// The same as `data-loading` gives them. None once there are none.
    pub fn loading_attribute(self) -> Option<String> {
        let spans = Vec::from_iter(self.loading().into_iter().map(|days| days.address()));
        (!spans.is_empty()).then(|| spans.join(" "))
    }

    pub fn record(self) -> Arc<Record> {
        self.record.get_value()
    }

    pub fn limits(self) -> Viewport {
        self.opening.read_value().limits
    }

    fn stop_timer(self) {
        if let Some(timer) = self.timer.try_get_value().flatten() {
            timer.clear();
        }
    }

    pub fn settle(self) {
        self.stop_timer();
        let range = Some(self.view.get_untracked().span())
            .filter(|span| *span != self.opening.read_value().view.span());
        app().adjust(|parameters| {
            parameters.set("range", range.map(Span::address));
            parameters.set("select", self.selection.get_untracked().map(Span::address));
        });
    }

    /// For a gesture that sends many changes.
    pub fn settle_soon(self) {
        self.stop_timer();
        self.timer
            .set_value(set_timeout_with_handle(move || self.settle(), SETTLE).ok());
    }

    pub fn show(self, view: Viewport) {
        self.view.set(view.within(self.limits()));
        self.settle_soon();
    }

    /// About `share` of the width or, without one, the crosshair or the middle.
    pub fn zoom(self, factor: f64, share: Option<f64>) {
        let view = self.view.get_untracked();
        let at_cursor = self
            .cursor
            .get_untracked()
            .map(|day| view.share(f64::from(day.0) + 0.5))
            .filter(|share| (0.0..=1.0).contains(share));
        self.show(view.zoomed(factor, share.or(at_cursor).unwrap_or(0.5), self.limits()));
    }

    pub fn pan(self, share: f64) {
        self.show(self.view.get_untracked().panned(share, self.limits()));
    }

    pub fn clear(self) {
        self.selection.set(None);
        self.settle();
        app().set("event", None);
    }

    pub fn change_tracks(self, change: impl FnOnce(&mut Vec<TrackId>)) {
        let mut tracks = self.ids.get_untracked();
        change(&mut tracks);
        app().adjust(|parameters| set_tracks(parameters, &tracks));
    }

    /// The address that shows the target.
    pub fn address_of(self, target: &Target) -> Address {
        app().changed(|address| {
            lead_to(
                &self.opening.read_value(),
                target,
                &self.record(),
                &mut address.parameters,
            )
        })
    }

    pub fn go_to(self, target: &Target) {
        app().go(untrack(|| self.address_of(target)));
    }

    /// The selected event, or else those of the chosen step, or else those that the question names.
    pub fn chosen_events(self) -> Vec<usize> {
        if let Some(event) = self.event.get() {
            return vec![event];
        }
        let record = self.record();
        let mut lit = Vec::new();
        for mark in self.highlight.marks.read().iter() {
            if let Shape::Event(id) = &mark.shape {
                lit.extend(record.events.iter().position(|event| event.id == *id));
            }
        }
        if lit.is_empty() {
            self.opening.read_value().events.clone()
        } else {
            lit
        }
    }

    /// Without the selection, which the page lays over the canvases so that dragging redraws
    /// nothing.
    pub fn frame(self, width: f64) -> Frame {
        self.part.track();
        let record = self.record();
        let marks = self.highlight.marks.get();
        let mut events = self.chosen_events();
        if events.len() > MAX_SHADED_EVENTS {
            events.clear();
        }
        Frame {
            exams: record.exams.iter().map(|exam| exam.day).collect(),
            marked: if marks.is_empty() {
                self.opening.read_value().marked.clone()
            } else {
                Vec::new()
            },
            events: events
                .iter()
                .map(|event| record.events[*event].span)
                .collect(),
            marks,
            slip_marks: self.highlight.slip_marks.get(),
            ..Frame::new(self.view.get(), width, app().look.get().palette)
        }
    }

    /// The two views of a question's distant windows, until the reader moves the view.
    pub fn split_views(self) -> Option<[Viewport; 2]> {
        let opening = self.opening.read_value();
        opening.panels.filter(|_| self.view.get() == opening.view)
    }

    pub fn panels(self, frame: Frame) -> Vec<Panel> {
        panels::split(frame, self.split_views())
    }

    pub fn layout(self, frame: &Frame) -> Layout {
        let (lanes, record) = (self.lanes.read_value(), self.record());
        match self.expanded.get() {
            true => lanes.all(&record.events, frame.view.span(), &|kind| {
                words().event_kind(kind)
            }),
            false => lanes.few(&record.events, frame, self.event.get()),
        }
    }

    pub fn show_all_events(self, wanted: bool) {
        app().set("events", Some(if wanted { "all" } else { "few" }.into()));
    }
}
