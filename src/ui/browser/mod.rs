//! Each browser API that the page uses, in one small function. Those that listen stop when their
//! view goes.

mod backend;
mod canvas;
mod dropped;
mod files;
pub mod kept;
mod keys;
pub mod place;
pub mod preference;
mod tabs;

pub use canvas::{SavePicture, Size, paint, save_png, save_svg, width_of};
pub use dropped::{on_drop, take_drops};
pub use files::{FileButton, blob, object_url, save_parts, save_text};
pub use keys::{ignore_second_taps, on_key, shortcuts};
use leptos::prelude::*;
pub use tabs::{announce_changed_runs, on_runs_changed_elsewhere};
use vitalscope_chart::Palette;
use vitalscope_source::DEFAULT_HUB;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget};

/// The address of a file in this build's folder.
pub fn asset(path: &str) -> String {
    let icon = document().get_element_by_id("icon").and_then(|icon| {
        js_sys::Reflect::get(&icon, &"href".into())
            .ok()?
            .as_string()
    });
    icon.unwrap_or_default().replace("icon.svg", path)
}

/// The worker that `start.js` began, and the messages that it has sent so far. It is given out once.
pub fn take_started_worker() -> Option<(web_sys::Worker, js_sys::Array)> {
    let name = JsValue::from("startedWorker");
    let pair: js_sys::Array = js_sys::Reflect::get(&window(), &name)
        .ok()?
        .dyn_into()
        .ok()?;
    let _ = js_sys::Reflect::delete_property(&window(), &name);
    Some((pair.get(0).dyn_into().ok()?, pair.get(1).dyn_into().ok()?))
}

pub fn listen(target: &EventTarget, name: &'static str, handler: impl Fn(Event) + 'static) {
    let target = target.clone();
    let handler = Closure::<dyn Fn(Event)>::new(handler).into_js_value();
    let _ = target.add_event_listener_with_callback(name, handler.unchecked_ref());
    on_leave(move || {
        drop(target.remove_event_listener_with_callback(name, handler.unchecked_ref()))
    });
}

/// `on_cleanup` for what holds browser objects, which are not `Send`.
fn on_leave(action: impl Fn() + 'static) {
    let action = StoredValue::new_local(Box::new(action) as Box<dyn Fn()>);
    on_cleanup(move || action.try_with_value(|action| action()).unwrap_or_default());
}

pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// Records a User Timing measure that ends now.
pub fn measure(name: &str, start: f64) {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance, js_name = measure, catch)]
        fn record(name: &str, options: JsValue) -> Result<JsValue, JsValue>;
    }
    #[derive(serde::Serialize)]
    struct Options {
        start: f64,
        duration: f64,
    }
    let options = serde_wasm_bindgen::to_value(&Options {
        start: start.max(0.0),
        duration: now() - start,
    });
    let _ = record(name, options.unwrap_or_default());
}

/// How far the reader's clock is ahead of UTC, in milliseconds.
pub fn zone_offset() -> f64 {
    js_sys::Date::new_0().get_timezone_offset() * -60_000.0
}

/// Asks before something is deleted.
pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

pub fn print() {
    let _ = window().print();
}

pub fn set_root_attribute(name: &str, value: &str) {
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute(name, value);
    }
}

/// What charts are drawn with.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub palette: Palette,
    pub pixel_ratio: f64,
}

pub fn look() -> Look {
    // A colour variable computes to its text, `light-dark(…)`, so each is read through a property
    // that resolves it.
    let probe = document().body().and_then(|body| {
        body.append_child(&document().create_element("i").ok()?.into())
            .ok()
    });
    let probe = probe.map(JsCast::unchecked_into::<web_sys::HtmlElement>);
    let colour = |name: &str| {
        let probe = probe.as_ref()?;
        web_sys::HtmlElement::style(probe)
            .set_property("color", &format!("var(--{name})"))
            .ok()?;
        let rgb = window()
            .get_computed_style(probe)
            .ok()??
            .get_property_value("color")
            .ok()?;
        let parts = rgb
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|part| part.parse::<u32>().ok());
        Some(parts.take(3).fold(0, |colour, part| colour << 8 | part))
    };
    let palette = Palette::new(|name| colour(name).unwrap_or_default());
    if let Some(probe) = probe {
        probe.remove();
    }
    Look {
        palette,
        pixel_ratio: window().device_pixel_ratio(),
    }
}

pub fn find(selector: &str) -> Option<web_sys::HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn focus(selector: &str) {
    if let Some(element) = find(selector) {
        let _ = element.focus();
    }
}

pub fn reveal(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Whether the text reached the clipboard. It is written at once, while the user's click still
/// allows it.
pub fn copy(content: &str) -> impl Future<Output = bool> + use<> {
    let clipboard = window().navigator().clipboard();
    let written = (!clipboard.is_undefined()).then(|| clipboard.write_text(content));
    async move {
        match written {
            Some(written) => wasm_bindgen_futures::JsFuture::from(written).await.is_ok(),
            None => false,
        }
    }
}

/// Asks the browser not to evict this site's storage, as Safari otherwise does after a week without
/// a visit.
pub fn ask_for_persistent_storage() {
    let storage = window().navigator().storage();
    if let Some(Ok(asked)) = (!storage.is_undefined()).then(|| storage.persist()) {
        leptos::task::spawn_local(async move {
            drop(wasm_bindgen_futures::JsFuture::from(asked).await)
        });
    }
}

/// Whether the user has asked the browser to use less data. Only some browsers tell.
pub fn saves_data() -> bool {
    let connection = js_sys::Reflect::get(&window().navigator(), &"connection".into());
    let asked =
        connection.and_then(|connection| js_sys::Reflect::get(&connection, &"saveData".into()));
    asked.is_ok_and(|asked| asked.is_truthy())
}

/// Has the service worker save this build of the site now, and says whether it has.
pub async fn save_site() -> bool {
    let save = js_sys::Reflect::get(&window(), &"saveSite".into()).ok();
    let save = save.and_then(|save| save.dyn_into::<js_sys::Function>().ok());
    let Some(Ok(saving)) = save.map(|save| save.call0(&window())) else {
        return false;
    };
    let saving = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::resolve(&saving));
    saving.await.is_ok_and(|is_saved| is_saved.is_truthy())
}

/// Chrome lets an https page reach this machine only with the user's leave, and asks for that only
/// if the page itself, and not its worker, makes the first request.
pub async fn ask_to_reach(server: &str) {
    if location()
        .protocol()
        .is_ok_and(|protocol| protocol == "https:")
    {
        let options = web_sys::RequestInit::new();
        options.set_mode(web_sys::RequestMode::NoCors);
        options.set_referrer_policy(web_sys::ReferrerPolicy::NoReferrer);
        let request = window().fetch_with_str_and_init(&format!("{server}/models"), &options);
        let _ = wasm_bindgen_futures::JsFuture::from(request).await;
    }
}

/// A Hugging Face Space shows the site in a frame, and takes its address from such messages.
pub fn tell_frame(hash: &str) {
    #[derive(serde::Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Message<'a> {
        hash: &'a str,
        query_string: String,
    }
    let message = serde_wasm_bindgen::to_value(&Message {
        hash,
        query_string: location().search().unwrap_or_default(),
    });
    if let (Ok(Some(parent)), Ok(message)) = (window().parent(), message)
        && parent != window()
    {
        let _ = parent.post_message(&message, DEFAULT_HUB);
    }
}

/// In pixels.
pub fn window_height() -> Option<f64> {
    window().inner_height().ok()?.as_f64()
}

/// Whether the window is as narrow as the style sheet takes a phone's to be.
pub fn is_narrow() -> bool {
    matches!(window().match_media("(max-width: 700px)"), Ok(Some(media)) if media.matches())
}
