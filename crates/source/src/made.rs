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
