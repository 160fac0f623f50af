//! The verdict on a run's findings: whether it can be submitted.

use super::about::About;
use super::concern::Concern;
use super::preflight::Finding;
use super::subset;
use vitalscope_message::messages;
use vitalscope_model::{Bank, Provenance};

messages! {
    /// Whether the file itself can be uploaded, or only the clean one that is made from it.
    pub enum Readiness {
        Ready = "verdict-clean",
        ReadyWithWarnings { n: usize } = "verdict-warnings",
        Subset { n: usize } = "verdict-subset",
        Incomplete { n: usize } = "verdict-incomplete",
        CleanOnly = "verdict-clean-only",
        BlockedUntilCleaned { n: usize } = "verdict-blocked-until-cleaned",
        Blocked { n: usize } = "verdict-blocked",
        NothingFound = "verdict-nothing-found",
        OnlyWarnings { n: usize } = "verdict-only-warnings",
        NotReadyInBrief = "verdict-brief-not-ready",
        ReadyInBrief = "verdict-brief-ready",
        WarningsInBrief = "verdict-brief-warnings",
    }
}

impl Readiness {
    /// The same without its count, for a screen that has figures enough.
    pub fn in_brief(&self) -> Self {
        match self {
            Self::Subset { .. }
            | Self::Incomplete { .. }
            | Self::BlockedUntilCleaned { .. }
            | Self::Blocked { .. } => Self::NotReadyInBrief,
            Self::ReadyWithWarnings { .. } => Self::ReadyInBrief,
            Self::OnlyWarnings { .. } => Self::WarningsInBrief,
            other => other.clone(),
        }
    }
}

/// Whether the clean submission, which has one usable reply for each question, is free of it.
fn is_cleaned_away(concern: Concern) -> bool {
    use Concern::*;
    matches!(
        concern,
        Repeated | Retried | Foreign | Empty | NotText | Failed | OutOfSteps | NotUploadable
    )
}

/// A publisher scores every question of the bank, so a part of it is never ready.
fn shortfall(bank: &Bank, findings: &[Finding]) -> Option<Readiness> {
    if subset::of(&bank.id).is_some() {
        let n = bank.questions.len();
        return Some(Readiness::Subset { n });
    }
    let missing = findings
        .iter()
        .find(|finding| finding.concern == Concern::Missing);
    missing.map(|missing| Readiness::Incomplete { n: missing.count })
}

/// Whether a run with these findings can be submitted.
pub fn of(about: &About, bank: &Bank, findings: &[Finding]) -> Readiness {
    let takes_uploads = about.takes_uploads(&Provenance::of(bank));
    let shortfall = shortfall(bank, findings).filter(|_| takes_uploads);
    let blocking: Vec<_> = findings.iter().filter(|finding| finding.blocking).collect();
    if !blocking.is_empty() {
        let n = blocking.len();
        let is_curable = takes_uploads
            && shortfall.is_none()
            && blocking
                .iter()
                .all(|finding| is_cleaned_away(finding.concern));
        return if is_curable {
            Readiness::BlockedUntilCleaned { n }
        } else {
            Readiness::Blocked { n }
        };
    }
    if let Some(shortfall) = shortfall {
        return shortfall;
    }
    let needs_cleaning = findings
        .iter()
        .any(|finding| finding.concern == Concern::NotUploadable);
    match (takes_uploads, findings.len()) {
        (false, 0) => Readiness::NothingFound,
        (false, n) => Readiness::OnlyWarnings { n },
        (true, _) if needs_cleaning => Readiness::CleanOnly,
        (true, 0) => Readiness::Ready,
        (true, n) => Readiness::ReadyWithWarnings { n },
    }
}
