//! Headings, links and lists of text.

use crate::ui::app::words;
use leptos::prelude::*;

/// One step of the way back up from a screen.
#[derive(Clone)]
pub struct Crumb {
    href: String,
    label: String,
}

impl Crumb {
    pub fn new(href: String, label: impl Into<String>) -> Self {
        Self {
            href,
            label: label.into(),
        }
    }
}

#[component]
pub fn Crumbs(crumbs: Vec<Crumb>) -> impl IntoView {
    let has_crumbs = !crumbs.is_empty();
    let links = crumbs
        .into_iter()
        .map(|crumb| view! { <a href=crumb.href>{crumb.label}</a> });
    has_crumbs.then(|| view! { <div class="crumbs">{links.collect_view()}</div> })
}

pub fn name_tab(title: &str) {
    document().set_title(&format!("{title} · Vitalscope"));
}

/// The top of a screen. It also names the browser's tab.
#[component]
pub fn Heading(
    #[prop(into)] title: String,
    #[prop(optional, into)] about: Option<String>,
    #[prop(optional)] crumbs: Vec<Crumb>,
    /// What stands beside the title.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    name_tab(&title);
    view! {
        <header class="heading">
            <Crumbs crumbs />
            <div class="row">
                <h1>{title}</h1>
                {children.map(|children| children())}
            </div>
            {about.map(|about| view! { <p class="muted">{about}</p> })}
        </header>
    }
}

/// A link to another site, which opens in a tab of its own.
#[component]
pub fn OutsideLink(#[prop(into)] href: String, children: Children) -> impl IntoView {
    view! {
        <a href=href target="_blank" rel="noreferrer">
            {children()}
        </a>
    }
}

#[component]
pub fn Bullets(#[prop(into)] items: Vec<String>) -> impl IntoView {
    view! { <ul>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }
}

/// Text that may be long, in a box that a keyboard can scroll.
#[component]
pub fn Preformatted(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <pre tabindex="0">{text}</pre> }
}

/// A designed state for a place that has nothing to show.
#[component]
pub fn Empty(
    #[prop(into, default = words().nothing_found().into())] message: String,
) -> impl IntoView {
    view! { <p class="state">{message}</p> }
}

#[component]
pub fn ErrorLine(#[prop(into)] message: vitalscope_message::Message) -> impl IntoView {
    view! {
        <p class="notice bad" role="alert">
            {words().say(&message)}
        </p>
    }
}
