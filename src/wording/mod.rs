//! Every sentence that the site or the command line shows.
//!
//! The words are in `locales/`, as Fluent files. A screen or a command calls a method of [`Words`],
//! which `build.rs` makes of each message. What the logic reports arrives as a [`Message`], and
//! [`Words::say`] looks that up.

mod causes;
mod findings;
mod names;
mod running;
#[cfg(test)]
mod tests;
mod working;
mod worth;

pub use findings::WordedFinding;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};
use vitalscope_message::Message;

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", catalogues()[0]));
static CHINESE: LazyLock<Bundle> = LazyLock::new(|| bundle("zh", catalogues()[1]));
static RECEIVED: OnceLock<[String; 2]> = OnceLock::new();

/// The Fluent text of English and of Chinese. A worker has it from the page, before any call that
/// puts something into words.
pub fn catalogues() -> [&'static str; 2] {
    if cfg!(all(target_arch = "wasm32", not(feature = "page"))) {
        return RECEIVED
            .get()
            .map_or([""; 2], |received| received.each_ref().map(String::as_str));
    }
    [
        include_str!(concat!(env!("OUT_DIR"), "/en.ftl")),
        include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")),
    ]
}

pub fn receive_catalogues(catalogues: [String; 2]) {
    RECEIVED.get_or_init(|| catalogues);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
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
