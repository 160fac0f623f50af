//! The canvases of a timeline, and what stands around them. The crosshair and the selection are
//! elements.

use super::legend::LegendLine;
use super::painter::{Panels, events_height};
use super::tracks::{Tracks, pixels};
use super::{Scene, painter, pointer};
use crate::ui::browser::width_of;
use crate::ui::prelude::*;
use leptos::html::Div;
use vitalscope_chart::panels::Panel;
use vitalscope_chart::track::sparkline;
use vitalscope_chart::{Frame, Palette, Surface};
use vitalscope_model::Span;

const MINIMAP_HEIGHT: f64 = 26.0;

#[component]
fn EventStrip(scene: Scene, panels: Memo<Arc<Panels>>) -> impl IntoView {
    let hovered = RwSignal::new(None::<usize>);
    // The event under the pointer, and whether that is on the strip of the unnamed ones.
    let hit = move |event: &web_sys::MouseEvent| {
        let (x, y, panels) = (
            f64::from(event.offset_x()),
            f64::from(event.offset_y()),
            panels.get_untracked(),
        );
        let Some((panel, layout)) = panels.iter().rfind(|(panel, _)| panel.left <= x) else {
            return (None, false);
        };
        (
            layout.hit(&scene.record().events, &panel.frame, (x - panel.left, y)),
            layout.is_on_density(y),
        )
    };
    let pressed_at = StoredValue::new(0);
    let select = move |event: web_sys::MouseEvent| match hit(&event) {
        // A drag that ends on a bar is no click on it.
        _ if (event.client_x() - pressed_at.get_value()).abs() >= 4 => {}
        (None, true) => scene.show_all_events(true),
        (chosen, _) => {
            let chosen = chosen.filter(|index| Some(*index) != scene.event.get_untracked());
            app().set(
                "event",
                chosen.map(|index| scene.record().events[index].id.clone()),
            );
        }
    };
    let unnamed = Memo::new(move |_| {
        panels
            .read()
            .iter()
            .map(|(_, layout)| layout.unnamed())
            .sum::<usize>()
    });
    let readout = move || {
        hovered
            .get()
            .or(scene.event.get())
            .map(|index| super::numbers::event_line(&scene.record().events[index]))
    };
    view! {
        <div class="track events">
            <div class="track-head">
                <strong>{words().events()}</strong>
                <span class="muted unnamed">{move || (unnamed.get() > 0 && scene.loading().is_empty()).then(|| words().more_events(unnamed.get()))}</span>
                <span class="readout">{readout}</span>
                <div class="track-tools">
                    <button
                        data-key="e"
                        aria-pressed=move || scene.expanded.get().to_string()
                        on:click=move |_| scene.show_all_events(!scene.expanded.get_untracked())
                    >
                        {words().expand_events()}
                    </button>
                </div>
            </div>
            <canvas
                class="events-canvas"
                class:pointing=move || hovered.get().is_some()
                role="img"
                aria-label=words().events_picture()
                style:height=move || pixels(events_height(&panels.read()))
                on:pointerdown=move |event| pressed_at.set_value(event.client_x())
                on:click=select
                on:pointermove=move |event| hovered.set(hit(&event).0)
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
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        let (opening, record) = (scene.opening.read_value(), scene.record());
        let marked = opening.marked.iter().map(|span| (*span, palette.marked));
        let events = opening
            .events
            .iter()
            .map(|event| (record.events[*event].span, palette.event));
        for (span, colour) in marked.chain(events) {
            if let Some((left, right)) = whole(width).extent(span) {
                surface.fill((left, 0.0), (right, MINIMAP_HEIGHT), colour.alpha(0.45));
            }
        }
        if let Some(track) = scene
            .tracks
            .get()
            .first()
            .filter(|_| scene.loading().is_empty())
        {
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
    let windows = [0, 1].map(|nth| {
        let extent = Memo::new(move |_| {
            let views = scene
                .split_views()
                .map_or(vec![scene.view.get()], Vec::from);
            whole(width.get()).extent(views.get(nth)?.span())
        });
        view! { <Cover kind="window" extent /> }
    });
    view! {
        <div class="minimap" on:pointerdown=centre on:pointermove=centre>
            <Picture label=words().minimap() size=|width| (width, MINIMAP_HEIGHT) draw />
            {windows}
        </div>
    }
}

#[component]
pub fn Strips(scene: Scene) -> impl IntoView {
    let root = NodeRef::<Div>::new();
    // Room is kept for events that may yet come.
    let has_events = move || !scene.loading().is_empty() || !scene.record().events.is_empty();
    let width = width_of(root);
    let lay_out = move |_: Option<&_>| {
        let with_events = |panel: Panel| {
            let layout = scene.layout(&panel.frame);
            (panel, layout)
        };
        Arc::new(
            scene
                .panels(scene.frame(width.get()))
                .into_iter()
                .map(with_events)
                .collect(),
        )
    };
    let panels = Memo::new_with_compare(lay_out, |_, _| true);
    painter::attach(scene, root, panels);

    // Where some days begin and end, across the panels that show any of them.
    let extent = move |span: Span| {
        let panels = panels.read();
        let extents = panels.iter().filter_map(|(panel, _)| {
            let (left, right) = panel.frame.extent(span)?;
            Some((panel.left + left, panel.left + right))
        });
        extents.reduce(|(left, _), (_, right)| (left, right))
    };
    let crosshair = Memo::new(move |_| {
        let day = scene.cursor.get()?;
        let (left, right) = extent(Span::day(day))?;
        Some((f64::midpoint(left, right), day))
    });
    let date = move || crosshair.get().map(|(_, day)| day.to_string());
    let date_left = move || {
        crosshair
            .get()
            .map(|(x, _)| pixels(x.min(width.get() - 42.0)))
    };
    let selection = Memo::new(move |_| extent(scene.selection.get()?));
    let line = Memo::new(move |_| crosshair.get().map(|(x, _)| (x, x + 1.0)));
    let veils = move |days: Span| {
        let veil = |(panel, _): &(Panel, _)| {
            let (left, right) = panel.frame.extent(days)?;
            Some(view! {
                <div class="veil" style:left=pixels(panel.left + left) style:width=pixels(right - left)>
                    <span>{words().loading()}</span>
                </div>
            })
        };
        Vec::from_iter(panels.read().iter().filter_map(veil))
    };
    pointer::attach(scene, root);
    view! {
        <Minimap scene width />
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
            <Show when=has_events>
                <EventStrip scene panels />
            </Show>
            <Rebuild with=move || scene.ids.get() let:_ids>
                <Tracks scene tracks=scene.tracks.get() />
            </Rebuild>
            {move || scene.loading().into_iter().flat_map(veils).collect_view()}

            <Cover kind="selection" extent=selection />
            <Cover kind="crosshair" extent=line />
        </div>
        <Show when=move || scene.loading().is_empty()>
            <LegendLine scene />
        </Show>
    }
}
