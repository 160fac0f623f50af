//! The list of keys.

use super::prelude::*;
use leptos::html::Dialog;

pub fn dialog(help: NodeRef<Dialog>) -> AnyView {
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
    let key = |(keys, action): (&str, &str)| group("", [el("dt", "", words("kbd", "", keys)), words("dd", "", action)]);
    let close = move || {
        if let Some(help) = help.get_untracked() {
            help.close();
        }
    };
    view! {
        <dialog node_ref=help aria-label=text::keys_title()>
            {row([words("h2", "grow", text::keys_title()), button(text::close(), close)])}
            {el("dl", "keys", all(keys.map(key)))}
            {muted(text::pointer_help())}
        </dialog>
    }
    .into_any()
}
