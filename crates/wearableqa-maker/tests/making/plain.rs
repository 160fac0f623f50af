//! Statistics written the long way, which share no code with the maker.

use serde_json::Value;
use time::{Date, Month};

/// A reading, or none, for each of some days in a row.
pub type Days = Vec<Option<f64>>;

pub fn day_number(date: &str) -> i32 {
    let month = Month::try_from(date[5..7].parse::<u8>().unwrap()).unwrap();
    let date = Date::from_calendar_date(
        date[..4].parse().unwrap(),
        month,
        date[8..10].parse().unwrap(),
    );
    date.unwrap().to_julian_day()
}

/// The 28 days that end on this one, rounded as a prompt has them.
pub fn window(history: &Value, key: &str, last: i32) -> Days {
    let mut days = vec![None; 28];
    for row in history.as_array().unwrap() {
        let place = day_number(row["date"].as_str().unwrap()) - (last - 27);
        if let (0..28, Some(value)) = (place, row[key].as_f64()) {
            let decimals = [1.0, 10.0, 1000.0]
                .iter()
                .filter(|limit| value < **limit)
                .count();
            days[place as usize] = format!("{value:.decimals$}").parse().ok();
        }
    }
    days
}

pub fn mean(days: &[Option<f64>]) -> f64 {
    days.iter().flatten().sum::<f64>() / days.iter().flatten().count() as f64
}

pub fn sd(days: &[Option<f64>]) -> f64 {
    let squares: Vec<_> = days
        .iter()
        .flatten()
        .map(|value| (value - mean(days)).powi(2))
        .collect();
    (squares.iter().sum::<f64>() / (squares.len() - 1) as f64).sqrt()
}

pub fn median(days: &[Option<f64>]) -> f64 {
    let mut values: Vec<_> = days.iter().flatten().copied().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

pub fn rho(a: &[Option<f64>], b: &[Option<f64>]) -> f64 {
    let (a, b): (Vec<f64>, Vec<f64>) = a.iter().zip(b).filter_map(|(a, b)| a.zip(*b)).unzip();
    let ranks = |all: &[f64]| -> Days {
        let below = |own: f64| all.iter().filter(|other| **other < own).count() as f64;
        let equal = |own: f64| all.iter().filter(|other| **other == own).count() as f64;
        all.iter()
            .map(|own| Some(below(*own) + (equal(*own) + 1.0) / 2.0))
            .collect()
    };
    let (a, b) = (ranks(&a), ranks(&b));
    let products = a
        .iter()
        .zip(&b)
        .map(|(x, y)| (x.unwrap() - mean(&a)) * (y.unwrap() - mean(&b)));
    products.sum::<f64>() / (a.len() - 1) as f64 / sd(&a) / sd(&b)
}

/// For each day: 1 above the band, -1 below it, 0 inside, and None with no reading.
pub fn sides(days: &[Option<f64>]) -> Vec<Option<i32>> {
    let side = |value: f64| {
        let distance = (value - mean(days)) / sd(days);
        i32::from(distance >= 1.5) - i32::from(distance <= -1.5)
    };
    days.iter().map(|day| day.map(side)).collect()
}

/// The days of each run outside the band.
pub fn runs(days: &[Option<f64>]) -> Vec<Vec<usize>> {
    let (sides, mut runs) = (sides(days), Vec::<Vec<usize>>::new());
    for day in (0..days.len()).filter(|day| sides[*day].is_some_and(|side| side != 0)) {
        match runs.last_mut() {
            Some(run) if sides[day - 1] == sides[day] => run.push(day),
            _ => runs.push(vec![day]),
        }
    }
    runs
}

/// The item with the highest figure.
pub fn best<T>(items: impl IntoIterator<Item = T>, figure: impl Fn(&T) -> f64) -> T {
    items
        .into_iter()
        .max_by(|a, b| figure(a).total_cmp(&figure(b)))
        .unwrap()
}
