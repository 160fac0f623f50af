//! What the steps of a working say, in no language yet.

use vitalscope_message::{Message, messages};

messages! {
    /// What a step of a working says.
    pub enum Said {
        OurMeasure = "wqa-our-measure",
        Unmatched = "wqa-unmatched",
        OnlyContext = "wqa-only-context",
        NotShown { signal: Message } = "wqa-not-shown",
        Mean { signal: Message, n: usize, span: String, value: String } = "wqa-mean",
        Median { signal: Message, n: usize, span: String, value: String } = "wqa-median",
        PerStep { sum: String } = "wqa-per-step",
        Rounded { value: String } = "wqa-rounded",
        Band { low: String, high: String, sd: String } = "wqa-band",
        Earlier { n: usize, value: String } = "wqa-earlier",
        Outside { span: String, above: usize, below: usize } = "wqa-outside",
        Runs { n: usize } = "wqa-runs",
        LargestRun { span: String, day: String, value: String } = "wqa-largest-run",
        Returns { day: String, n: usize } = "wqa-returns",
        DoesNotReturn = "wqa-does-not-return",
        Weeks { means: String } = "wqa-weeks",
        Slope { value: String, n: usize } = "wqa-slope",
        Rho { signals: Message, span: String, rho: String, n: usize } = "wqa-rho",
        NoRho { span: String } = "wqa-no-rho",
        RhoScale = "wqa-rho-scale",
        OptionRho { letter: char, signals: Message, rho: String, n: usize } = "wqa-option-rho",
        OptionRhos { letter: char, signals: Message, rhos: String, mean: String } = "wqa-option-rhos",
        BelowAll = "wqa-below-all",
        AboveAll = "wqa-above-all",
        Between { low: String, high: String } = "wqa-between",
        Derived { name: String, sum: String } = "wqa-derived",
        Flagged { flags: String } = "wqa-flagged",
        NoneFlagged { n: usize } = "wqa-none-flagged",
        WeeklyChanges { changes: String, sd: String } = "wqa-weekly-changes",
        AgainstBaseline { span: String, value: String, sd: String, change: String } = "wqa-against-baseline",
        AgainstCutOffs { markers: String } = "wqa-against-cut-offs",
        FollowsWith { shown: Message, withheld: Message } = "wqa-follows-with",
        FollowsAgainst { shown: Message, withheld: Message } = "wqa-follows-against",
        Effect { size: String } = "wqa-effect",
        Lead { margin: String, least: String } = "wqa-lead",
        Robustness { percent: String } = "wqa-robustness",
        Margin { margin: String, least: String } = "wqa-margin",
        RhoMargin { margin: String, least: String } = "wqa-rho-margin",
        RoundingMargin { margin: String, least: String } = "wqa-rounding-margin",
        Reality { rate: String } = "wqa-reality",
        OnlyOneGate = "wqa-only-one-gate",
        RuledOut { letters: String, fault: Message } = "wqa-ruled-out",
        OfNeighbour { letter: char } = "wqa-of-neighbour",
    }
}

messages! {
    /// What a wrong option of a made question has wrong.
    pub enum Part {
        TooLow = "wqa-too-low",
        TooHigh = "wqa-too-high",
        Weaker = "wqa-weaker",
        FirstHalf = "wqa-first-half",
        SecondHalf = "wqa-second-half",
        Side = "wqa-side",
        LongestRun = "wqa-longest-run",
        RunCount = "wqa-run-count",
        DaysToReturn = "wqa-days-to-return",
        IntoWeek { week: u32 } = "wqa-into-week",
        Sign = "wqa-sign",
        Strength = "wqa-strength",
        Halves = "wqa-halves",
        HighestWeek = "wqa-highest-week",
        LowestWeek = "wqa-lowest-week",
        Change { signal: Message } = "wqa-change",
        Place { signal: Message } = "wqa-place",
        Flags = "wqa-flags",
    }
}
