//! Runs of one model that differ in one setting, as paired differences.

use crate::benchmarks;
use crate::field::{Entrant, Field};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_scoring::About;
use vitalscope_scoring::compare::Difference;

/// The setting that tells a run on twins from one on their originals, for which it is empty.
pub const TWINS: &str = "twins";
/// A run has these only where it has tools.
const OF_TOOLS: [&str; 2] = ["tools", "max_steps"];

/// One run of a [`Contrast`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// The run's name.
    pub name: String,
    /// Its value of the setting. Empty where it left that to the server.
    pub value: String,
    /// It less the baseline: on all the questions, and then on each slice.
    pub differences: Vec<Difference>,
}

/// Some runs, each against one baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The model that they share, if they are an ablation.
    pub model: String,
    /// The one setting in which they differ. None for runs that are no ablation.
    pub setting: Option<String>,
    /// It has no differences.
    pub baseline: Arm,
    /// The others.
    pub arms: Vec<Arm>,
}

fn settings(entrant: &Entrant) -> BTreeMap<&str, &str> {
    let own = entrant.card.settings.iter();
    let own = own.map(|(name, value)| (name.as_str(), value.as_str()));
    own.chain(
        entrant
            .card
            .is_on_twins
            .then_some((TWINS, entrant.card.bank.as_str())),
    )
    .collect()
}

fn value_of<'a>(entrant: &'a Entrant, setting: &str) -> &'a str {
    settings(entrant).get(setting).copied().unwrap_or_default()
}

/// All that runs must share to differ only in this setting.
fn all_but<'a>(
    setting: &str,
    entrant: &'a Entrant,
    about: &About,
) -> (&'a str, BTreeMap<&'a str, &'a str>) {
    let decides_tools = setting == "tools"
        || about
            .tools_by_choice
            .is_some_and(|(name, _)| name == setting);
    let mut rest = settings(entrant);
    rest.retain(|name, _| *name != setting && !(decides_tools && OF_TOOLS.contains(name)));
    (&entrant.card.model, rest)
}

impl Field {
    /// Each setting with the places of some runs that differ in it alone. The run with the usual
    /// value comes first.
    fn ablated(&self) -> Vec<(&str, Vec<usize>)> {
        let about = benchmarks::about(&self.bank.id);
        let usual = about.default_choices();
        let is_known = |(_, run): &(usize, &Entrant)| {
            !run.card.settings.is_empty() && !run.card.model.is_empty()
        };
        let known: Vec<_> = self.entrants.iter().enumerate().filter(is_known).collect();
        let names =
            BTreeSet::from_iter(known.iter().flat_map(|(_, run)| settings(run).into_keys()));
        let mut found = Vec::new();
        for setting in names {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for (place, run) in &known {
                groups
                    .entry(all_but(setting, run, about))
                    .or_default()
                    .push(*place);
            }
            let value = |place: &usize| value_of(&self.entrants[*place], setting);
            for mut places in groups.into_values() {
                if BTreeSet::from_iter(places.iter().map(value)).len() > 1 {
                    places.sort_by_key(|place| {
                        value(place) != usual.get(setting).map_or("", String::as_str)
                    });
                    found.push((setting, places));
                }
            }
        }
        found
    }

    /// The first of the places is the baseline's.
    fn contrast(&self, setting: Option<&str>, places: &[usize], facet: Option<&str>) -> Contrast {
        let (about, standings) = (benchmarks::about(&self.bank.id), self.standings());
        let arm = |place: &usize| Arm {
            name: self.entrants[*place].name.clone(),
            value: value_of(&self.entrants[*place], setting.unwrap_or_default()).into(),
            differences: match *place == places[0] {
                true => Vec::new(),
                false => standings.by_slice(about, [*place, places[0]], facet),
            },
        };
        Contrast {
            model: setting
                .map_or("", |_| &self.entrants[places[0]].card.model)
                .into(),
            setting: setting.map(String::from),
            baseline: arm(&places[0]),
            arms: places[1..].iter().map(arm).collect(),
        }
    }

    /// Every ablation among the runs, on all the questions and on each value of a facet.
    pub fn ablations(&self, facet: Option<&str>) -> Vec<Contrast> {
        let contrast =
            |(setting, places): (_, Vec<_>)| self.contrast(Some(setting), &places, facet);
        self.ablated().into_iter().map(contrast).collect()
    }

    /// The same or, if they leave a run out, every run against the first.
    pub fn contrasts(&self, facet: Option<&str>) -> Vec<Contrast> {
        let covered =
            BTreeSet::from_iter(self.ablated().into_iter().flat_map(|(_, places)| places));
        match covered.len() == self.entrants.len() {
            true => self.ablations(facet),
            false => vec![self.contrast(None, &Vec::from_iter(0..self.entrants.len()), facet)],
        }
    }

    /// If all the runs are one ablation, its setting and each run's value.
    pub fn sole_setting(&self) -> Option<(&str, Vec<&str>)> {
        let mut whole = self
            .ablated()
            .into_iter()
            .filter(|(_, places)| places.len() == self.entrants.len());
        let (setting, _) = whole.next()?;
        let values: Vec<_> = self
            .entrants
            .iter()
            .map(|run| value_of(run, setting))
            .collect();
        (BTreeSet::from_iter(&values).len() == values.len()).then_some((setting, values))
    }
}
