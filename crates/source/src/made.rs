//! Made data, whose bytes come from a maker and not from a server.

/// What a made bank gives as its origin.
pub const ORIGIN: &str = "made";
/// The name of a made batch's one bank.
pub const BANK: &str = "questions";
/// What opens the name of every made batch.
pub const PREFIX: &str = "made-";
/// What opens the address of a made file. The rest is the order for [`Host::make`](crate::Host::make).
pub(crate) const SCHEME: &str = "made:";

/// The name of a seed's batch.
pub fn batch(seed: u64) -> String {
    format!("{PREFIX}{seed}")
}

/// The seed that a batch is named after, if it is.
pub fn seed_of(name: &str) -> Option<u64> {
    let seed = name.strip_prefix(PREFIX)?.parse().ok()?;
    (batch(seed) == name).then_some(seed)
}

/// A bank that a maker makes of a benchmark's one published bank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipe {
    /// Fresh questions about its people, from this seed.
    Fresh(u64),
    /// A twin of each of its questions, from this seed.
    Twins(u64),
}

impl Recipe {
    /// Reads a name such as `made-7` or `twins-7`.
    pub fn named(name: &str) -> Option<Self> {
        let seed = name.split_once('-')?.1.parse().ok()?;
        let mut recipes = [Self::Fresh(seed), Self::Twins(seed)].into_iter();
        recipes.find(|recipe| recipe.name() == name)
    }

    /// The name of its bank.
    pub fn name(self) -> String {
        match self {
            Self::Fresh(seed) => batch(seed),
            Self::Twins(seed) => format!("twins-{seed}"),
        }
    }

    /// Its seed.
    pub fn seed(self) -> u64 {
        let (Self::Fresh(seed) | Self::Twins(seed)) = self;
        seed
    }
}
