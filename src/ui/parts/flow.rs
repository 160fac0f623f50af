//! Components that decide when their children are built.

use crate::ui::browser::is_narrow;
use crate::ui::browser::kept::kept;
use leptos::either::Either;
use leptos::prelude::*;

/// Builds its children anew whenever a signal that `with` reads changes.
///
/// A plain closure would patch the old elements, which then keep their handlers, their focus and
/// whether they are open.
#[component]
pub fn Rebuild<T, V>(
    with: impl Fn() -> T + Send + 'static,
    children: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView
where
    V: IntoView + 'static,
{
    // Leptos replaces a view whose branch has changed, so the builds take the branches in turn.
    let mut is_left = false;
    move || {
        let value = with();
        let view = untrack(|| children(value)).into_any();
        is_left = !is_left;
        if is_left {
            Either::Left(view)
        } else {
            Either::Right(view)
        }
    }
}

/// A disclosure whose content is built only when it is first opened.
#[component]
pub fn Details(
    #[prop(into)] summary: String,
    /// The name under which it stays open, for one that holds what the user types or waits for.
    #[prop(optional, into)]
    keep: Option<String>,
    children: Children,
) -> impl IntoView {
    let is_open = keep.map_or_else(RwSignal::default, |name| {
        kept(format!("open {name}"), false)
    });
    let was_opened = Memo::new(move |before| is_open.get() || before == Some(&true));
    let mut children = Some(children);
    let content = move || children.take_if(|_| was_opened.get()).map(untrack);
    let on_toggle =
        move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    view! {
        <details open=is_open.get_untracked() on:toggle=on_toggle>
            <summary>{summary}</summary>
            {content}
        </details>
    }
}

/// Its children as they are, or behind a disclosure where the window is narrow.
#[component]
pub fn FoldedOnPhones(summary: &'static str, children: Children) -> impl IntoView {
    match is_narrow() {
        true => view! { <Details summary keep=format!("folded {summary}") children /> }.into_any(),
        false => children(),
    }
}
