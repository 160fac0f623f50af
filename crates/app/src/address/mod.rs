//! The site's hash addresses, which are a public contract: `docs/addresses.md` lists them.

pub mod source;
pub mod timeline;

use crate::benchmarks;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use vitalscope_model::BankId;
use vitalscope_scoring::About;
use vitalscope_scoring::subset::{self, Subset};
use vitalscope_source::made::{self, Recipe};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b':')
    .remove(b'~');
/// What belongs to one view of one record, and so does not carry over to the next question.
pub const VIEW_PARAMETERS: [&str; 10] = [
    "events", "find", "track", "range", "select", "event", "panel", "focus", "steps", "step",
];

/// Which screen an address shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Page {
    /// The home page.
    #[default]
    Home,
    /// A screen that is one benchmark's own, by its segments. The first is the benchmark's slug.
    Own(Vec<String>),
    /// A bank's list, or one of its questions.
    Bank(BankId, Option<String>),
    /// Where files are dropped, with the list of runs.
    Score,
    /// A run's report, by its id.
    Run(String),
    /// Two runs item by item, by their ids.
    Compare(String, String),
    /// All the runs of a bank.
    Runs,
    /// What a bank is made of, alone or beside another.
    Profile,
    /// Running a model on a bank.
    Asking,
    /// The guides and the lesson.
    Learn,
    /// A quiz, or the form that makes one.
    Quiz,
    /// What the browser keeps.
    Storage,
    /// An address that names no screen.
    Unknown,
}

impl Page {
    /// One of a benchmark's own screens, by the segments after its slug.
    pub fn own(about: &About, segments: &[&str]) -> Self {
        let all = [about.slug].into_iter().chain(segments.iter().copied());
        Self::Own(all.map(String::from).collect())
    }

    /// A page of a registered benchmark's bank, from the segments after its slug.
    fn of_bank(about: &About, segments: &[&str]) -> Self {
        match (about.has_batches, segments) {
            (true, [batch, "bank", bank]) => Self::Bank(about.bank_id(batch, bank), None),
            (true, [batch, "bank", bank, id]) => {
                Self::Bank(about.bank_id(batch, bank), Some((*id).into()))
            }
            (false, [name, rest @ ..]) if Recipe::named(name).is_some() => {
                match Self::of_bank(about, rest) {
                    Self::Bank(bank, id) if benchmarks::recipe_of(&bank).is_none() => {
                        let made = about.bank_id("", name);
                        Self::Bank(
                            subset::of(&bank).map_or(made.clone(), |part| part.of_bank(&made)),
                            id,
                        )
                    }
                    _ => Self::Unknown,
                }
            }
            (false, ["subset", name, rest @ ..]) => {
                match (Subset::parse(name), Self::of_bank(about, rest)) {
                    (Some(part), Self::Bank(whole, id)) if subset::of(&whole).is_none() => {
                        Self::Bank(part.of_bank(&whole), id)
                    }
                    _ => Self::Unknown,
                }
            }
            (false, []) => Self::Bank(about.only_bank(), None),
            (false, ["question", id]) => Self::Bank(about.only_bank(), Some((*id).into())),
            _ => Self::own(about, segments),
        }
    }

    /// Where a benchmark's part of the site begins.
    pub fn front_of(about: &About) -> Self {
        Self::parse(&[about.slug])
    }

    fn parse(segments: &[&str]) -> Self {
        match *segments {
            [] => Self::Home,
            ["score"] => Self::Score,
            ["score", run] => Self::Run(run.into()),
            ["score", first, "against", second] => Self::Compare(first.into(), second.into()),
            ["runs"] => Self::Runs,
            ["run"] => Self::Asking,
            ["profile"] => Self::Profile,
            ["learn"] => Self::Learn,
            ["quiz"] => Self::Quiz,
            ["storage"] => Self::Storage,
            [slug, ref rest @ ..] => match benchmarks::with_slug(slug) {
                Some(about) => Self::of_bank(about, rest),
                None => Self::Unknown,
            },
        }
    }

    /// The parts of its path, decoded.
    pub fn segments(&self) -> Vec<&str> {
        match self {
            Self::Home => vec![],
            Self::Own(segments) => segments.iter().map(String::as_str).collect(),
            Self::Bank(bank, id) => {
                let about = benchmarks::about(bank);
                let mut segments = vec![about.slug];
                if about.has_batches {
                    segments.extend([&bank.batch, "bank", &bank.name]);
                } else {
                    segments
                        .extend(benchmarks::recipe_of(bank).map(|_| subset::split(&bank.name).0));
                    if let Some((_, name)) = bank
                        .name
                        .split_once(subset::SEPARATOR)
                        .filter(|_| subset::of(bank).is_some())
                    {
                        segments.extend(["subset", name]);
                    }
                    segments.extend(id.is_some().then_some("question"));
                }
                segments.extend(id.as_deref());
                segments
            }
            Self::Score => vec!["score"],
            Self::Run(run) => vec!["score", run],
            Self::Compare(first, second) => vec!["score", first, "against", second],
            Self::Runs => vec!["runs"],
            Self::Asking => vec!["run"],
            Self::Profile => vec!["profile"],
            Self::Learn => vec!["learn"],
            Self::Quiz => vec!["quiz"],
            Self::Storage => vec!["storage"],
            Self::Unknown => vec!["unknown"],
        }
    }

    /// A link to it with no parameters.
    pub fn href(&self) -> String {
        Address::from(self.clone()).href()
    }
}

/// What follows `?`. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters(pub Vec<(String, String)>);

impl Parameters {
    /// Reads a query, with or without its `?`.
    pub fn parse(query: &str) -> Self {
        Self(
            form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
                .into_owned()
                .collect(),
        )
    }

    /// Every value of a name, in order.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .filter(move |(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }

    /// The first value of a name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }

    /// Takes an `Option` as well as a list.
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        self.remove(&[name]);
        self.0
            .extend(values.into_iter().map(|value| (name.to_owned(), value)));
    }

    /// Removes every value of these names.
    pub fn remove(&mut self, names: &[&str]) {
        self.0.retain(|(name, _)| !names.contains(&name.as_str()));
    }

    /// With its `?`, or empty.
    pub fn query(&self) -> String {
        let pair = |(index, (name, value)): (usize, &(String, String))| {
            let lead = if index == 0 { '?' } else { '&' };
            let equals = if value.is_empty() { "" } else { "=" };
            format!(
                "{lead}{}{equals}{}",
                utf8_percent_encode(name, RESERVED),
                utf8_percent_encode(value, RESERVED)
            )
        };
        self.0.iter().enumerate().map(pair).collect()
    }
}

/// All that follows `#`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// The screen.
    pub page: Page,
    /// Its filters and its state.
    pub parameters: Parameters,
}

impl From<Page> for Address {
    fn from(page: Page) -> Self {
        Self {
            page,
            parameters: Parameters::default(),
        }
    }
}

impl Address {
    /// Where a model is run on a bank.
    pub fn of_run_on(bank: &BankId) -> Self {
        Self::from(Page::Asking).with("bank", &benchmarks::path_of(bank))
    }

    /// Where a bank's profile is.
    pub fn of_profile(bank: &BankId) -> Self {
        Self::from(Page::Profile).with("bank", &benchmarks::path_of(bank))
    }

    /// Whether it shows a made batch, or a quiz or a table on one.
    pub fn is_of_made_data(&self) -> bool {
        let named = ["batch", "bank"]
            .into_iter()
            .filter_map(|name| self.parameters.get(name));
        let mut parts = named
            .flat_map(|path| path.split('/'))
            .chain(self.page.segments());
        parts.any(|part| {
            part.starts_with(made::PREFIX) || Recipe::named(subset::split(part).0).is_some()
        })
    }

    /// Reads any text. What names no screen is [`Page::Unknown`].
    pub fn parse(hash: &str) -> Self {
        let hash = hash.trim_start_matches('#');
        let (path, query) = hash.split_once('?').unwrap_or((hash, ""));
        let segments: Vec<_> = path
            .split('/')
            .filter(|s| !s.is_empty())
            .map(|s| percent_decode_str(s).decode_utf8_lossy())
            .collect();
        Self {
            page: Page::parse(&segments.iter().map(|s| &**s).collect::<Vec<_>>()),
            parameters: Parameters::parse(query),
        }
    }

    /// The same with one parameter set.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.parameters.set(name, [value.to_owned()]);
        self
    }

    /// As a link has it, from its `#`.
    pub fn href(&self) -> String {
        let segments: Vec<_> = self
            .page
            .segments()
            .iter()
            .map(|s| utf8_percent_encode(s, RESERVED).to_string())
            .collect();
        format!("#/{}{}", segments.join("/"), self.parameters.query())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_fixed_addresses_keep_their_form() {
        let fixed = "#/ #/esl #/esl/1 #/esl/1/person/u #/esl/1/check #/esl/1/bank/b #/esl/1/bank/b/q #/wearableqa \
            #/wearableqa/question/q #/wearableqa/person/u #/wearableqa/made-7 #/wearableqa/twins-7/subset/5-1/question/q \
                     #/score #/score/r #/score/a/against/b #/learn #/quiz #/storage";
        for hash in fixed.split(' ') {
            assert_eq!(Address::parse(hash).href(), hash);
        }
    }

    proptest! {
            #[test]
        fn any_text_survives_an_address(name in "([/?#&=%+ ]|\\PC){1,8}") {
            let address = Address::from(Page::own(&crate::esl::ABOUT, &[&name, "person", &name])).with("track", &name);
            prop_assert_eq!(Address::parse(&address.href()), address);
        }
    }
}
