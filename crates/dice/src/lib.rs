//! Random draws that are the same on every platform.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use sha2::{Digest, Sha256};
use std::f64::consts::TAU;

/// One stream of draws.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Each purpose has dice of its own, so that drawing more for one changes no other.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let digest = Sha256::digest(format!("{seed} {purpose}"));
        Self(Xoshiro256PlusPlus::from_seed(digest.into()))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.share() < probability
    }

    /// From `low` up to `high`.
    pub fn within(&mut self, low: f64, high: f64) -> f64 {
        low + self.share() * (high - low)
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + (self.share() * f64::from(high - low + 1)) as i32
    }

    /// A standard normal draw.
    pub fn normal(&mut self) -> f64 {
        libm::sqrt(-2.0 * libm::log(1.0 - self.share())) * libm::cos(TAU * self.share())
    }

    /// One of the items. None if there are none.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<_> = items.into_iter().collect();
        let place = (self.share() * items.len() as f64) as usize;
        items.into_iter().nth(place)
    }

    /// The items in a random order.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let keyed = items.into_iter().map(|item| (self.0.next_u64(), item));
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_by_key(|(key, _)| *key);
        keyed.into_iter().map(|(_, item)| item).collect()
    }
}
