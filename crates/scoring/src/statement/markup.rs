//! Turns typography, Markdown and LaTeX into the plain text that a reader sees.

use std::ops::Range;

/// What `\frac{1}{4}` is joined with. Unlike `5/7`, it can only be a division.
pub const FRACTION_SLASH: char = '⁄';
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
#[rustfmt::skip]
const STYLES: [&str; 12] = [
    "text", "textbf", "textit", "textrm", "texttt", "mathbf", "mathrm", "mathit", "boldsymbol", "operatorname", "mbox",
    "underline",
];

/// Full-width characters, dashes, quotes and spaces in their ASCII forms.
pub fn narrow(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    let mut in_power = false;
    while let Some(c) = chars.next() {
        let power = if c.is_ascii() {
            None
        } else {
            SUPERSCRIPTS.chars().position(|known| known == c)
        };
        if power.is_some() && !in_power {
            out.push('^');
        }
        in_power = power.is_some();
        match c {
            '\r' if chars.peek() == Some(&'\n') => {}
            '\r' | '\u{2028}' | '\u{2029}' => out.push('\n'),
            '\u{ff01}'..='\u{ff5e}' => out.extend(char::from_u32(c as u32 - 0xfee0)),
            '\t' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => out.push(' '),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2013}' | '−' | '﹣' => out.push('-'),
            '—' if chars.peek().is_some_and(char::is_ascii_digit)
                && !out.ends_with(char::is_alphabetic) =>
            {
                out.push('-')
            }
            '‘' | '’' => out.push('\''),
            '“' | '”' | '「' | '」' => out.push('"'),
            '【' => out.push('['),
            '】' => out.push(']'),
            _ => out.push(power.map_or(c, |index| char::from(b"0123456789-"[index]))),
        }
    }
    out
}

/// Drops emphasis, code marks, fences and heading marks. `2 * 3`, `diet_change` and a bullet are
/// kept.
pub(crate) fn without_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.trim_start_matches([' ', '#']);
        let line = line.strip_prefix("> ").unwrap_or(line);
        let language = line.strip_prefix("```").map(str::trim_end);
        if language
            .is_some_and(|name| name.len() != 1 && name.chars().all(|c| c.is_ascii_lowercase()))
        {
            continue;
        }
        for (at, c) in line.char_indices() {
            let is_between =
                |is: fn(char) -> bool| line[..at].ends_with(is) && line[at + 1..].starts_with(is);
            let is_kept = match c {
                '`' | '$' => false,
                '*' => {
                    is_between(|c| c == ' ')
                        || is_between(|c| c.is_ascii_digit())
                        || at == 0 && line.starts_with("* ")
                }
                '_' => is_between(|c| c.is_alphanumeric() || c == '\\'),
                _ => true,
            };
            if is_kept {
                out.push(c);
            }
        }
        out.push('\n');
    }
    out
}

/// What an open brace belongs to, which decides what its closing brace leaves behind.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Literal,
    Silent,
    Numerator,
    Box,
}

#[derive(Default)]
pub struct Plain {
    pub text: String,
    /// What stood in each outermost `\boxed{}`.
    pub(crate) boxes: Vec<Range<usize>>,
    /// Whether the text stops inside a command's braces.
    pub(crate) is_unclosed: bool,
}

fn symbol(command: &str) -> Option<&'static str> {
    Some(match command {
        "[" | "]" | "(" | ")" | "!" | "left" | "right" | "displaystyle" | "bf" => "",
        "," | ";" | ":" | " " | "quad" | "qquad" => " ",
        "%" => "%",
        "_" => "_",
        "{" => "{",
        "}" => "}",
        "times" | "cdot" => "×",
        "approx" | "sim" => "≈",
        "pm" => "±",
        "to" | "rightarrow" | "Rightarrow" => "→",
        _ => return None,
    })
}

fn group(command: &str) -> Option<Group> {
    match command {
        "boxed" | "fbox" => Some(Group::Box),
        "frac" | "dfrac" | "tfrac" => Some(Group::Numerator),
        _ => STYLES.contains(&command).then_some(Group::Silent),
    }
}

/// The name of the command that follows a backslash: a run of letters, or one other character.
fn command(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..text.ceil_char_boundary(letters.max(1))]
}

pub(crate) fn without_latex(text: &str) -> Plain {
    let text = text.replace("{,}", ",");
    let mut plain = Plain::default();
    let mut open = Vec::new();
    let mut box_start = None;
    let mut rest = text.as_str();
    while let Some(at) = rest.find(['\\', '{', '}']) {
        plain.text.push_str(&rest[..at]);
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match mark {
            b'\\' => {
                // A reply that was escaped twice has two backslashes.
                rest = rest.trim_start_matches('\\');
                let name = command(rest);
                rest = &rest[name.len()..];
                if let Some((group, inside)) =
                    group(name).zip(rest.trim_start_matches(' ').strip_prefix('{'))
                {
                    let is_inner_box = group == Group::Box && box_start.is_some();
                    open.push(if is_inner_box { Group::Silent } else { group });
                    box_start = box_start.or((group == Group::Box).then_some(plain.text.len()));
                    rest = inside;
                } else if let Some(symbol) = symbol(name) {
                    plain.text.push_str(symbol);
                } else {
                    plain.text.extend(["\\", name]);
                }
            }
            b'{' if plain.text.ends_with(['^', FRACTION_SLASH]) => open.push(Group::Silent),
            b'{' => {
                open.push(Group::Literal);
                plain.text.push('{');
            }
            _ => match open.pop() {
                Some(Group::Literal) | None => plain.text.push('}'),
                Some(Group::Numerator) => plain.text.push(FRACTION_SLASH),
                Some(Group::Box) => plain
                    .boxes
                    .extend(box_start.take().map(|start| start..plain.text.len())),
                Some(Group::Silent) => {}
            },
        }
    }
    plain.text.push_str(rest);
    plain.is_unclosed = open.iter().any(|group| *group != Group::Literal);
    plain
}
