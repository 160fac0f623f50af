//! The message catalogue: every sentence that the site or the command line shows.
//!
//! An entry gives its English and its Chinese side by side, so a missing translation does not compile, and nor does
//! one that leaves out an argument. `{name}` inserts an argument; `{n|one|many}` picks a word by the count `n`.

use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::fmt::{Display, Write};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

thread_local! {
    static LANGUAGE: Cell<Language> = const { Cell::new(Language::English) };
}

pub fn language() -> Language {
    LANGUAGE.get()
}

pub fn set_language(language: Language) {
    LANGUAGE.set(language);
}

pub fn pick(english: &'static str, chinese: &'static str) -> &'static str {
    match language() {
        Language::English => english,
        Language::Chinese => chinese,
    }
}

fn fill(template: &str, arguments: &[(&str, &dyn Display)]) -> String {
    let mut out = String::with_capacity(template.len() + 32);
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        out.push_str(before);
        let (inside, tail) = after.split_once('}').unwrap_or((after, ""));
        let mut parts = inside.split('|');
        let name = parts.next().unwrap_or_default();
        let Some((_, value)) = arguments.iter().find(|(known, _)| *known == name) else {
            out.push('{');
            rest = after;
            continue;
        };
        let start = out.len();
        // Writing to a string cannot fail.
        let _ = write!(out, "{value}");
        if let (Some(one), Some(many)) = (parts.next(), parts.next()) {
            out.replace_range(start.., if out[start..] == *"1" { one } else { many });
        }
        rest = tail;
    }
    out + rest
}

const fn holds(template: &str, placeholder: &str) -> bool {
    let text = template.as_bytes();
    let wanted = placeholder.as_bytes();
    let (mut start, mut matched) = (0, 0);
    while matched < wanted.len() && start + matched < text.len() {
        if text[start + matched] == wanted[matched] {
            matched += 1;
        } else {
            start += 1;
            matched = 0;
        }
    }
    matched == wanted.len()
}

macro_rules! message {
    ($name:ident, $en:literal, $zh:literal) => {
        pub fn $name() -> &'static str {
            const { assert!(!$en.is_empty() && !$zh.is_empty()) };
            $crate::text::pick($en, $zh)
        }
    };
    ($name:ident($($arg:ident),+), $en:literal, $zh:literal) => {
        pub fn $name($($arg: impl std::fmt::Display),+) -> String {
            $(const _: () = assert!(
                $crate::text::holds($en, concat!("{", stringify!($arg))) && $crate::text::holds($zh, concat!("{", stringify!($arg)))
            );)+
            $crate::text::fill($crate::text::pick($en, $zh), &[$((stringify!($arg), &$arg)),+])
        }
    };
}

macro_rules! messages {
    ($($name:ident $(($($arg:ident),+))?: $en:literal, $zh:literal;)*) => {
        $(message!($name $(($($arg),+))?, $en, $zh);)*
    };
}

mod checks;
mod errors;
mod figures;
mod names;
#[cfg(feature = "page")]
mod page;
mod rules;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;

pub use checks::*;
pub use errors::*;
pub use figures::*;
pub use names::*;
#[cfg(feature = "page")]
pub use page::*;
pub use rules::*;
#[cfg(not(target_arch = "wasm32"))]
pub use terminal::*;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_arguments_and_plurals_once() {
        assert_eq!(fill("{n} {n|line|lines} of {f}", &[("n", &1), ("f", &"{n}")]), "1 line of {n}");
        assert_eq!(fill("{n|line|lines} like {\"id\": {n}}", &[("n", &2)]), "lines like {\"id\": 2}");
    }
}
