//! Every sentence that the site or the command line shows.
//!
//! The words are in `locales/`, as Fluent files. `build.rs` makes a function of each message, and
//! stops the build if a translation lacks a message or a variable.

mod figures;
mod names;

pub use figures::*;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
pub use names::*;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::Cell;
use std::sync::LazyLock;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> =
    LazyLock::new(|| bundle("en", include_str!(concat!(env!("OUT_DIR"), "/en.ftl"))));
static CHINESE: LazyLock<Bundle> =
    LazyLock::new(|| bundle("zh", include_str!(concat!(env!("OUT_DIR"), "/zh.ftl"))));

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

fn bundle(locale: &str, source: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![locale.parse().unwrap_or_default()]);
    // Isolation marks would end up in reports and on terminals, and neither language is written
    // right to left.
    bundle.set_use_isolating(false);
    // The build has already checked the syntax.
    bundle.add_resource_overriding(
        FluentResource::try_new(source.into()).unwrap_or_else(|(resource, _)| resource),
    );
    bundle
}

/// A message in the current language, with its variables filled in.
fn find(id: &str, variables: &[(&str, String)]) -> Option<Cow<'static, str>> {
    let bundle: &'static Bundle = match language() {
        Language::English => &ENGLISH,
        Language::Chinese => &CHINESE,
    };
    let mut arguments = FluentArgs::new();
    for (name, value) in variables {
        // Only a number can choose a plural form.
        match value.parse::<u32>() {
            Ok(count) if count.to_string() == *value => arguments.set(*name, count),
            _ => arguments.set(*name, value.as_str()),
        }
    }
    Some(bundle.format_pattern(
        bundle.get_message(id)?.value()?,
        Some(&arguments),
        &mut Vec::new(),
    ))
}

fn filled(id: &str, variables: &[(&str, String)]) -> String {
    find(id, variables).unwrap_or_default().into_owned()
}

/// A message that is plain text, which the bundle lends without copying it.
fn plain(id: &'static str) -> &'static str {
    match find(id, &[]) {
        Some(Cow::Borrowed(text)) => text,
        _ => id,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_stay_text_and_a_count_chooses_the_plural() {
        assert_eq!(at_line("007", "{ $n }"), "line 007: { $n }");
        assert_eq!(
            [found_failed(1), found_failed("1,200")],
            ["1 request failed.", "1,200 requests failed."]
        );
        assert!(not_predictions("f", "d").contains(r#"{"id": "…", "answer": "…"}"#));
    }

    #[test]
    fn each_language_has_its_own_words() {
        assert_eq!(
            (warning(), facet_value("tier", "hard")),
            ("Warning", "Hard".into())
        );
        set_language(Language::Chinese);
        assert_eq!(
            (warning(), facet_value("tier", "hard")),
            ("警告", "困难".into())
        );
    }
}
