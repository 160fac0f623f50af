//! The list of keys.

use super::prelude::*;
use leptos::html::Dialog;

#[component]
pub fn HelpDialog(dialog: NodeRef<Dialog>) -> impl IntoView {
    let keys = [
        ("+  −", text::key_zoom()),
        ("a  d", text::key_pan()),
        ("0", text::reset_view()),
        ("←  →", text::key_crosshair()),
        ("Shift ←  →", text::key_select()),
        ("s", text::key_select_mode()),
        ("z", text::zoom_to_selection()),
        ("[  ]", text::key_events()),
        ("Esc", text::clear_selection()),
        ("/", text::add_track()),
        (",  .", text::key_track()),
        ("<  >", text::key_move_track()),
        ("x", text::key_remove_track()),
        ("l", text::overlay_lab()),
        ("e", text::expand_events()),
        ("t", text::as_table()),
        ("p  v  c", text::key_export()),
        ("j  k", text::key_questions()),
        ("r", text::reveal()),
        ("?", text::keys_title()),
    ];
    let entries = keys.map(|(keys, action)| {
        view! {
            <div>
                <dt>
                    <kbd>{keys}</kbd>
                </dt>
                <dd>{action}</dd>
            </div>
        }
    });
    let close = move |_| {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    view! {
        <dialog node_ref=dialog aria-label=text::keys_title()>
            <div class="row">
                <h2 class="grow">{text::keys_title()}</h2>
                <button on:click=close>{text::close()}</button>
            </div>
            <dl class="keys">{entries.collect_view()}</dl>
            <p class="muted">{text::pointer_help()}</p>
        </dialog>
    }
}
