//! The chosen event as a bar that can be dragged, over a track for each indicator that it moves.

use super::state::State;
use crate::ui::prelude::*;
use crate::ui::timeline::pointer::share_of;
use leptos::html::Div;
use vitalscope_app::esl_maker::sandbox::{Change, Listed, MAX_DAYS, Scene, Shape};
use vitalscope_chart::effect::Effect as Drawing;
use vitalscope_chart::{Frame, Palette, Surface, Viewport, axis};
use vitalscope_model::{Day, Span};
use web_sys::{Element, PointerEvent};

const TRACK_HEIGHT: f64 = 96.0;
/// The days in view before an event, and after it, at least.
const ROOM: (i32, i32) = (28, 42);

/// The event with room to see it rise and fade, and where it was if that is near.
fn around(event: &Listed, record: Span) -> Span {
    let padded = |shape: Shape| {
        let (span, days) = (shape.span, shape.span.days());
        Span::new(
            span.first - ROOM.0.max(days / 4),
            span.last + ROOM.1.max(days / 3),
        )
    };
    let spans = [event.now, event.was].into_iter().flatten().map(padded);
    let view = spans.reduce(|now, was| {
        if now.overlaps(was) {
            now.union(was)
        } else {
            now
        }
    });
    view.map_or(record, |view| {
        Span::new(view.first.max(record.first), view.last.min(record.last))
    })
}

/// The view stays while the event is inside it, so that the event moves and not the axis.
fn view_of(scene: &Scene, before: Option<&(String, Span)>) -> (String, Span) {
    let Scene { chosen, span, .. } = scene;
    let holds = |view: Span, shape: Shape| {
        view.contains(shape.span.first) && view.contains(shape.span.last.min(span.last))
    };
    match before {
        Some((id, view)) if *id == chosen.id && chosen.now.is_none_or(|now| holds(*view, now)) => {
            (id.clone(), *view)
        }
        _ => (chosen.id.clone(), around(chosen, *span)),
    }
}

/// Where a drag began. Its scale is kept, since the view may move under it.
#[derive(Clone, Copy)]
struct Grip {
    x: i32,
    days_a_pixel: f64,
    span: Span,
    is_end: bool,
}

impl Grip {
    fn change(self, x: i32, record: Span) -> Change {
        let days = (f64::from(x - self.x) * self.days_a_pixel).round() as i32;
        match self.is_end {
            true => Change::Days((self.span.days() + days).clamp(1, MAX_DAYS)),
            false => Change::Start((self.span.first + days).clamp(record.first, record.last)),
        }
    }
}

#[component]
fn EventBar(state: State, view: Signal<Span>) -> impl IntoView {
    let lane = NodeRef::<Div>::new();
    let grip = StoredValue::new(None::<Grip>);
    let place = move |shape: Option<Shape>, is_left: bool| {
        let (view, span) = (Viewport::from(view.get()), shape?.span);
        let share = |day: Day| view.share(day.0.into()).clamp(0.0, 1.0) * 100.0;
        let (left, right) = (share(span.first), share(span.last + 1));
        Some(format!("{:.2}%", if is_left { left } else { right - left }))
    };
    let take = move |event: PointerEvent| {
        let target: Element = event_target(&event);
        let _ = target.set_pointer_capture(event.pointer_id());
        grip.set_value(untrack(|| {
            Some(Grip {
                x: event.client_x(),
                days_a_pixel: f64::from(view.get().days())
                    / f64::from(lane.get()?.client_width().max(1)),
                span: state.shape()?.span,
                is_end: target.class_name() == "event-end",
            })
        }));
    };
    let drag = move |event: PointerEvent| {
        if let Some(grip) = grip.get_value() {
            let record = state.scene.read_untracked().span;
            state.try_out(grip.change(event.client_x(), record));
        }
    };
    let let_go = move |_: PointerEvent| {
        grip.set_value(None);
        state.let_go();
    };
    let was = move || state.scene.read().chosen.was;
    view! {
        <div class="event-lane" node_ref=lane aria-hidden="true">
            <Show when=move || was().is_some()>
                <div class="event-was" style:left=move || place(was(), true) style:width=move || place(was(), false)></div>
            </Show>
            <Show when=move || state.shape().is_some()>
                <div
                    class="event-bar"
                    title=words().drag_event()
                    style:left=move || place(state.shape(), true)
                    style:width=move || place(state.shape(), false)
                    on:pointerdown=take
                    on:pointermove=drag
                    on:pointerup=let_go
                    on:pointercancel=let_go
                >
                    <div class="event-end"></div>
                </div>
            </Show>
        </div>
    }
}

fn draw_track(scene: &Scene, key: &str, surface: &mut dyn Surface, frame: Frame) {
    let Some(curves) = scene.curves.iter().find(|curves| curves.key == key) else {
        return;
    };
    let dated = |values: &[f64]| {
        Vec::from_iter((scene.span.first.0..).map(Day).zip(values.iter().copied()))
    };
    let running = |shape: Shape| {
        let days = shape.stopped_after.unwrap_or(shape.span.days());
        Span::new(shape.span.first, shape.span.first + (days - 1))
    };
    let drawing = Drawing {
        readings: &curves.readings,
        ghost: &curves.original,
        truth: &dated(&curves.truth),
        without: &dated(&curves.without),
        is_lab: curves.is_lab,
        cursor: (scene.split.key == key).then_some(scene.split.day),
    };
    let events = Vec::from_iter(scene.chosen.now.map(running));
    drawing.draw(surface, &Frame { events, ..frame }, TRACK_HEIGHT);
}

/// A click on it chooses the reading that is taken apart.
#[component]
fn Track(
    state: State,
    view: Signal<Span>,
    key: String,
    unit: String,
    is_lab: bool,
) -> impl IntoView {
    let name = words().indicator_name(&key);
    let label = words().curve_label(&name, &state.scene.read_untracked().chosen.name);
    let key = StoredValue::new(key);
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        let frame = Frame::new(view.get().into(), width, *palette);
        draw_track(&state.scene.read(), &key.read_value(), surface, frame);
    };
    let choose = move |event: web_sys::MouseEvent| {
        let share = share_of(&event_target(&event), event.client_x());
        let day = Viewport::from(view.get_untracked()).day(share);
        app().adjust(|parameters| {
            parameters.set("day", [day.to_string()]);
            parameters.set("split", [key.get_value()]);
        });
    };
    view! {
        <div class="track" data-track=key.get_value()>
            <div class="track-head">
                <span class="track-name">
                    <strong>{name}</strong>
                    <span class="muted">{unit}</span>
                    {is_lab.then(|| view! { <span class="tag">{words().lab()}</span> })}
                </span>
            </div>
            <div on:click=choose>
                <Picture label size=|width| (width, TRACK_HEIGHT) draw />
            </div>
        </div>
    }
}

#[component]
pub fn Chart(state: State) -> impl IntoView {
    let view = Memo::new(move |before| view_of(&state.scene.read(), before));
    let view = Signal::derive(move || view.read().1);
    let tracks = Memo::new(move |_| {
        let scene = state.scene.read();
        let curves = scene.curves.iter();
        Vec::from_iter(curves.map(|curves| {
            (
                scene.chosen.id.clone(),
                curves.key.clone(),
                curves.unit.clone(),
                curves.is_lab,
            )
        }))
    });
    let draw_axis = move |surface: &mut dyn Surface, palette: &Palette, width| {
        axis::draw(surface, &Frame::new(view.get().into(), width, *palette));
    };
    let legend = [
        ("daily", words().legend_readings()),
        ("step", words().legend_truth()),
        ("effect", words().legend_effect()),
        ("ghost", words().legend_ghost()),
    ];
    view! {
        <div class="legend">
            {legend.map(|(class, text)| view! { <span><i class=class></i>{text}</span> }).collect_view()}
        </div>
        <div class="axis">
            <Picture label=words().timeline() size=|width| (width, axis::HEIGHT) draw=draw_axis />
            <EventBar state view />
        </div>
        <For each=move || tracks.get() key=Clone::clone let((_, key, unit, is_lab))>
            <Track state view key unit is_lab />
        </For>
    }
}
