//! A question with its record: whole, or as much of it as can be had at once.

use crate::evidence;
use crate::loader::{Folder, Loader};
use crate::working::Explainer;
use std::collections::BTreeSet;
use vitalscope_message::Result;
use vitalscope_model::working::{Shape, Working};
use vitalscope_model::{Provenance, Question, Record, Source, Target};
use vitalscope_scoring::{Case, Part};

/// The case, and the keys of the series that it names or that its working read.
fn with_keys(question: &Question, record: &Record) -> (Case, BTreeSet<String>) {
    let evidence = evidence::before_reveal(question, record);
    let mut with_gold = evidence::link(question, record);
    let explainer = Explainer::new(record);
    let working = explainer.explain(question);
    // The levels that were compared must be in view once the answer is.
    for mark in working.iter().flat_map(Working::answer_marks) {
        if let (Some((source, key)), Shape::Level(span, _)) = (mark.track, mark.shape) {
            with_gold.imply(Target::Indicator(source, key));
            with_gold.imply(Target::Days(span));
        }
    }
    let mut keys: BTreeSet<_> = explainer
        .read_keys()
        .into_iter()
        .map(String::from)
        .collect();
    for target in evidence.targets().chain(with_gold.targets()) {
        if let Target::Indicator(Source::Device, key) = target {
            keys.insert(key.clone());
        }
    }
    let case = Case {
        text: question.text.clone(),
        record: record.clone().into(),
        with_gold: (with_gold != evidence).then_some(with_gold),
        evidence,
        working,
        part: None,
    };
    (case, keys)
}

impl Loader<'_> {
    /// The question with its person's whole record.
    pub async fn case(&self, from: &Provenance, question: &Question) -> Result<Case> {
        let person = self
            .person(&from.bank.batch, question.person(), &from.commit)
            .await?;
        Ok(with_keys(question, &person.record).0)
    }

    /// Loads tracks until the case depends on no placeholder. It is then the same as the whole
    /// record would give.
    async fn packed_case(
        &self,
        folder: &Folder,
        question: &Question,
        tracks: &[String],
    ) -> Option<Case> {
        let mut loaded: BTreeSet<_> = tracks.iter().cloned().collect();
        loop {
            let is_loaded = |key: &str| loaded.contains(key);
            let person = self
                .person_in_part(folder, question.person(), &is_loaded)
                .await?;
            let (case, keys) = with_keys(question, &person.record);
            if keys.is_subset(&loaded) {
                let series = person.record.series.into_iter();
                let unloaded = series
                    .filter(|series| series.source == Source::Device && !is_loaded(&series.key));
                let part = Part::WithoutTracks(unloaded.map(|series| series.key).collect());
                return Some(Case {
                    part: Some(part),
                    ..case
                });
            }
            loaded.extend(keys);
        }
    }

    /// None where the whole record is at hand, or is needed.
    pub async fn case_in_part(
        &self,
        from: &Provenance,
        question: &Question,
        tracks: &[String],
    ) -> Option<Case> {
        let person = question.person();
        let folder = self
            .folder_of(&from.bank.batch, person, &from.commit)
            .await
            .ok()?;
        self.awaited_timeline(&folder, person).await?;
        if let Some(case) = self.packed_case(&folder, question, tracks).await {
            return Some(case);
        }
        // Otherwise the timeline would wait for the exams, to no purpose.
        if !evidence::may_do_without_timeline(&question.text) {
            return None;
        }
        let record = self.person_without_timeline(&folder, person).await.ok()?;
        Some(Case {
            text: question.text.clone(),
            evidence: evidence::without_timeline(&question.text, &record)?,
            record: record.into(),
            part: Some(Part::WithoutTimeline),
            ..Case::default()
        })
    }
}
