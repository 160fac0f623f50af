//! How one indicator is computed from others: a sum of products, as in `ldl + hdl + tg/2.2`.

use super::Indicator;
use crate::person::Person;

#[derive(Clone, Copy)]
enum Factor {
    Number(f64),
    Height,
    Age,
    /// By its place in the catalogue.
    Indicator(usize),
    /// The filtration rate that this indicator, a creatinine, implies.
    CkdEpi(usize),
}

struct Term {
    sign: f64,
    above: Vec<Factor>,
    below: Vec<Factor>,
}

/// With no terms it is 0.
#[derive(Default)]
pub struct Formula(Vec<Term>);

/// The CKD-EPI equation of 2021, for a creatinine in µmol/L.
fn ckd_epi(creatinine: f64, person: &Person) -> f64 {
    let (kappa, alpha, scale) = if person.is_male {
        (0.9, -0.302, 142.0)
    } else {
        (0.7, -0.241, 142.0 * 1.012)
    };
    let ratio = creatinine / 88.4 / kappa;
    let power = if ratio < 1.0 { alpha } else { -1.2 };
    scale * libm::pow(ratio, power) * libm::pow(0.9938, person.age.into())
}

impl Factor {
    fn parse(text: &str, earlier: &[Indicator]) -> Result<Self, String> {
        let place = |id: &str| {
            let place = earlier.iter().position(|indicator| indicator.id == id);
            place.ok_or(format!("no earlier indicator is {id}"))
        };
        Ok(match (text, text.strip_prefix("ckd_epi("), text.parse()) {
            (.., Ok(number)) => Self::Number(number),
            ("height", ..) => Self::Height,
            ("age", ..) => Self::Age,
            (_, Some(rest), _) => Self::CkdEpi(place(rest.trim_end_matches(')'))?),
            _ => Self::Indicator(place(text)?),
        })
    }
}

impl Formula {
    pub fn parse(text: &str, earlier: &[Indicator]) -> Result<Self, String> {
        let mut terms = Vec::new();
        let mut sign = 1.0;
        for word in text.split_whitespace() {
            match word {
                "+" => sign = 1.0,
                "-" => sign = -1.0,
                term => {
                    let factor = |text| Factor::parse(text, earlier);
                    let mut parts = term.split('/');
                    let above = parts.next().unwrap_or(term).split('*');
                    terms.push(Term {
                        sign,
                        above: above.map(factor).collect::<Result<_, _>>()?,
                        below: parts.map(factor).collect::<Result<_, _>>()?,
                    });
                }
            }
        }
        Ok(Self(terms))
    }

    /// The places of the indicators that it reads.
    pub fn inputs(&self) -> Vec<usize> {
        let factors = self
            .0
            .iter()
            .flat_map(|term| term.above.iter().chain(&term.below));
        let place = |factor: &Factor| match factor {
            Factor::Indicator(place) | Factor::CkdEpi(place) => Some(*place),
            _ => None,
        };
        factors.filter_map(place).collect()
    }

    /// `reading` gives that day's value of an earlier indicator.
    pub fn value(&self, person: &Person, reading: impl Fn(usize) -> f64) -> f64 {
        let value = |factor: &Factor| match *factor {
            Factor::Number(number) => number,
            Factor::Height => person.height.into(),
            Factor::Age => person.age.into(),
            Factor::Indicator(place) => reading(place),
            Factor::CkdEpi(place) => ckd_epi(reading(place), person),
        };
        let product = |factors: &[Factor]| factors.iter().map(value).product::<f64>();
        let terms = self.0.iter();
        terms
            .map(|term| term.sign * product(&term.above) / product(&term.below))
            .sum()
    }
}
