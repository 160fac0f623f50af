//! The small language in which each kind of question says how its answer is computed.
//!
//! A recipe is a tree of operations, built by chaining: `x().during().mean()`. It is only data, so
//! a slip can be tried by rewriting it.

/// Days that are found from the question, or from an event or another item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    /// The nth span or day that the question gives.
    Span(usize),
    Day(usize),
    /// The days on either side of the question's midpoint.
    BeforeMidpoint,
    FromMidpoint,
    /// From the record's first reading to its last.
    Observed,
    During,
    Before(i32),
    After(i32),
    EverBefore,
    EverAfter,
    /// From one number of days after the start to another.
    FromStart(i32, i32),
    BeforeAndDuring(i32),
}

/// What an item must pass to be kept. The tests against a limit take it as a further input.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Above,
    AtLeast,
    Below,
    AtMost,
    /// More than this many standard deviations from the mean, which are the further inputs.
    Beyond(f64),
    Within(f64),
    Weekday,
    Weekend,
    Abnormal,
    Normal,
    NotBorderline,
    /// A step from a normal result to an abnormal one, and the reverse.
    TurnsAbnormal,
    TurnsNormal,
    /// A step between values of opposite signs.
    ChangesSign,
    /// Higher, or lower, than both its neighbours.
    Peak,
    Trough,
    OfType(&'static str),
    Named(String),
    /// An event that is not the question's, or that does not share its name.
    OtherEvent,
    OtherName,
    StartsInYear,
    /// An event that affects the question's nth indicator.
    Affects(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stat {
    Count,
    Sum,
    Mean,
    Median,
    Range,
    Sd,
    SampleSd,
    /// These keep the item that they find. A tie goes to the first.
    Min,
    Max,
    Largest,
    First,
    Last,
    /// The greatest length of some runs, or 0 if there is none.
    Longest,
    /// Of the line through the first and the last item, for each day.
    Slope,
    /// By least squares, for each item.
    FittedSlope,
    /// Of counts, in bits.
    Entropy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouping {
    Day,
    Week,
    Month,
    Quarter,
    /// The same quarter of every year together.
    Season,
    ThirtyDays,
    Name,
    /// Equal numbers of items, with the last part taking the rest.
    Parts(usize),
    /// Ten equal ranges of value.
    Bins,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calc {
    Plus,
    Minus,
    Times,
    Ratio,
    /// The first as a percentage of the second.
    Percent,
    /// The change from the first to the second, in percent.
    Change,
    /// The days from the end of the first to the start of the second.
    DaysBetween,
    /// The days that the two have in common.
    Overlap,
    /// These take one input.
    Size,
    NotBelowZero,
    HeldWithin(f64, f64),
}

/// What a step between two neighbours measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    /// These two need items that directly follow each other, such as readings on adjacent days.
    Difference,
    Percent,
    /// These two reach across any gap.
    DifferenceAcrossGaps,
    Days,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Name,
    Start,
    End,
    HighestFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Take {
    First(usize),
    Last(usize),
    Nth(usize),
    FirstTwoThirds,
    LastThird,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sets {
    /// The first input's items on days that the second has too.
    SameDays,
    /// One input after the other.
    Joined,
    /// These go by name.
    Both,
    FirstOnly,
    EitherOnly,
}

/// What makes two items a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// The second starts within this many days of the first's end.
    Follows(i32),
    ShareAName,
    HaveTheSameDays,
    /// Measures the share of two indicators' common days that are among the members of both.
    Coincide,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Profile {
    FamilyHistory,
    Allergies,
    Conditions,
    Demographic(String),
}

/// What an answer gives of each item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Value,
    Name,
    Day,
    LastDay,
    /// The day on which a step begins.
    EarlierDay,
    /// The names of a pair's two members.
    Names,
    /// The key of the item's indicator.
    Indicator,
    EventId,
    EventType,
    WasInterrupted,
    InterruptedOn,
    Status,
    ReferenceRange,
    /// A result as published, which may be a phrase.
    Published,
    /// One word for the first item of a list, and another for the second.
    Place(&'static str, &'static str),
    /// One word for a value above 0, and another for the rest.
    Sign(&'static str, &'static str),
    /// A quarter as `2025Q3`.
    CompactName,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// The device readings, or the exam results, of the question's nth indicator.
    Series(usize),
    Labs(usize),
    /// The nth device series whose name holds a word.
    SeriesLike(&'static str, usize),
    AllSeries,
    Exams,
    Events,
    /// The question's events, and the nth of them. Each has its length in days as its value.
    NamedEvents,
    Event(usize),
    /// The item that an `Each` has reached or, outside one, the question's first event.
    Subject,
    /// The number of active events on each day.
    Load,
    Profile(Profile),
    Number(f64),
    Limit(usize),
    /// The number of days in a period.
    Length(Period),
    Affected,
    /// Its two ends are moved by these numbers of days, which only a slip does.
    Window(Period, (i32, i32)),
    Where(Test),
    Group(Grouping),
    /// Runs its second input once for each item of its first.
    Each,
    Members,
    Stat(Stat),
    Steps(Stride),
    Runs,
    Smooth,
    /// The distance of its first input from the line through the ends of its second.
    Residuals,
    /// Each result's distance outside its range, or that as a share of the range's width.
    Deviations {
        relative: bool,
    },
    /// The size of Pearson's r at each lag up to this many days.
    Correlate(i32),
    Sort(Order),
    Take(Take),
    Distinct,
    Sets(Sets),
    Pairs(Link),
    Calc(Calc),
    Round(usize),
    /// These shape the answer, and stand at the top of a recipe.
    Tell(&'static [Field]),
    And,
    /// Where the published rule is unknown, the likelier comes first.
    Or,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub(crate) op: Op,
    pub(crate) inputs: Vec<Recipe>,
}

impl From<Op> for Recipe {
    fn from(op: Op) -> Self {
        Self {
            op,
            inputs: Vec::new(),
        }
    }
}

impl Recipe {
    pub fn then(self, op: Op) -> Self {
        Self {
            op,
            inputs: vec![self],
        }
    }

    pub fn with(self, op: Op, other: Self) -> Self {
        Self {
            op,
            inputs: vec![self, other],
        }
    }

    /// Whether any of its operations passes the test.
    pub fn uses(&self, is_wanted: &impl Fn(&Op) -> bool) -> bool {
        is_wanted(&self.op) || self.inputs.iter().any(|input| input.uses(is_wanted))
    }

    /// Whether its value depends on the item that an enclosing `Each` has reached.
    pub fn varies(&self) -> bool {
        match self.op {
            Op::Subject => true,
            Op::Each => self.inputs[0].varies(),
            _ => self.inputs.iter().any(Self::varies),
        }
    }

    pub fn alternatives(&self) -> Vec<&Self> {
        match self.op {
            Op::Or => self.inputs.iter().flat_map(Self::alternatives).collect(),
            _ => vec![self],
        }
    }

    /// A period that the question gives.
    pub fn cut(self, period: Period) -> Self {
        self.then(Op::Window(period, (0, 0)))
    }

    /// A period that is found from another item.
    pub fn around(self, anchor: Self, period: Period) -> Self {
        self.with(Op::Window(period, (0, 0)), anchor)
    }

    pub fn window(self, period: Period) -> Self {
        self.around(Op::Subject.into(), period)
    }

    pub fn during(self) -> Self {
        self.window(Period::During)
    }

    pub fn before(self, days: i32) -> Self {
        self.window(Period::Before(days))
    }

    pub fn after(self, days: i32) -> Self {
        self.window(Period::After(days))
    }

    pub fn keep(self, test: Test) -> Self {
        self.then(Op::Where(test))
    }

    pub fn compare(self, test: Test, limit: impl Into<Self>) -> Self {
        self.with(Op::Where(test), limit.into())
    }

    /// Keeps the items that pass a test against the mean and the spread of a whole series.
    pub fn against(self, test: Test, whole: Self) -> Self {
        Self {
            op: Op::Where(test),
            inputs: vec![self, whole.clone().mean(), whole.stat(Stat::Sd)],
        }
    }

    pub fn group(self, grouping: Grouping) -> Self {
        self.then(Op::Group(grouping))
    }

    pub fn each(self, recipe: Self) -> Self {
        self.with(Op::Each, recipe)
    }

    pub fn members(self) -> Self {
        self.then(Op::Members)
    }

    pub(crate) fn stat(self, stat: Stat) -> Self {
        self.then(Op::Stat(stat))
    }

    pub fn mean(self) -> Self {
        self.stat(Stat::Mean)
    }

    pub fn count(self) -> Self {
        self.stat(Stat::Count)
    }

    pub fn top(self) -> Self {
        self.stat(Stat::Max)
    }

    pub(crate) fn longest_run(self) -> Self {
        self.then(Op::Runs).stat(Stat::Longest)
    }

    pub fn steps(self, stride: Stride) -> Self {
        self.then(Op::Steps(stride))
    }

    pub fn sort(self, order: Order) -> Self {
        self.then(Op::Sort(order))
    }

    pub fn take(self, take: Take) -> Self {
        self.then(Op::Take(take))
    }

    pub fn sets(self, sets: Sets, other: Self) -> Self {
        self.with(Op::Sets(sets), other)
    }

    pub(crate) fn calc(self, calc: Calc, other: impl Into<Self>) -> Self {
        self.with(Op::Calc(calc), other.into())
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.calc(Calc::Minus, other)
    }

    pub(crate) fn change_to(self, other: Self) -> Self {
        self.calc(Calc::Change, other)
    }

    pub fn size(self) -> Self {
        self.then(Op::Calc(Calc::Size))
    }

    pub fn round(self, decimals: usize) -> Self {
        self.then(Op::Round(decimals))
    }

    pub fn tell(self, fields: &'static [Field]) -> Self {
        self.then(Op::Tell(fields))
    }

    pub fn and(self, more: Self) -> Self {
        self.with(Op::And, more)
    }

    pub fn or(self, other: Self) -> Self {
        self.with(Op::Or, other)
    }
}

impl From<f64> for Recipe {
    fn from(value: f64) -> Self {
        Op::Number(value).into()
    }
}
