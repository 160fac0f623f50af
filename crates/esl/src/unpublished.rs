//! Which questions ask for fields that the simulator had and the published record does not.

use vitalscope_model::Question;
use vitalscope_text::phrases::has_any;

/// These need an event's modelled effect, its medications or its health effect, or the simulator's
/// baseline.
#[rustfmt::skip]
const HIDDEN_KINDS: &[&str] = &[
    "concurrent_events_contribution", "counterfactual_attribution", "counterfactual_indicator_prediction",
    "dominant_event_for_indicator", "event_affected_indicator_direction", "event_attribution_ranking_on_date",
    "event_attribution_top_event_on_date", "event_count_with_medication", "event_health_effect",
    "event_health_effect_with_indicators", "event_impact_ranking_by_magnitude", "event_medication_with_indicators",
    "event_medications", "event_most_affected_indicator", "event_net_indicator_effect",
    "event_pair_medication_overlap", "indicator_dominant_event_ratio", "indicator_event_vs_baseline_ratio",
    "indicator_total_event_impact", "medication_event_count", "medication_related_events", "multi_constraint_chain",
    "multi_event_net_attribution", "three_source_triangulation",
];
/// These need an event's "affected indicators", which later banks define in the question and
/// earlier ones do not.
#[rustfmt::skip]
const AFFECTED_KINDS: &[&str] = &[
    "common_indicators_between_events", "conditional_event_ratio", "coverage_rate",
    "event_affected_indicator_count", "event_indicator_count_comparison",
    "event_indicator_symmetric_difference_between_events", "event_related_events_by_shared_indicators",
    "event_severity_comparison", "event_shared_indicator_count", "events_affecting_both_indicators",
    "indicator_causal_path_length", "indicator_event_count", "indicator_to_events_sorted",
    "most_impacted_indicator_by_event_count", "most_indicator_rich_event", "nested_per_event_mean_argmax",
    "overlapping_events_shared_indicators", "three_event_indicator_overlap",
];
/// These need to know which indicators are "sleep-related" and the like.
#[rustfmt::skip]
const GROUP_KINDS: &[&str] = &[
    "device_day_to_indicators", "event_to_indicators", "exam_to_indicators", "never_abnormal_indicators",
    "triple_set_intersection",
];
/// The wording that names such a field.
#[rustfmt::skip]
const WORDING: &[&str] = &[
    "expected change", "expected_change", "expected impact", "expected effect", "impact level", "impact value",
    "sum of impacts", "absolute impact", "time to effect", "time_to_effect", "fade_out", "预期变化",
];
/// More wording, for a bank that does not name its kinds.
#[rustfmt::skip]
const MORE_WORDING: &[&str] = &[
    "modeled contribution", "event contribution", "event contributions", "event attribution", "contribution magnitude",
    "health-effect", "counterfactual", "baseline value", "involved medication", "involved medications",
    "medications are mentioned", "in their medications", "medications prescribed",
];

fn is_among(question: &Question, kinds: &[&str]) -> bool {
    question
        .facets
        .get("kind")
        .is_some_and(|kind| kinds.contains(&kind))
}

fn has_wording(question: &Question) -> bool {
    let lower = question.text.to_lowercase();
    WORDING.iter().any(|words| lower.contains(words))
}

pub(crate) fn needs_hidden_fields(question: &Question) -> bool {
    if question.is_made() {
        return false;
    }
    let has_no_kind = question.facets.get("kind").is_none();
    is_among(question, HIDDEN_KINDS)
        || has_wording(question)
        || has_no_kind && has_any(&question.text, MORE_WORDING)
}

pub(crate) fn needs_affected_indicators(question: &Question) -> bool {
    is_among(question, AFFECTED_KINDS) && !defines_affected(question)
}

pub(crate) fn defines_affected(question: &Question) -> bool {
    question.text.contains("'affected indicators'")
}

pub(crate) fn needs_groups(question: &Question) -> bool {
    is_among(question, GROUP_KINDS)
}
