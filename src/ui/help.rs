//! The list of keys.

use super::prelude::*;
use leptos::html::Dialog;

#[component]
pub fn HelpDialog(dialog: NodeRef<Dialog>) -> impl IntoView {
    let keys = [
        ("+  −", words().key_zoom()),
        ("a  d", words().key_pan()),
        ("0", words().reset_view()),
        ("←  →", words().key_crosshair()),
        ("Shift ←  →", words().key_select()),
        ("s", words().key_select_mode()),
        ("z", words().zoom_to_selection()),
        ("[  ]", words().key_events()),
        ("Esc", words().clear_selection()),
        ("/", words().add_track()),
        (",  .", words().key_track()),
        ("<  >", words().key_move_track()),
        ("x", words().key_remove_track()),
        ("l", words().overlay_lab()),
        ("e", words().expand_events()),
        ("t", words().as_table()),
        ("p  v  c", words().key_export()),
        ("j  k", words().key_questions()),
        ("r", words().reveal()),
        ("n", words().key_next_step()),
        ("f", words().presenter()),
        ("?", words().keys_title()),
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
        <dialog node_ref=dialog aria-label=words().keys_title()>
            <div class="row">
                <h2 class="grow">{words().keys_title()}</h2>
                <button on:click=close>{words().close()}</button>
            </div>
            <dl class="keys">{entries.collect_view()}</dl>
            <p class="muted">{words().pointer_help()}</p>
        </dialog>
    }
}
