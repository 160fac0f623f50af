//! Writes a bank that is made of a cohort.

use super::output::write_file;
use crate::AppError;
use crate::making::cohort::make;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use vitalscope_message::{Result, Size};
use vitalscope_predictions::ReadError;
use vitalscope_source::made::Recipe;
use vitalscope_source::{Datasets, Progress};
use vitalscope_wearableqa::loader::Loader;
use vitalscope_wearableqa_maker::Made;

/// Some ten times the published cohort.
const MAX_BYTES: u64 = 500_000_000;

fn read(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (path.display().to_string(), Vec::new());
    let is_too_large = path.metadata().is_ok_and(|known| known.len() > MAX_BYTES) || {
        let read =
            File::open(path).and_then(|open| open.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| ReadError::cannot_read(&file, error))? as u64 > MAX_BYTES
    };
    if is_too_large {
        return Err(AppError::CohortTooLarge {
            file,
            size: Size(MAX_BYTES),
        }
        .into());
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.as_bytes().into())
}

/// Makes the bank of the cohort in `from`, or else of the published one, and writes it to `out`.
pub async fn write(
    datasets: &Datasets<'_>,
    out: &Path,
    recipe: Recipe,
    from: Option<&Path>,
) -> Result<Made> {
    if out.symlink_metadata().is_ok() {
        return Err(AppError::FileExists {
            file: out.display().to_string(),
        }
        .into());
    }
    let (name, bytes) = match from {
        Some(path) => (path.display().to_string(), read(path)?),
        None => (recipe.name(), Loader::new(datasets).cohort_file().await?),
    };
    let made = make(recipe, &name, &bytes, &|share| {
        datasets.host.progress(Progress::making(share))
    })?;
    write_file(out, &made.file)?;
    Ok(made)
}
