//! What a judge is asked about a reply that no rule can score, and how its verdict is read.

use serde_json::Value;
use vitalscope_text::{figures, json};

/// How many opening braces, from the last, are tried as the start of the verdict.
const MAX_OBJECTS: usize = 50;

/// What a judge is asked to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// The judge gives a score from 0 to 1.
    Score,
    /// The judge says how the reply treats a premise.
    Premise {
        /// Whether the premise is true.
        holds: bool,
        /// Whether agreeing needs a figure too.
        needs_magnitude: bool,
    },
}

/// What a judge is asked about one reply.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The system message.
    pub instruction: &'static str,
    /// The question, the gold and the reply.
    pub material: String,
    /// How its answer becomes a score.
    pub scale: Scale,
}

/// Models write numbers and flags as strings too.
fn score_of(verdict: &Value, scale: Scale) -> Option<f64> {
    let field = |name: &str| json::plain(&verdict[name]).trim().to_lowercase();
    let flag = |name: &str| field(name).parse::<bool>().ok();
    match scale {
        Scale::Score => field("score")
            .parse()
            .ok()
            .filter(|score| (0.0..=1.0).contains(score)),
        Scale::Premise {
            holds,
            needs_magnitude,
        } => {
            let takes_right_side = (flag("affirmed")?, flag("challenged")?) == (holds, !holds);
            let has_magnitude = flag("gave_magnitude")? || !holds || !needs_magnitude;
            Some(f64::from(u8::from(takes_right_side && has_magnitude)))
        }
    }
}

/// The score and the reason of the last JSON object in the text that holds a verdict.
pub fn read_verdict(content: &str, scale: Scale) -> Option<(f64, String)> {
    let said = content.rsplit("</think>").next().unwrap_or_default();
    said.rmatch_indices('{')
        .take(MAX_OBJECTS)
        .find_map(|(start, _)| {
            let verdict = serde_json::Deserializer::from_str(&said[start..])
                .into_iter::<Value>()
                .next()?
                .ok()?;
            Some((
                score_of(&verdict, scale)?,
                figures::shortened(json::string(&verdict["reason"]), 500),
            ))
        })
}
