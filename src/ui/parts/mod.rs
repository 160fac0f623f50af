//! The small pieces that views are made of. Each erases its types at once, which keeps the page small.

mod bars;
mod buttons;
mod fields;
mod tables;

pub use bars::*;
pub use buttons::*;
pub use fields::*;
use leptos::prelude::*;
pub use tables::*;

pub fn link(href: String, label: impl Into<String>) -> AnyView {
    let label: String = label.into();
    let is_outside = href.starts_with("https:");
    view! { <a href=href target=is_outside.then_some("_blank") rel=is_outside.then_some("noreferrer")>{label}</a> }
        .into_any()
}

fn element(tag: &'static str, class: &'static str, children: AnyView) -> AnyView {
    leptos::html::custom(tag).attr("class", Some(class).filter(|class| !class.is_empty())).child(children).into_any()
}

/// An element with a class and children, which is most of them.
pub fn el(tag: &'static str, class: &'static str, children: impl IntoView + 'static) -> AnyView {
    element(tag, class, children.into_any())
}

pub fn words(tag: &'static str, class: &'static str, words: impl Into<String>) -> AnyView {
    element(tag, class, words.into().into_any())
}

pub fn para(text: impl Into<String>) -> AnyView {
    words("p", "", text)
}

pub fn muted(text: impl Into<String>) -> AnyView {
    words("p", "muted", text)
}

pub fn notice(text: impl Into<String>) -> AnyView {
    words("p", "notice", text)
}

pub fn empty(text: impl Into<String>) -> AnyView {
    words("p", "state", text)
}

pub fn all(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    views.into_iter().collect::<Vec<_>>().into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn when(condition: bool, view: impl FnOnce() -> AnyView) -> AnyView {
    if condition { view() } else { nothing() }
}

/// A part that is built again when a signal that it reads changes.
pub fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let view: Box<dyn Fn() -> AnyView + Send + Sync> = Box::new(view);
    // Keyed by a count, so that the old elements go with their handlers and are never patched into the new.
    let builds = std::sync::atomic::AtomicUsize::new(0);
    (move || {
        let built = view();
        let count = builds.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        if count.is_multiple_of(2) { leptos::either::Either::Left(built) } else { leptos::either::Either::Right(built) }
    })
    .into_any()
}

pub fn group(class: &'static str, views: impl IntoIterator<Item = AnyView>) -> AnyView {
    element("div", class, all(views))
}

pub fn row(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    group("row", views)
}

pub fn section(title: impl Into<String>, views: impl IntoIterator<Item = AnyView>) -> AnyView {
    element("section", "card", all([words("h2", "", title), all(views)]))
}

pub fn bullets(items: impl IntoIterator<Item = String>) -> AnyView {
    element("ul", "", all(items.into_iter().map(|item| words("li", "", item))))
}

/// Content that is built only once it is opened.
pub fn details(summary: impl Into<String>, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    let summary: String = summary.into();
    let is_open = Memo::new(move |_| opened.get());
    let content = live(move || when(is_open.get(), || untrack(&content)));
    view! { <details on:toggle=move |_| opened.set(true)><summary>{summary}</summary>{content}</details> }.into_any()
}

/// Text that may be long, in a box that a keyboard can scroll.
pub fn preformatted(content: impl IntoView + 'static) -> AnyView {
    let content = content.into_any();
    view! { <pre tabindex="0">{content}</pre> }.into_any()
}

/// The top of a view: the way back up, its title, and a line about it.
pub fn heading(crumbs: Vec<(String, String)>, title: impl Into<String>, about: impl Into<String>) -> AnyView {
    let title: String = title.into();
    let about: String = about.into();
    document().set_title(&format!("{title} · Vitalscope"));
    let crumbs =
        when(!crumbs.is_empty(), || group("crumbs", crumbs.into_iter().map(|(href, label)| link(href, label))));
    element("header", "heading", all([crumbs, words("h1", "", title), when(!about.is_empty(), || muted(about))]))
}

pub fn tag(class: &'static str, label: impl Into<String>) -> AnyView {
    let label: String = label.into();
    view! { <span class=format!("tag {class}")>{label}</span> }.into_any()
}

pub fn owned<const N: usize>(names: [&str; N]) -> [String; N] {
    names.map(str::to_owned)
}
