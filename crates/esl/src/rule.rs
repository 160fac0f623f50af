//! Why a reply got its score, in the ways that only ESL-Bench has.

use vitalscope_message::messages;

messages! {
    /// How far from the gold a number may be.
    pub enum EslRule {
        WholeReply = "rule-whole-reply",
        Keywords { share: String } = "rule-keywords",
        Hit { given: String, tolerance: String, gold: String } = "rule-hit",
        HitRounded { given: String, gold: String } = "rule-hit-rounded",
        SomeHit { hit: usize, all: usize } = "rule-some-hit",
        Near { given: String, off: String, gold: String, tolerance: String } = "rule-near",
        GiveUp { phrase: String } = "rule-give-up",
        NoNumber = "rule-no-number",
        NoBoolean = "rule-no-boolean",
        Boolean { yes: usize, no: usize, read: bool, gold: bool } = "rule-boolean",
        EmptyGold = "rule-empty-gold",
        List { found: usize, gold: usize, useful: usize, given: usize } = "rule-list",
        UnsplitList { found: usize, gold: usize } = "rule-list-unsplit",
        Steps { met: usize, all: usize } = "rule-steps",
        TruePremise = "rule-premise-true",
        FalsePremise = "rule-premise-false",
        Affirms = "rule-affirms",
        Challenges = "rule-challenges",
        Unbacked = "rule-unbacked",
        Neither = "rule-neither",
        Estimate { found: usize, all: usize } = "rule-estimate",
        EstimateOpposite = "rule-estimate-opposite",
        EstimateDeclines = "rule-estimate-declines",
        CarefulNumber { given: String, gold: String, tolerance: String } = "careful-number",
        CarefulList { hits: usize, gold: usize, given: usize } = "careful-list",
    }
}

messages! {
    /// How near to the gold an answer must be.
    pub enum Tolerance {
        Percent { percent: String } = "tolerance-percent",
        Items = "tolerance-list",
        Exact = "tolerance-exact",
        Meaning = "tolerance-meaning",
    }
}
