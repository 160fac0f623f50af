//! That each crate imports only from the layers below it. Cargo forbids only a cycle.

use serde_json::Value;
use std::process::Command;

/// From the bottom. Any other crate is a benchmark, and those share the layer above these.
const LAYERS: [&[&str]; 5] = [
    &["text"],
    &["message"],
    &["model", "source"],
    &["scoring", "predictions", "endpoint", "chart"],
    &["runner"],
];

/// None for the root, and for what is not ours.
fn layer_of(package: &Value) -> Option<usize> {
    let name = package["name"].as_str()?.strip_prefix("vitalscope-")?;
    let layer = LAYERS.iter().position(|layer| layer.contains(&name));
    Some(layer.unwrap_or(LAYERS.len()))
}

#[test]
fn imports_point_down() {
    let arguments = ["metadata", "--no-deps", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output();
    let metadata: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert!(packages.len() > LAYERS.concat().len());
    for package in packages {
        let Some(own) = layer_of(package) else {
            continue;
        };
        for dependency in package["dependencies"].as_array().unwrap() {
            assert!(
                layer_of(dependency).is_none_or(|layer| layer < own),
                "{} imports {}",
                package["name"],
                dependency["name"]
            );
        }
    }
}
