//! That the code keeps to its layers, which Cargo alone does not see to.

use serde_json::Value;
use std::process::Command;
use vitalscope_words::{Language, Words};
use walkdir::WalkDir;

const BENCHMARKS: &[&str] = &["esl", "wearableqa"];
const MAKERS: &[&str] = &["esl-maker", "wearableqa-maker"];
/// From the bottom. The root package is above them all, and `python`, which has its command, above that.
const LAYERS: [&[&str]; 10] = [
    &["text", "dice"],
    &["message"],
    &["model", "source"],
    &["scoring", "predictions", "endpoint", "chart"],
    &["runner"],
    BENCHMARKS,
    MAKERS,
    &["app"],
    &["words"],
    &["machine"],
];

/// None for what is not ours.
fn layer_of(package: &Value) -> Option<usize> {
    let rest = package["name"].as_str()?.strip_prefix("vitalscope")?;
    let name = match rest {
        "" => return Some(LAYERS.len()),
        "-python" => return Some(LAYERS.len() + 1),
        _ => &rest[1..],
    };
    Some(
        LAYERS
            .iter()
            .position(|layer| layer.contains(&name))
            .expect(name),
    )
}

/// The path and the text of each file with this ending.
fn sources(folder: &str, ending: &str) -> Vec<(String, String)> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().path().display().to_string());
    let paths = paths.filter(|path| path.ends_with(ending));
    paths
        .map(|path| {
            (
                path.replace('\\', "/"),
                std::fs::read_to_string(path).unwrap(),
            )
        })
        .collect()
}

#[test]
fn imports_point_down_and_only_the_app_has_the_benchmarks() {
    let arguments = ["metadata", "--no-deps", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output();
    let metadata: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), LAYERS.concat().len() + 2);
    for package in packages {
        let own = layer_of(package).unwrap();
        for dependency in package["dependencies"].as_array().unwrap() {
            let import = format!("{} imports {}", package["name"], dependency["name"]);
            assert!(
                dependency["name"] != "leptos" || own == LAYERS.len(),
                "{import}"
            );
            let Some(layer) = layer_of(dependency).filter(|_| dependency["kind"] != "dev") else {
                continue;
            };
            assert!(layer < own, "{import}");
            let is_a_benchmarks = LAYERS
                .get(layer)
                .is_some_and(|names| [BENCHMARKS, MAKERS].contains(names));
            let is_its_maker =
                package["name"] == format!("{}-maker", dependency["name"].as_str().unwrap());
            assert!(
                !is_a_benchmarks || is_its_maker || LAYERS[own] == ["app"],
                "{import}"
            );
        }
    }
}

#[test]
fn only_a_benchmarks_own_screens_and_commands_use_its_crate() {
    for (path, source) in sources("src", ".rs") {
        for name in BENCHMARKS {
            let is_its_own = path.contains(&format!("/{name}"));
            assert!(
                is_its_own || !source.contains(&format!("app::{name}")),
                "{path}"
            );
        }
    }
}

#[test]
fn every_sentence_is_used() {
    let code = [
        "src",
        "crates/words/src",
        "crates/machine/src",
        "crates/python/src",
    ]
    .into_iter()
    .flat_map(|folder| sources(folder, ".rs"));
    let code: String = code.map(|(_, source)| source).collect();
    let mut unused = Vec::new();
    for (path, entries) in sources("crates/words/locales/en", ".ftl") {
        // These are looked up by keys and by variants.
        if path.contains("/logic/") || path.ends_with("terms.ftl") {
            continue;
        }
        let lines = entries
            .lines()
            .filter(|line| line.starts_with(char::is_alphabetic));
        let methods = lines.filter_map(|line| Some(line.split_once(" =")?.0.replace('-', "_")));
        unused.extend(methods.filter(|method| !code.contains(&format!(".{method}("))));
    }
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_page_that_shows_before_the_program_has_the_home_pages_words() {
    let page = std::fs::read_to_string("index.html").unwrap();
    for words in [Words::ENGLISH, Words(Language::Chinese)] {
        for sentence in [words.home_title(), words.home_lead(), words.home_private()] {
            assert!(page.contains(sentence), "index.html lacks {sentence}");
        }
    }
}
