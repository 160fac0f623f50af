//! A made batch as files, laid out as the dataset is.

use rayon::prelude::*;
use vitalscope_esl::made::{MAKER, MadeId, PEOPLE};
use vitalscope_esl_maker::{Life, files, questions};
use vitalscope_source::{Entry, Listing, made};

pub struct Batch {
    pub name: String,
    pub people: Vec<MadeId>,
}

impl Batch {
    pub const MANIFEST: &str = "manifest.json";

    /// `name` is that of a seed's batch, or the id of one person, who is then all of it.
    pub fn named(name: &str) -> Option<Self> {
        let people = match made::seed_of(name) {
            Some(seed) => (1..=PEOPLE)
                .map(|number| MadeId::new(seed, number))
                .collect(),
            None => vec![MadeId::parse(name).filter(MadeId::can_be_made)?],
        };
        Some(Self {
            name: people.first()?.batch(),
            people,
        })
    }

    pub fn bank_path(&self) -> String {
        format!("data/{}/{}.jsonl", self.name, made::BANK)
    }

    fn path(&self, person: &MadeId, file: &str) -> String {
        format!("data/{}/{person}/{file}", self.name)
    }

    pub fn manifest(&self) -> String {
        files::manifest(&self.name, &self.people)
    }

    /// Each of a person's files with its path, made one at a time.
    pub fn files_of(&self, life: &Life) -> impl Iterator<Item = (String, String)> {
        let file = |name| Some((self.path(life.id(), name), files::content(life, name)?));
        files::NAMES.into_iter().filter_map(file)
    }

    fn listing(&self) -> Listing {
        let commit = match &self.people[..] {
            [only] => only.to_string(),
            _ => format!("{}-v{MAKER}", self.name),
        };
        let entry = |path| Entry {
            path,
            ..Entry::default()
        };
        // The bank needs every person, so it alone is worth caching.
        let bank = Entry {
            digest: Some(format!("{commit} bank")),
            ..entry(self.bank_path())
        };
        let mut all = vec![entry(Self::MANIFEST.into()), bank];
        for person in &self.people {
            all.extend(files::NAMES.map(|name| entry(self.path(person, name))));
        }
        Listing { commit, files: all }
    }

    /// One file, for which only the people that it needs are made. `index.json` lists the others.
    pub fn file(&self, path: &str) -> Option<String> {
        if path == self.bank_path() {
            let lines = |id: &MadeId| questions::lines(&Life::new(id.clone()), false);
            return Some(self.people.par_iter().map(lines).collect());
        }
        match path.rsplit_once('/') {
            None if path == Self::MANIFEST => Some(self.manifest()),
            None if path == "index.json" => serde_json::to_string(&self.listing()).ok(),
            None => None,
            Some((_, name)) => {
                let person = self
                    .people
                    .iter()
                    .find(|person| self.path(person, name) == path)?;
                files::content_for(person.clone(), name)
            }
        }
    }
}
