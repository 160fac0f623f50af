//! What a score is worth, in words: its floor, its luck, its subset and the gaps that it can tell.

use super::Words;
use vitalscope_scoring::baselines::Baseline;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::subset::{Cut, Subset};
use vitalscope_scoring::variants::VARIANT;
use vitalscope_scoring::{ReadBy, Summary};
use vitalscope_text::figures::{count, fixed, points, points_or_dash, signed_points};

impl Words {
    /// A baseline's name.
    pub fn baseline_name(self, baseline: Baseline) -> &'static str {
        match baseline {
            Baseline::Chance => self.baseline_chance(),
            Baseline::Zero => self.baseline_zero(),
            Baseline::QuestionRepeated => self.baseline_repeated(),
            Baseline::CommonestAnswer => self.baseline_answer(),
            Baseline::CommonestLetter => self.baseline_letter(),
            Baseline::LongestOption => self.baseline_longest(),
        }
    }

    /// As in `floor 10.4`.
    pub fn floor_of(self, figure: &Figure) -> Option<String> {
        let score = points(figure.floor?.score);
        Some(if figure.is_at_floor() {
            self.at_floor_of(score)
        } else {
            self.floor_is(score)
        })
    }

    /// What the floor of a run's total is, and what each baseline scores.
    pub fn floor_sentence(self, summary: &Summary) -> Option<String> {
        let floor = summary.overall.floor?;
        let named = summary.baselines.iter().map(|baseline| {
            format!(
                "{}: {}",
                self.baseline_name(baseline.name),
                points(baseline.score)
            )
        });
        Some(self.floor_about(points(floor.score), named.collect::<Vec<_>>().join("; ")))
    }

    /// Says so if a total rests on generous rules.
    pub fn luck_warning(self, summary: &Summary) -> Option<String> {
        let [total, careful] = [summary.total.score, summary.careful.mean].map(points_or_dash);
        summary
            .rests_on_luck()
            .then(|| self.rests_on_luck(points(summary.lucky.0), total, careful))
    }

    /// Both figures of a run that left questions unanswered.
    pub fn partial_figures(self, summary: &Summary) -> Option<String> {
        let [all, answered] =
            [&summary.overall, &summary.of_answered].map(|figure| points_or_dash(figure.mean));
        (summary.answered < summary.questions).then(|| {
            self.partial_run(
                count(summary.answered),
                count(summary.questions),
                answered,
                all,
            )
        })
    }

    /// What each way of planting a wrong figure cost, against the same questions asked plainly.
    pub fn variants_sentence(self, summary: &Summary) -> Option<String> {
        let each = |(variant, figure): &(String, Figure)| {
            let (mean, (low, high)) = figure.mean.zip(figure.interval)?;
            let interval = self.span_of(signed_points(low), signed_points(high));
            let name = self.facet_value(VARIANT, variant);
            Some(format!(
                "{name} {} ({interval}; n={})",
                signed_points(mean),
                figure.n
            ))
        };
        let all: Vec<_> = summary.variants.iter().filter_map(each).collect();
        (!all.is_empty()).then(|| self.variants_against_plain(all.join(" · ")))
    }

    /// How often a run's repeats agree, and what a vote among them scores.
    pub fn repeats_sentence(self, summary: &Summary) -> Option<String> {
        let repeats = summary.repeats.as_ref()?;
        let stated = |figure: &Figure, unit: &str| {
            let (mean, interval) = (points_or_dash(figure.mean), self.interval(figure.interval));
            format!("{mean}{unit} ({interval}; n={})", figure.n)
        };
        let sign = if summary.total.estimate { "≈ " } else { "" };
        let majority = format!("{sign}{}", stated(&repeats.majority, ""));
        Some(self.repeats_figures(repeats.most, stated(&repeats.agreement, "%"), majority))
    }

    /// A reading's name.
    pub fn reading_name(self, reading: ReadBy) -> &'static str {
        match reading {
            ReadBy::Official => self.official_reading(),
            ReadBy::Careful => self.careful_reading(),
        }
    }

    /// Says that the reading other than `shown` puts this run ahead.
    pub fn readings_disagree(self, shown: ReadBy, run: &str, lead: f64) -> String {
        match shown {
            ReadBy::Official => self.careful_prefers(run, points(lead)),
            ReadBy::Careful => self.official_prefers(run, points(lead)),
        }
    }

    /// Which questions a subset has.
    pub fn subset_about(self, subset: &Subset) -> String {
        let cuts = subset.cuts().iter().map(|cut| self.cut_about(cut));
        self.subset_of(cuts.collect::<Vec<_>>().join(", "))
    }

    fn cut_about(self, cut: &Cut) -> String {
        match cut {
            Cut::Only(filters) => self.subset_only(self.filter_label(filters)),
            Cut::Sample {
                size,
                seed,
                facet: None,
            } => self.subset_sample(count(*size), seed),
            Cut::Sample {
                size,
                seed,
                facet: Some(facet),
            } => self.subset_stratified(count(*size), seed, self.facet_name(facet).to_lowercase()),
            Cut::People { places, seed } => self.subset_people(places.start(), places.end(), seed),
            Cut::Picked { places, .. } => self.subset_picked(places.len()),
        }
    }

    /// A published score, with its interval where it has one. Both are out of 100.
    pub fn published_figure(self, score: f64, interval: Option<(f64, f64)>) -> String {
        let score = fixed(score, 1);
        match interval {
            Some((low, high)) => {
                let interval = self.interval(Some((low / 100.0, high / 100.0)));
                format!("{score} ({interval})")
            }
            None => score,
        }
    }
}
