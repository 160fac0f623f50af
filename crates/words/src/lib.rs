//! Vitalscope's values as sentences and tables, in English or Chinese.
//!
//! The words are in `locales/`, as Fluent files. A screen or a command calls a method of [`Words`],
//! which `build.rs` makes of each message. What the logic reports arrives as a [`Message`], and
//! [`Words::say`] looks that up.

mod causes;
mod citation;
#[cfg(not(target_arch = "wasm32"))]
pub mod compared;
pub mod contrasts;
pub mod eee;
mod findings;
mod markup;
mod names;
#[cfg(not(target_arch = "wasm32"))]
pub mod preview;
mod run_exports;
pub mod run_table;
mod running;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod timeline;
mod working;
mod worth;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};
use vitalscope_app::{Citation, Markup, Scored, Voice, WordedFinding};
use vitalscope_message::{Message, Say};
use vitalscope_scoring::preflight::Finding;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", catalogues()[0]));
static CHINESE: LazyLock<Bundle> = LazyLock::new(|| bundle("zh", catalogues()[1]));
static RECEIVED: OnceLock<[String; 2]> = OnceLock::new();

/// The Fluent text of English and of Chinese. A worker has it from the page, before any call that
/// puts something into words.
pub fn catalogues() -> [&'static str; 2] {
    if cfg!(all(target_arch = "wasm32", not(feature = "catalogues"))) {
        return RECEIVED
            .get()
            .map_or([""; 2], |received| received.each_ref().map(String::as_str));
    }
    [
        include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
        include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
    ]
}

/// Gives a worker the page's catalogues.
pub fn receive_catalogues(catalogues: [String; 2]) {
    RECEIVED.get_or_init(|| catalogues);
}

/// A language that the site speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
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

/// The words of one language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Words(pub Language);

impl Words {
    /// What the command line and the library speak.
    pub const ENGLISH: Self = Self(Language::English);

    /// A message in words.
    pub fn say(self, message: &Message) -> String {
        match message {
            Message::Entry { id, variables } => {
                let variables: Vec<_> = variables
                    .iter()
                    .map(|(name, value)| (name.as_ref(), self.say(value)))
                    .collect();
                self.filled(id, &variables)
            }
            Message::Verbatim(text) => text.clone(),
            Message::Indicators(keys) => {
                let names: Vec<_> = keys.iter().map(|key| self.indicator_name(key)).collect();
                names.join(", ")
            }
        }
    }

    /// Any error, finding or rule in words.
    pub fn tell(self, message: impl Into<Message>) -> String {
        self.say(&message.into())
    }

    /// What the logic calls when it must store a sentence.
    pub fn sayer(self) -> Say {
        match self.0 {
            Language::English => |message| Self(Language::English).say(message),
            Language::Chinese => |message| Self(Language::Chinese).say(message),
        }
    }

    /// Several sentences as one paragraph.
    pub fn say_all(self, messages: &[Message]) -> String {
        let sentences: Vec<_> = messages.iter().map(|message| self.say(message)).collect();
        sentences.join(" ")
    }

    /// A message with its variables filled in.
    fn find(self, id: &str, variables: &[(&str, String)]) -> Option<Cow<'static, str>> {
        let bundle: &'static Bundle = match self.0 {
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

    fn filled(self, id: &str, variables: &[(&str, String)]) -> String {
        self.find(id, variables)
            .as_deref()
            .unwrap_or(id)
            .trim_end_matches(' ')
            .to_owned()
    }

    /// A message that is plain text, which the bundle lends without copying it.
    fn plain(self, id: &'static str) -> &'static str {
        match self.find(id, &[]) {
            Some(Cow::Borrowed(text)) => text,
            _ => id,
        }
    }
}

impl Voice for Words {
    fn sayer(&self) -> Say {
        Self::sayer(*self)
    }

    fn findings(&self, scored: &Scored, findings: &[Finding]) -> Vec<WordedFinding> {
        findings
            .iter()
            .map(|finding| self.finding(finding, scored))
            .collect()
    }

    fn citation(&self, scored: &Scored) -> Citation {
        citation::citation(scored, *self)
    }

    fn table(&self, scored: &Scored, markup: Markup) -> String {
        tables::in_markup(scored, markup, *self)
    }
}
