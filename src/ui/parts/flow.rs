//! Components that decide when their children are built.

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
pub fn Details(#[prop(into)] summary: String, children: Children) -> impl IntoView {
    let toggled = RwSignal::new(false);
    let was_opened = Memo::new(move |_| toggled.get());
    let mut children = Some(children);
    let content = move || children.take_if(|_| was_opened.get()).map(untrack);
    view! {
        <details on:toggle=move |_| toggled.set(true)>
            <summary>{summary}</summary>
            {content}
        </details>
    }
}
