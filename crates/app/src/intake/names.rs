//! What runs are called until their user renames them.

use vitalscope_model::{Predictions, Run};

/// The innermost folder that holds all of a run's files.
pub fn folder(predictions: &Predictions) -> Option<&str> {
    let mut paths = predictions.files.iter().map(|file| {
        let mut parts: Vec<_> = file
            .name
            .split(['/', '\\'])
            .filter(|part| !["", ".", ".."].contains(part))
            .collect();
        parts.pop();
        parts
    });
    let mut shared = paths.next()?;
    for path in paths {
        shared.truncate(shared.iter().zip(path).take_while(|(a, b)| *a == b).count());
    }
    shared.pop()
}

/// What a run can be named by. It is all that naming keeps of a run.
pub struct Clues {
    /// Its model, its folder and its file. The best comes first.
    names: [Option<String>; 3],
    path: Option<String>,
}

impl Clues {
    /// For a run that was read from predictions.
    pub fn of(run: &Run) -> Self {
        let names = [
            run.predictions.model(),
            folder(&run.predictions),
            run.name.rsplit('/').next(),
        ];
        Self {
            names: names.map(|name| name.map(String::from)),
            path: run.predictions.files.first().map(|file| file.name.clone()),
        }
    }

    /// For a run that has its name already, as that of a report does.
    pub fn named(run: &Run) -> Self {
        Self {
            names: [Some(run.name.clone()), None, None],
            path: None,
        }
    }

    /// Its best name, with the next one in which it differs from its namesakes.
    fn among(&self, all: &[Self]) -> String {
        let own = &self.names;
        let best = own.iter().position(Option::is_some).unwrap_or(0);
        let namesakes: Vec<_> = all
            .iter()
            .filter(|other| other.names[best] == own[best])
            .collect();
        let tells_apart = |level: &usize| {
            own[*level].is_some()
                && namesakes
                    .iter()
                    .any(|other| other.names[*level] != own[*level])
        };
        let levels = [best]
            .into_iter()
            .chain((best + 1..own.len()).find(tells_apart));
        let parts: Vec<_> = levels.filter_map(|level| own[level].as_deref()).collect();
        parts.join(" · ")
    }
}

/// Names each run by its model, or else its folder, or else its file. Runs that would share a name
/// also get the next of these in which they differ, then their path, and then a number.
pub fn distinct(runs: &[Clues]) -> Vec<String> {
    let names: Vec<_> = runs.iter().map(|run| run.among(runs)).collect();
    let is_shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
    let mut taken = Vec::<String>::new();
    for (run, name) in runs.iter().zip(&names) {
        let name = match run.path.as_ref().filter(|_| is_shared(name)) {
            Some(path) if !name.ends_with(path) => format!("{name} · {path}"),
            _ => name.clone(),
        };
        taken.push(free_name(&name, |name| taken.iter().any(|own| own == name)));
    }
    taken
}

pub(crate) fn give(runs: &mut [Run]) {
    let clues: Vec<_> = runs.iter().map(Clues::of).collect();
    for (run, name) in runs.iter_mut().zip(distinct(&clues)) {
        run.name = name;
    }
}

/// The name or, if it is taken, the name with the first number that is free.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut free = name.to_owned();
    let mut number = 1;
    while is_taken(&free) {
        number += 1;
        free = format!("{name} ({number})");
    }
    free
}

#[cfg(test)]
mod tests {
    use super::*;
    use vitalscope_model::{Bank, FileNote, Reply, Trace};

    fn names(runs: &[(&str, &[&str])]) -> Vec<String> {
        let run = |(model, files): &(&str, &[&str])| {
            let trace = Some(
                Trace {
                    model: (*model).into(),
                    ..Trace::default()
                }
                .into(),
            );
            let file = |name: &&str| FileNote {
                name: (*name).into(),
                ..FileNote::default()
            };
            let predictions = Predictions {
                files: files.iter().map(file).collect(),
                replies: vec![Reply {
                    trace,
                    ..Reply::default()
                }],
                ..Predictions::default()
            };
            Run::new(Bank::default(), predictions)
        };
        let mut runs: Vec<_> = runs.iter().map(run).collect();
        give(&mut runs);
        runs.into_iter().map(|run| run.name).collect()
    }

    #[test]
    fn a_model_comes_before_a_folder_and_a_folder_before_a_file() {
        let runs: [(_, &[_]); 3] = [
            ("m", &["x/p"]),
            ("", &["/all/y/1", "/all/y/parts/2"]),
            ("", &["p"]),
        ];
        assert_eq!(names(&runs), ["m", "y", "p"]);
    }

    #[test]
    fn ablations_of_one_model_are_told_apart_by_what_differs() {
        assert_eq!(
            names(&[("m", &["x/p"]), ("m", &["y/p"])]),
            ["m · x", "m · y"]
        );
        assert_eq!(
            names(&[("m", &["x/a"]), ("m", &["x/b"])]),
            ["m · a", "m · b"]
        );
    }

    #[test]
    fn no_two_runs_share_a_name() {
        assert_eq!(
            names(&[("", &["a/x/out"]), ("", &["b/x/out"])]),
            ["x · a/x/out", "x · b/x/out"]
        );
        assert_eq!(
            names(&[("m", &["a/out"]), ("m", &["b/out"]), ("m", &["a/more"])]),
            ["m · a · a/out", "m · b", "m · a · a/more"]
        );
        assert_eq!(names(&[("", &["out"]), ("", &["out"])]), ["out", "out (2)"]);
    }
}
