//! The canvases of a timeline, and what stands around them. The crosshair and the selection are elements.

use super::painter::{self, track_height};
use super::{Scene, pointer};
use crate::chart::events::Layout;
use crate::chart::track::{Track, sparkline};
use crate::chart::{Frame, Surface, TrackId};
use crate::model::{Source, Span, glossary};
use crate::ui::browser::{self, width_of};
use crate::ui::prelude::*;
use leptos::html::Div;

const MINIMAP_HEIGHT: f64 = 34.0;

fn pixels(length: f64) -> String {
    format!("{length:.1}px")
}

fn track_tools(scene: Scene, id: &TrackId, index: usize, is_focused: Memo<bool>) -> AnyView {
    let label = glossary::label(&id.key);
    let key = move |key| Signal::derive(move || is_focused.get().then_some(key));
    let shift = move |by: isize| {
        move || {
            scene.change_tracks(|tracks| {
                let to = index.saturating_add_signed(by).min(tracks.len() - 1);
                tracks.swap(index, to);
            })
        }
    };
    let has_both = [Source::Device, Source::Lab].iter().all(|source| scene.record().find(*source, &id.key).is_some());
    let is_overlaid = id.device && id.lab;
    let overlay =
        move || scene.change_tracks(|tracks| (tracks[index].device, tracks[index].lab) = (true, !is_overlaid));
    group(
        "track-tools",
        [
            when(has_both, || {
                Button::new(if id.device { text::overlay_lab() } else { text::overlay_device() })
                    .pressed(is_overlaid)
                    .key_if(key("l"))
                    .on(overlay)
            }),
            Button::icon("↑", text::move_up(&label)).key_if(key("<")).on(shift(-1)),
            Button::icon("↓", text::move_down(&label)).key_if(key(">")).on(shift(1)),
            Button::icon("×", text::remove_track(&label))
                .key_if(key("x"))
                .on(move || scene.change_tracks(|tracks| drop(tracks.remove(index)))),
        ],
    )
}

fn track(scene: Scene, track: Arc<Track>, index: usize, height: f64) -> AnyView {
    let key = track.id.key.clone();
    let element = NodeRef::<Div>::new();
    let is_focused = Memo::new(move |_| scene.focus.with(|focus| focus.as_ref() == Some(&key)));
    Effect::new(move || {
        if let Some(element) = element.get().filter(|_| is_focused.get()) {
            browser::reveal(&element);
        }
    });
    let head = all([
        words("strong", "", glossary::label(&track.id.key)),
        words("span", "muted", track.unit()),
        when(!track.id.device, || tag("", text::lab())),
        words("code", "", &track.id.key),
    ]);
    let tools = track_tools(scene, &track.id, index, is_focused);
    let key = track.id.key.clone();
    let title = track.title();
    let readout = move || scene.cursor.get().map(|day| track.readout(day, (scene.view.get().days() / 150.0) as i32));
    view! {
        <div class="track" class:focused=is_focused data-track=key node_ref=element>
            <div class="track-head"><span class="track-name">{head}</span><span class="readout">{readout}</span>{tools}</div>
            <canvas class="track-canvas" role="img" aria-label=title style:height=pixels(height)></canvas>
        </div>
    }
    .into_any()
}

fn events(scene: Scene, layout: Memo<Arc<Layout>>, frame: Signal<Frame>) -> AnyView {
    let hovered = RwSignal::new(None::<usize>);
    let hit = move |event: &web_sys::MouseEvent| {
        let bounds = event_target::<web_sys::Element>(event).get_bounding_client_rect();
        let point = (f64::from(event.client_x()) - bounds.left(), f64::from(event.client_y()) - bounds.top());
        layout.get_untracked().hit(&scene.record().events, &frame.get_untracked(), point)
    };
    let pressed_at = StoredValue::new(0);
    let select = move |event: web_sys::MouseEvent| {
        // A drag that ends on a bar is no click on it.
        if (event.client_x() - pressed_at.get_value()).abs() < 4 {
            let chosen = hit(&event).filter(|index| Some(*index) != scene.event.get_untracked());
            app().set("event", chosen.map(|index| scene.record().events[index].id.clone()));
        }
    };
    let readout = move || {
        hovered.get().or(scene.event.get()).map(|index| super::figures::event_line(&scene.record().events[index]))
    };
    view! {
        <div class="track">
            <div class="track-head">
                <strong>{text::events()}</strong>
                <span class="readout">{readout}</span>
                <div class="track-tools">{toggle(text::expand_events(), scene.expanded).key("e").on(flip(scene.expanded))}</div>
            </div>
            <canvas
                class="events-canvas" class:pointing=move || hovered.get().is_some() role="img" aria-label=text::events_picture()
                style:height=move || pixels(layout.get().height)
                on:pointerdown=move |event| pressed_at.set_value(event.client_x()) on:click=select
                on:pointermove=move |event| hovered.set(hit(&event)) on:pointerleave=move |_| hovered.set(None)
            ></canvas>
        </div>
    }
    .into_any()
}

/// An element over the days of a span.
fn cover(class: &'static str, extent: Memo<Option<(f64, f64)>>) -> AnyView {
    let width = move || extent.get().map(|(left, right)| pixels(right - left));
    let left = move || extent.get().map(|(left, _)| pixels(left));
    view! { <div class=class hidden=move || extent.get().is_none() style:left=left style:width=width></div> }.into_any()
}

fn minimap(scene: Scene, width: Memo<f64>) -> AnyView {
    let whole = move |width| Frame::new(scene.limits(), width, app().look.get().palette);
    let draw = move |surface: &mut dyn Surface, _: &_, width| {
        if let Some(track) = scene.tracks.get().first() {
            let series = if track.id.device { &track.device } else { &track.lab };
            sparkline(surface, series, &whole(width), MINIMAP_HEIGHT);
        }
    };
    let centre = move |event: web_sys::PointerEvent| {
        let element: web_sys::Element = event_target(&event);
        if event.buttons() == 1 && element.set_pointer_capture(event.pointer_id()).is_ok() {
            let time = scene.limits().time(pointer::share_of(&element, event.client_x()));
            scene.pan(scene.view.get_untracked().share(time) - 0.5);
        }
    };
    let window = cover("window", Memo::new(move |_| whole(width.get()).extent(scene.view.get().span())));
    let picture = browser::picture(text::minimap().into(), |width| (width, MINIMAP_HEIGHT), draw);
    view! { <div class="minimap" on:pointerdown=centre on:pointermove=centre>{picture}{window}</div> }.into_any()
}

fn legend(scene: Scene) -> AnyView {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let has_labs = tracks.iter().any(|track| track.id.lab);
    let keys = [
        ("daily", text::legend_daily(), true),
        ("mean", text::legend_mean(), true),
        ("exam", text::legend_exam(), !record.exams.is_empty()),
        ("lab", text::legend_lab(), has_labs),
        ("abnormal", text::abnormal(), has_labs),
        ("marked", text::legend_marked(), !scene.opening.read_value().marked.is_empty()),
        ("event", text::legend_event(), !scene.chosen_events().is_empty()),
        ("stop", text::interrupted(), record.events.iter().any(|event| event.interrupted.is_some())),
        ("cohort", text::legend_cohort(), tracks.iter().any(|track| track.device.percentiles.is_some())),
    ];
    group(
        "legend",
        keys.into_iter()
            .filter(|key| key.2)
            .map(|(class, label, _)| el("span", "", all([el("i", class, ()), label.into_any()]))),
    )
}

pub fn view(scene: Scene) -> AnyView {
    let root = NodeRef::<Div>::new();
    let record = scene.record();
    let width = width_of(root);
    let frame = Signal::derive(move || scene.frame(width.get()));
    let lay_out = move |_: Option<&_>| {
        Arc::new(scene.lanes.read_value().layout(&scene.record().events, scene.view.get().span(), scene.expanded.get()))
    };
    let layout = Memo::new_with_compare(lay_out, |_, _| true);
    painter::attach(scene, root, frame, layout);
    let tracks = move || {
        let tracks = scene.tracks.get();
        let height = track_height(tracks.len());
        untrack(|| {
            all([
                when(tracks.is_empty(), || empty(text::no_tracks())),
                all(tracks.into_iter().zip(0..).map(|(one, index)| track(scene, one, index, height))),
            ])
        })
    };
    let bare = move || Frame::new(scene.view.get(), width.get(), app().look.get_untracked().palette);
    let crosshair = Memo::new(move |_| {
        scene.cursor.get().filter(|day| bare().extent(Span::day(*day)).is_some()).map(|day| (bare().x_of(day), day))
    });
    let date = move || crosshair.get().map(|(_, day)| day.to_string());
    let date_left = move || crosshair.get().map(|(x, _)| pixels(x.min(width.get() - 42.0)));
    pointer::attach(scene, root);
    view! {
        <div class="strips" class:selecting=scene.selecting node_ref=root>
            <div class="axis">
                <canvas class="axis-canvas" role="img" aria-label=move || scene.settled_view.get().to_string()></canvas>
                <span class="cursor-date" hidden=move || crosshair.get().is_none() style:left=date_left>{date}</span>
            </div>
            {live(tracks)}
            {when(!record.events.is_empty(), || events(scene, layout, frame))}
            {cover("selection", Memo::new(move |_| bare().extent(scene.selection.get()?)))}
            {cover("crosshair", Memo::new(move |_| crosshair.get().map(|(x, _)| (x, x + 1.0))))}
        </div>
        {minimap(scene, width)}
        {live(move || legend(scene))}
    }
    .into_any()
}
