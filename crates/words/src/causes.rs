//! Where a run's points went, in sentences.

use super::Words;
use vitalscope_scoring::causes::Cause;
use vitalscope_text::figures::{count, points};

impl Words {
    /// The questions of a group, as the subject of a sentence.
    fn group(self, facet: &str, value: &str) -> String {
        let name = self.facet_value(facet, value);
        match facet {
            "window" => self.group_window(self.term("window", value)),
            "operation" => self.group_operation(self.term("operation", value)),
            "person" | "indicator" => self.group_about(name),
            "month" => self.group_month(name),
            "gold" => self.group_gold(name),
            _ => self.group_other(self.facet_name(facet).to_lowercase(), name),
        }
    }

    /// What it is, without what it cost.
    pub fn cause_alone(self, cause: &Cause) -> String {
        let n = count(cause.items);
        match (cause.scores, cause.facet.as_str(), cause.value.as_str()) {
            (Some((own, rest)), facet, value) => {
                self.cause_group(self.group(facet, value), n, points(own), points(rest))
            }
            (_, "slip", slip) => self.cause_slip(n, self.slip_phrase(slip)),
            (_, "gap", _) => self.cause_formatting(n),
            (_, _, "missing") => self.cause_missing(n),
            (_, _, "failed") => self.cause_failed(n),
            (_, _, "cut-off") => self.cause_cut_off(n),
            _ => self.cause_empty(n),
        }
    }

    /// What to do about it, with no figures.
    pub fn advice_on(self, cause: &Cause) -> String {
        match (cause.scores, cause.facet.as_str(), cause.value.as_str()) {
            (Some(_), facet, value) => self.advice_group(self.group(facet, value)),
            (_, "slip", slip) => self.advice_slip(self.slip_phrase(slip)),
            (_, "gap", _) => self.advice_formatting().into(),
            (_, _, "missing") => self.advice_missing().into(),
            (_, _, "failed") => self.advice_failed().into(),
            (_, _, "cut-off") => self.advice_cut_off().into(),
            _ => self.advice_empty().into(),
        }
    }

    /// What it is, and what it cost.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn cause(self, cause: &Cause) -> String {
        self.cause_with_cost(points(cause.lost), self.cause_alone(cause))
    }
}
