//! An endpoint and its replies, for the tests of this crate and of those above it.

use super::Endpoint;
use serde_json::json;

/// A model on a server that only a fake host answers for.
pub fn endpoint(model: &str) -> Endpoint {
    Endpoint {
        url: "http://localhost:1".into(),
        model: model.into(),
        key: "secret".into(),
        ..Endpoint::default()
    }
}

/// A chat endpoint's reply, for a `FakeHost`'s script.
pub fn completion(content: &str, finish_reason: &str) -> (u16, String) {
    (
        200,
        json!({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})
            .to_string(),
    )
}
