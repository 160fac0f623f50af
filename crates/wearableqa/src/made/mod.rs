//! What a made question is: how it is named, its rule, and the answer that the rule gives.
//!
//! The maker labels its candidates with [`answer`], and a working checks the label with the same.

mod answer;
mod ids;
mod rule;

pub(crate) use answer::LAB_LIMITS;
pub use answer::{Answer, CHANGE, HALVES_DIFFER, STRONG, View, WEEKLY_CHANGE, answer};
pub use ids::{DEMO_PREFIX, MAKER, fresh_prefix, twin_prefix};
pub(crate) use ids::{Stamp, has_exact_date};
pub use rule::{Asks, Category, Gates, LEAD, LEAST_RHO, MOST_FALSE, Rule, SURVIVAL, Statistic};
