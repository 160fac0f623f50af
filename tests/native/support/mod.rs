//! Runs the command line with no Hub, key or cache but those that a test gives it.

pub mod hub;
pub mod made;
pub mod server;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

pub const BANK: &str = "mirobody/ESL-Bench/data/209901/demo-20990130-with-answers.jsonl";
pub const RECORDS: &str = "mirobody/ESL-Bench/data/209901";
pub const RAW: &str = "github/WearableQA_raw.json";

/// The exit status, standard output and standard error.
pub type Outcome = (i32, String, String);

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vitalscope"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env("HF_HUB_OFFLINE", "1")
        .env("HF_HOME", folder.join(".hf"))
        .env("VITALSCOPE_CACHE", folder.join(".cache"));
    for name in [
        "HF_ENDPOINT",
        "HF_TOKEN",
        "HF_TOKEN_PATH",
        "HUGGING_FACE_HUB_TOKEN",
        "VITALSCOPE_API_KEY",
        "VITALSCOPE_RAW_URL",
    ] {
        command.env_remove(name);
    }
    command
}

pub fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn run(folder: &Path, arguments: &str) -> Outcome {
    finish(&mut command(folder, arguments))
}

/// Writes made-up datasets like the published ones.
pub fn write_datasets(folder: &Path) {
    let mut tar = Command::new("tar");
    tar.arg("-C")
        .arg(folder)
        .args(["-xzf", "tests/fixtures/published.tar.gz"]);
    assert!(tar.status().unwrap().success());
}

/// Those files, which no test may change.
pub fn demo() -> &'static Path {
    static DEMO: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
        std::fs::create_dir_all(&folder).unwrap();
        write_datasets(&folder);
        folder
    });
    &DEMO
}

/// A new folder, with a copy of the demo's ESL-Bench bank as `bank.jsonl`.
pub fn workplace() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(demo().join(BANK), folder.path().join("bank.jsonl")).unwrap();
    folder
}

pub fn json_lines(path: impl AsRef<Path>) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

pub fn write_lines(path: impl AsRef<Path>, rows: impl IntoIterator<Item = serde_json::Value>) {
    let path = path.as_ref();
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let lines = rows.into_iter().map(|row| format!("{row}\n"));
    std::fs::write(path, String::from_iter(lines)).unwrap();
}

/// The report that `score --json` prints.
pub fn report(folder: &Path, arguments: &str) -> serde_json::Value {
    let (status, output, errors) = run(folder, &format!("score --json {arguments}"));
    assert_eq!(status, 0, "{errors}");
    output.parse().unwrap()
}
