//! Buttons that need more than a label. `browser::shortcuts` presses the one whose `data-key` is
//! typed.

use crate::ui::app::app;
use leptos::prelude::*;

/// A button that shows a sign, and gives its name to tooltips and screen readers.
#[component]
pub fn IconButton(
    sign: &'static str,
    #[prop(into)] name: String,
    #[prop(optional, into)] shortcut: MaybeProp<&'static str>,
    on_press: impl Fn() + 'static,
) -> impl IntoView {
    let title = name.clone();
    view! {
        <button
            class="icon"
            title=title
            aria-label=name
            data-key=move || shortcut.get()
            on:click=move |_| on_press()
        >
            {sign}
        </button>
    }
}

/// A button that switches a flag, and looks pressed while the flag is on.
#[component]
pub fn Toggle(
    label: &'static str,
    flag: RwSignal<bool>,
    #[prop(optional)] shortcut: Option<&'static str>,
) -> impl IntoView {
    view! {
        <button
            data-key=shortcut
            aria-pressed=move || flag.get().to_string()
            on:click=move |_| flag.update(|flag| *flag = !*flag)
        >
            {label}
        </button>
    }
}

/// One of several buttons, of which the open one looks pressed and is named in the address.
#[component]
pub fn Tab(
    /// The parameter of the address that it sets, and its value there.
    parameter: &'static str,
    name: &'static str,
    #[prop(into)] label: String,
    is_open: impl Fn() -> bool + Send + 'static,
) -> impl IntoView {
    view! {
        <button
            aria-pressed=move || is_open().to_string()
            on:click=move |_| app().set(parameter, Some(name.into()))
        >
            {label}
        </button>
    }
}
