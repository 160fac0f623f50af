//! A tool call's arguments. Models write numbers as text and text as numbers, so either will do.

use serde_json::{Value, json};
use vitalscope_text::json;

const MAX_PAGE: usize = 20;

/// A result, or what the model did wrong.
pub type Outcome<T = Value> = Result<T, String>;

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a Value);

impl Arguments<'_> {
    /// Empty where it is absent.
    pub fn text(self, name: &str) -> String {
        json::plain(&self.0[name]).trim().into()
    }

    pub fn required(self, name: &str) -> Outcome<String> {
        let given = Some(self.text(name)).filter(|text| !text.is_empty());
        given.ok_or_else(|| format!("`{name}` is required."))
    }

    pub fn number(self, name: &str, default: usize) -> usize {
        self.text(name).parse().unwrap_or(default)
    }

    /// The part of the matches that `offset` and `max_results` ask for.
    pub fn page<T>(self, matches: &[T], default_size: usize, show: impl Fn(&T) -> Value) -> Value {
        let offset = self.number("offset", 0).min(matches.len());
        let size = self.number("max_results", default_size).clamp(1, MAX_PAGE);
        let results: Vec<_> = matches[offset..].iter().take(size).map(show).collect();
        let end = offset + results.len();
        let mut page =
            json!({"count": results.len(), "total_matches": matches.len(), "results": results});
        if end < matches.len() {
            page["has_more"] = json!(true);
            page["next_offset"] = json!(end);
        }
        page
    }
}
