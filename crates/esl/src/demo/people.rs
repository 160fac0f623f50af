//! Who the demo's people are, what their devices measure, and what can happen to them.

/// Something that a device measures.
pub struct Indicator {
    /// As a timeline names it.
    pub key: &'static str,
    /// The unit of its values.
    pub unit: &'static str,
    /// Its usual value.
    pub level: f64,
    /// As a share of the level.
    pub noise: f64,
    /// How the level moves with poorer health, as a share.
    pub strain: f64,
    /// The change on Saturdays and Sundays, as a share.
    pub weekend: f64,
    /// The least and the most that it can be.
    pub bounds: (f64, f64),
}

const fn indicator(
    key: &'static str,
    unit: &'static str,
    [level, noise, strain, weekend, low, high]: [f64; 6],
) -> Indicator {
    Indicator {
        key,
        unit,
        level,
        noise,
        strain,
        weekend,
        bounds: (low, high),
    }
}

/// The place of the daily steps in [`INDICATORS`].
pub const STEPS: usize = 0;
/// The place of the resting heart rate.
pub const RHR: usize = 1;
/// The place of the heart rate's variability.
pub const HRV: usize = 2;
pub(crate) const SLEEP: usize = 3;
const EFFICIENCY: usize = 4;
const DEEP: usize = 5;
/// The place of the body weight.
pub const WEIGHT: usize = 6;
pub(crate) const GLUCOSE: usize = 7;
const OXYGEN: usize = 8;
const SITTING: usize = 9;
pub(crate) const PRESSURE: usize = 10;
const STRESS: usize = 11;

/// All that the demo's devices measure.
pub const INDICATORS: [Indicator; 12] = [
    indicator(
        "DailyStepCount",
        "steps",
        [8800.0, 0.13, -0.4, 0.08, 200.0, 30000.0],
    ),
    indicator(
        "RestingHeartRate-RHR",
        "bpm",
        [58.0, 0.022, 0.25, 0.0, 40.0, 110.0],
    ),
    indicator(
        "HeartRateVariability-HRV",
        "ms",
        [56.0, 0.07, -0.45, 0.02, 8.0, 140.0],
    ),
    indicator(
        "TotalSleepTime-TST",
        "minutes",
        [440.0, 0.05, -0.1, 0.06, 150.0, 660.0],
    ),
    indicator(
        "SleepEfficiency-SE",
        "%",
        [90.0, 0.02, -0.08, 0.0, 50.0, 99.0],
    ),
    indicator(
        "DeepSleepDuration",
        "minutes",
        [88.0, 0.1, -0.25, 0.04, 5.0, 180.0],
    ),
    indicator("BodyWeight", "kg", [64.0, 0.004, 0.42, 0.002, 40.0, 160.0]),
    indicator(
        "FastingBloodGlucose-FBG",
        "mmol/L",
        [4.9, 0.03, 0.35, 0.01, 3.5, 14.0],
    ),
    indicator("MeanSpO2", "%", [97.4, 0.004, -0.015, 0.0, 85.0, 100.0]),
    indicator(
        "SedentaryTime",
        "minutes",
        [480.0, 0.07, 0.25, -0.14, 120.0, 1000.0],
    ),
    indicator(
        "24-HourAverageSystolicBP",
        "mmHg",
        [113.0, 0.02, 0.2, -0.01, 85.0, 190.0],
    ),
    indicator("DailyStressScore", "", [30.0, 0.13, 0.4, -0.18, 1.0, 100.0]),
];

/// A kind of event, and what it does to the indicators.
pub struct Happening {
    /// As a timeline names it.
    pub name: &'static str,
    /// Its type.
    pub kind: &'static str,
    /// The shortest and the longest that it lasts.
    pub days: (i32, i32),
    pub(crate) onset: f64,
    pub(crate) fade: f64,
    /// Indicators, and their change as a share of the level.
    pub(crate) effects: &'static [(usize, f64)],
}

const fn happening(
    name: &'static str,
    kind: usize,
    [shortest, longest, onset, fade]: [i32; 4],
    effects: &'static [(usize, f64)],
) -> Happening {
    let kind = [
        "health_event",
        "exercise_change",
        "diet_change",
        "long_term_habit",
    ][kind];
    Happening {
        name,
        kind,
        days: (shortest, longest),
        onset: onset as f64,
        fade: fade as f64,
        effects,
    }
}

#[rustfmt::skip]
pub(crate) const HAPPENINGS: [Happening; 18] = [
    happening("Influenza with fever", 0, [7, 12, 2, 8], &[(RHR, 0.24), (HRV, -0.38), (STEPS, -0.7), (OXYGEN, -0.02), (SLEEP, 0.14)]),
    happening("Head cold", 0, [5, 9, 2, 4], &[(RHR, 0.09), (HRV, -0.16), (STEPS, -0.28), (EFFICIENCY, -0.05)]),
    happening("Sprained ankle", 0, [16, 28, 0, 14], &[(STEPS, -0.6), (SITTING, 0.3), (WEIGHT, 0.008)]),
    happening("Deadline at work", 0, [12, 24, 6, 6], &[(STRESS, 0.7), (SLEEP, -0.16), (HRV, -0.2), (PRESSURE, 0.06), (RHR, 0.06)]),
    happening("Jet lag after a long flight", 0, [4, 7, 0, 4], &[(SLEEP, -0.25), (DEEP, -0.35), (EFFICIENCY, -0.1)]),
    happening("Hay fever", 0, [20, 40, 5, 7], &[(EFFICIENCY, -0.06), (OXYGEN, -0.006), (DEEP, -0.12)]),
    happening("Stomach bug", 0, [3, 5, 0, 6], &[(WEIGHT, -0.022), (STEPS, -0.55), (RHR, 0.12)]),
    happening("Moving house", 0, [8, 14, 2, 5], &[(STEPS, 0.4), (STRESS, 0.45), (SLEEP, -0.1)]),
    happening("Training for a 10 km run", 1, [60, 95, 24, 30], &[(STEPS, 0.42), (RHR, -0.1), (HRV, 0.24), (WEIGHT, -0.025)]),
    happening("Cycling to work", 1, [50, 110, 18, 21], &[(RHR, -0.06), (SITTING, -0.12), (PRESSURE, -0.035)]),
    happening("Walking holiday", 1, [7, 12, 0, 3], &[(STEPS, 0.95), (STRESS, -0.45), (DEEP, 0.2), (SITTING, -0.4)]),
    happening("Evening yoga class", 1, [40, 80, 14, 14], &[(STRESS, -0.22), (HRV, 0.12), (EFFICIENCY, 0.025)]),
    happening("Cutting out sugary drinks", 2, [60, 120, 28, 40], &[(GLUCOSE, -0.1), (WEIGHT, -0.035)]),
    happening("Weeks of takeaway dinners", 2, [18, 35, 9, 20], &[(GLUCOSE, 0.11), (WEIGHT, 0.025), (PRESSURE, 0.04)]),
    happening("Low-salt cooking", 2, [50, 100, 16, 14], &[(PRESSURE, -0.07)]),
    happening("No coffee after noon", 2, [35, 80, 7, 7], &[(DEEP, 0.2), (SLEEP, 0.05), (EFFICIENCY, 0.03)]),
    happening("A fixed bedtime", 3, [150, 300, 21, 30], &[(SLEEP, 0.08), (EFFICIENCY, 0.03), (STRESS, -0.1)]),
    happening("Working at a standing desk", 3, [180, 340, 10, 10], &[(SITTING, -0.24), (STEPS, 0.07)]),
];

/// A made-up person.
pub struct Person {
    /// As questions name them.
    pub id: &'static str,
    /// In years.
    pub age: u32,
    /// As the profile gives it.
    pub gender: &'static str,
    /// Their work.
    pub occupation: &'static str,
    /// Their height.
    pub height_cm: f64,
    /// From 0, very fit, to 1.
    pub(crate) strain: f64,
    /// Their chronic conditions.
    pub conditions: &'static [&'static str],
    /// What they are allergic to.
    pub allergies: &'static [&'static str],
}

/// The last is in a second batch, whose answers are withheld.
#[rustfmt::skip]
pub const PEOPLE: [Person; 5] = [
    Person { id: "user9001_AT_demo", age: 38, gender: "Female", occupation: "Teacher", height_cm: 168.0, strain: 0.25, conditions: &["Asthma"], allergies: &["Penicillin", "Grass pollen"] },
    Person { id: "user9002_AT_demo", age: 61, gender: "Male", occupation: "Bus driver", height_cm: 176.0, strain: 0.9, conditions: &["Hypertension", "Prediabetes"], allergies: &["Shellfish"] },
    Person { id: "user9003_AT_demo", age: 27, gender: "Female", occupation: "Gardener", height_cm: 171.0, strain: 0.0, conditions: &["Migraine"], allergies: &["Latex", "Peanuts"] },
    Person { id: "user9004_AT_demo", age: 49, gender: "Male", occupation: "Accountant", height_cm: 181.0, strain: 0.6, conditions: &["High cholesterol"], allergies: &["Lactose"] },
    Person { id: "user9005_AT_demo", age: 55, gender: "Female", occupation: "Pharmacist", height_cm: 162.0, strain: 0.4, conditions: &["Hypothyroidism"], allergies: &["Nickel"] },
];
