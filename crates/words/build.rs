//! Turns the Fluent files in `locales/` into a method of `Words` for each message, so that the compiler
//! checks every use.
//!
//! A message's variables are listed in a comment above its English text, in the order of the
//! function's arguments. The build stops if any language lacks a message, has one too many, or uses
//! other variables.

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

/// English comes first, since the others are checked against it.
const LANGUAGES: [&str; 2] = ["en", "zh"];
/// This file's messages are looked up by a dataset's keys, so they get no functions.
const TERMS: &str = "terms.ftl";
/// The messages in this folder belong to the variants of enums, so they get no functions either.
const LOGIC: &str = "logic";
const TERMINAL: &str = "terminal.ftl";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn messages<'a>(path: &Path, source: &'a str) -> Result<Vec<Message<&'a str>>> {
    let resource = fluent_syntax::parser::parse(source).map_err(|(_, errors)| {
        let line = source[..errors[0].pos.start].lines().count();
        format!("{}, line {line}: {}", path.display(), errors[0])
    })?;
    let mut messages = Vec::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry {
            messages.push(message);
        }
    }
    Ok(messages)
}

fn add_variables<'a>(pattern: &Pattern<&'a str>, variables: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else {
            continue;
        };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                for variant in variants {
                    add_variables(&variant.value, variables);
                }
                selector
            }
        };
        if let InlineExpression::VariableReference { id } = inline {
            variables.insert(id.name);
        }
    }
}

fn used_variables<'a>(message: &Message<&'a str>) -> BTreeSet<&'a str> {
    let mut variables = BTreeSet::new();
    if let Some(pattern) = &message.value {
        add_variables(pattern, &mut variables);
    }
    variables
}

fn declared_variables<'a>(message: &Message<&'a str>) -> Vec<&'a str> {
    let mut comment = message.comment.iter().flat_map(|comment| &comment.content);
    let Some(list) = comment.find_map(|line| line.strip_prefix("Variables:")) else {
        return Vec::new();
    };
    list.split(',')
        .map(|variable| variable.trim().trim_start_matches('$'))
        .collect()
}

fn is_plain_text(message: &Message<&str>) -> bool {
    message
        .value
        .as_ref()
        .is_some_and(|pattern| matches!(pattern.elements[..], [PatternElement::TextElement { .. }]))
}

fn check(path: &Path, translation: &[Message<&str>], english: &[Message<&str>]) -> Result<()> {
    let path = path.display();
    let mut translated: BTreeMap<_, _> = translation
        .iter()
        .map(|message| (message.id.name, message))
        .collect();
    for original in english {
        let id = original.id.name;
        let message = translated
            .remove(id)
            .ok_or(format!("{path} lacks the message {id}"))?;
        let declared = BTreeSet::from_iter(declared_variables(original));
        if used_variables(message) != declared {
            return Err(
                format!("{path}: {id} must use exactly these variables: {declared:?}").into(),
            );
        }
        if declared.is_empty() && !is_plain_text(message) {
            return Err(format!(
                "{path}: {id} has no variables, so it must be one line without braces"
            )
            .into());
        }
    }
    match translated.keys().next() {
        Some(id) => Err(format!("{path} has the message {id}, which English does not").into()),
        None => Ok(()),
    }
}

fn function(message: &Message<&str>) -> String {
    let id = message.id.name;
    let name = id.replace('-', "_");
    let variables = declared_variables(message);
    if variables.is_empty() {
        return format!("pub fn {name}(self) -> &'static str {{ self.plain({id:?}) }}\n");
    }
    let parameters: String = variables
        .iter()
        .map(|name| format!("{name}: impl std::fmt::Display, "))
        .collect();
    let pairs: String = variables
        .iter()
        .map(|name| format!("({name:?}, {name}.to_string()), "))
        .collect();
    format!("pub fn {name}(self, {parameters}) -> String {{ self.filled({id:?}, &[{pairs}]) }}\n")
}

/// The Fluent files of a language, by their paths inside its folder.
fn file_names() -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in ["", LOGIC].map(Path::new) {
        for entry in fs::read_dir(Path::new("locales/en").join(folder))? {
            let file = folder.join(entry?.file_name());
            if file.extension().is_some_and(|extension| extension == "ftl") {
                files.push(file);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let is_for_site = std::env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
    let mut logic_entries = Vec::new();
    let mut functions = String::new();
    let mut catalogues = LANGUAGES.map(|_| String::new());
    for file in &file_names()? {
        let path_in = |language| Path::new("locales").join(language).join(file);
        let english_source = fs::read_to_string(path_in("en"))?;
        let english = messages(&path_in("en"), &english_source)?;
        for (language, catalogue) in LANGUAGES.into_iter().zip(&mut catalogues) {
            let path = path_in(language);
            let source = fs::read_to_string(&path)
                .map_err(|error| format!("{}: {error}", path.display()))?;
            check(&path, &messages(&path, &source)?, &english)?;
            // The site waits for every byte, and needs neither comments nor the terminal's words.
            if !(is_for_site && file.ends_with(TERMINAL)) {
                for line in source.lines().filter(|line| !line.starts_with('#')) {
                    catalogue.extend([line, "\n"]);
                }
            }
        }
        if file.starts_with(LOGIC) {
            logic_entries.extend(english.iter().map(|message| message.id.name.to_owned()));
            continue;
        }
        for message in english.iter().filter(|_| file != Path::new(TERMS)) {
            if file == Path::new(TERMINAL) {
                functions += "#[cfg(not(target_arch = \"wasm32\"))]\n";
            }
            functions += &format!("/// The entry `{}`.\n", message.id.name);
            functions += &function(message);
        }
    }

    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let code = format!(
        "impl Words {{\n{functions}}}\n#[cfg(test)]\nconst LOGIC_ENTRIES: &[&str] = &{logic_entries:?};\n"
    );
    fs::write(out.join("messages.rs"), code)?;
    for (language, catalogue) in LANGUAGES.into_iter().zip(catalogues) {
        fs::write(out.join(format!("{language}.ftl")), catalogue)?;
    }
    Ok(())
}
