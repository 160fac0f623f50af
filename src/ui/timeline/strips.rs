//! The canvases of a timeline, and what stands around them. The crosshair and the selection are
//! elements.

use super::legend::LegendLine;
use super::tracks::{Tracks, pixels};
use super::{Scene, painter, pointer};
use crate::ui::browser::width_of;
use crate::ui::prelude::*;
use leptos::html::Div;
use vitalscope_chart::events::Layout;
use vitalscope_chart::track::sparkline;
use vitalscope_chart::{Frame, Surface};
use vitalscope_model::Span;

const MINIMAP_HEIGHT: f64 = 34.0;

#[component]
fn EventStrip(scene: Scene, layout: Memo<Arc<Layout>>, frame: Signal<Frame>) -> impl IntoView {
    let hovered = RwSignal::new(None::<usize>);
    let hit = move |event: &web_sys::MouseEvent| {
        let bounds = event_target::<web_sys::Element>(event).get_bounding_client_rect();
        let point = (
            f64::from(event.client_x()) - bounds.left(),
            f64::from(event.client_y()) - bounds.top(),
        );
        layout
            .get_untracked()
            .hit(&scene.record().events, &frame.get_untracked(), point)
    };
    let pressed_at = StoredValue::new(0);
    let select = move |event: web_sys::MouseEvent| {
        // A drag that ends on a bar is no click on it.
        if (event.client_x() - pressed_at.get_value()).abs() < 4 {
            let chosen = hit(&event).filter(|index| Some(*index) != scene.event.get_untracked());
            app().set(
                "event",
                chosen.map(|index| scene.record().events[index].id.clone()),
            );
        }
    };
    let readout = move || {
        hovered
            .get()
            .or(scene.event.get())
            .map(|index| super::numbers::event_line(&scene.record().events[index]))
    };
    view! {
        <div class="track">
            <div class="track-head">
                <strong>{words().events()}</strong>
                <span class="readout">{readout}</span>
                <div class="track-tools">
                    <Toggle label=words().expand_events() flag=scene.expanded shortcut="e" />
                </div>
            </div>
            <canvas
                class="events-canvas"
                class:pointing=move || hovered.get().is_some()
                role="img"
                aria-label=words().events_picture()
                style:height=move || pixels(layout.get().height)
                on:pointerdown=move |event| pressed_at.set_value(event.client_x())
                on:click=select
                on:pointermove=move |event| hovered.set(hit(&event))
                on:pointerleave=move |_| hovered.set(None)
            ></canvas>
        </div>
    }
}

/// An element laid over the canvases, from a left edge to a right edge in pixels.
#[component]
fn Cover(kind: &'static str, extent: Memo<Option<(f64, f64)>>) -> impl IntoView {
    let width = move || extent.get().map(|(left, right)| pixels(right - left));
    let left = move || extent.get().map(|(left, _)| pixels(left));
    view! {
        <div
            class=kind
            hidden=move || extent.get().is_none()
            style:left=left
            style:width=width
        ></div>
    }
}

#[component]
fn Minimap(scene: Scene, width: Memo<f64>) -> impl IntoView {
    let whole = move |width| Frame::new(scene.limits(), width, app().look.get().palette);
    let draw = move |surface: &mut dyn Surface, _: &_, width| {
        if let Some(track) = scene.tracks.get().first() {
            let series = if track.id.device {
                &track.device
            } else {
                &track.lab
            };
            sparkline(surface, series, &whole(width), MINIMAP_HEIGHT);
        }
    };
    let centre = move |event: web_sys::PointerEvent| {
        let element: web_sys::Element = event_target(&event);
        if event.buttons() == 1 && element.set_pointer_capture(event.pointer_id()).is_ok() {
            let time = scene
                .limits()
                .time(pointer::share_of(&element, event.client_x()));
            scene.pan(scene.view.get_untracked().share(time) - 0.5);
        }
    };
    let extent = Memo::new(move |_| whole(width.get()).extent(scene.view.get().span()));
    view! {
        <div class="minimap" on:pointerdown=centre on:pointermove=centre>
            <Picture label=words().minimap() size=|width| (width, MINIMAP_HEIGHT) draw />
            <Cover kind="window" extent />
        </div>
    }
}

#[component]
pub fn Strips(scene: Scene) -> impl IntoView {
    let root = NodeRef::<Div>::new();
    let record = scene.record();
    let width = width_of(root);
    let frame = Signal::derive(move || scene.frame(width.get()));
    let lay_out = move |_: Option<&_>| {
        Arc::new(scene.lanes.read_value().layout(
            &scene.record().events,
            scene.view.get().span(),
            scene.expanded.get(),
            &|kind| words().event_kind(kind),
        ))
    };
    let layout = Memo::new_with_compare(lay_out, |_, _| true);
    painter::attach(scene, root, frame, layout);
    let bare = move || {
        Frame::new(
            scene.view.get(),
            width.get(),
            app().look.get_untracked().palette,
        )
    };
    let crosshair = Memo::new(move |_| {
        scene
            .cursor
            .get()
            .filter(|day| bare().extent(Span::day(*day)).is_some())
            .map(|day| (bare().x_of(day), day))
    });
    let date = move || crosshair.get().map(|(_, day)| day.to_string());
    let date_left = move || {
        crosshair
            .get()
            .map(|(x, _)| pixels(x.min(width.get() - 42.0)))
    };
    let selection = Memo::new(move |_| bare().extent(scene.selection.get()?));
    let line = Memo::new(move |_| crosshair.get().map(|(x, _)| (x, x + 1.0)));
    pointer::attach(scene, root);
    view! {
        <div class="strips" class:selecting=scene.selecting node_ref=root>
            <div class="axis">
                <canvas
                    class="axis-canvas"
                    role="img"
                    aria-label=move || scene.settled_view.get().to_string()
                ></canvas>
                <span
                    class="cursor-date"
                    hidden=move || crosshair.get().is_none()
                    style:left=date_left
                >
                    {date}
                </span>
            </div>
            <Rebuild with=move || scene.tracks.get() let:tracks>
                <Tracks scene tracks />
            </Rebuild>
            {(!record.events.is_empty()).then(|| view! { <EventStrip scene layout frame /> })}
            <Cover kind="selection" extent=selection />
            <Cover kind="crosshair" extent=line />
        </div>
        <Minimap scene width />
        <LegendLine scene />
    }
}
