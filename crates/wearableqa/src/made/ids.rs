//! The first part of a made question's id, by which a run finds its bank with no file.

use vitalscope_source::made::Recipe;

/// The maker's number. Raise it whenever a seed would give other bytes.
pub const MAKER: u32 = 1;
/// That of the demo's questions, whose bank no seed names.
pub const DEMO_PREFIX: &str = "Demo";

/// As in `Made7v1c3fa9b2`. The digest tells the questions of one cohort from those of another.
pub fn fresh_prefix(seed: u64, digest: &str) -> String {
    format!("Made{seed}v{MAKER}c{digest}")
}

/// As in `Twin7v1`.
pub fn twin_prefix(seed: u64) -> String {
    format!("Twin{seed}v{MAKER}")
}

/// What an id says of its making.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub recipe: Recipe,
    pub maker: u32,
}

impl Stamp {
    /// None for the id of a published question.
    pub fn of(id: &str) -> Option<Self> {
        let (word, rest) = id.split_once('_')?.0.split_at_checked(4)?;
        let (seed, rest) = rest.split_once('v')?;
        let recipe = match word {
            "Made" => Recipe::Fresh(seed.parse().ok()?),
            "Twin" => Recipe::Twins(seed.parse().ok()?),
            _ => return None,
        };
        let maker = rest.split('c').next()?.parse().ok()?;
        Some(Self { recipe, maker })
    }
}

/// Whether the first date in the id is known to be the last day of its window.
pub fn has_exact_date(id: &str) -> bool {
    Stamp::of(id).is_some() || id.starts_with(DEMO_PREFIX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_names_its_recipe_and_its_maker() {
        let read = |id| Stamp::of(id).map(|stamp| (stamp.recipe, stamp.maker));
        assert_eq!(
            read("Made7v1c0cc123_user_1_2024-01-01_1"),
            Some((Recipe::Fresh(7), 1))
        );
        assert_eq!(
            read("Twin12v3_2023-01-01_Lit_user_1"),
            Some((Recipe::Twins(12), 3))
        );
        for other in [
            "Lit_user_1_2024-01-01",
            "Demo_user_1",
            "Madev1_user_1",
            "é",
            "",
        ] {
            assert_eq!(read(other), None);
        }
    }
}
