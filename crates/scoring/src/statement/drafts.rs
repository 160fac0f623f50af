//! Takes out of a reply what the model did not say to the user: its drafts, and its template's
//! special tokens.

/// No tag is longer, which keeps the search for a tag's end short.
const MAX_TAG: usize = 40;
const DRAFT_NAMES: [&str; 6] = [
    "think",
    "thought",
    "reasoning",
    "scratchpad",
    "analysis",
    "reflection",
];
#[rustfmt::skip]
const SILENT_TAGS: [&str; 18] = [
    "s", "eos", "bos", "pad", "end_of_turn", "start_of_turn", "inst", "b", "strong", "i", "em", "u", "code", "output",
    "response", "final", "solution", "result",
];
/// How gpt-oss opens its answer, with its special tokens kept and with them dropped.
const FINAL_CHANNEL: [&str; 2] = ["<|channel|>final<|message|>", "assistantfinal"];

enum Tag {
    OpensDraft,
    ClosesDraft,
    Becomes(&'static str),
}

/// The tag that opens the text, and its length.
fn tag(text: &str) -> Option<(Tag, usize)> {
    let opener = text.chars().next()?;
    let closer = match opener {
        '<' => '>',
        '[' => ']',
        _ => '▷',
    };
    let (end, _) = text
        .char_indices()
        .take(MAX_TAG)
        .find(|(_, c)| *c == closer)?;
    let inside = &text[opener.len_utf8()..end];
    let is_special = inside.starts_with('|') || inside.ends_with('|');
    // Square brackets are everyday punctuation, so only `[THINK]` and its like count.
    if inside.contains(' ') || opener == '[' && inside.contains(char::is_lowercase) {
        return None;
    }
    let name = inside.trim_matches(['|', '/']).to_ascii_lowercase();
    let closes = inside.contains('/') || name.starts_with("end") || name.ends_with("end");
    let is_draft = DRAFT_NAMES.iter().any(|draft| name.contains(draft));
    let tag = match name.as_str() {
        _ if is_draft && closes => Tag::ClosesDraft,
        _ if is_draft => Tag::OpensDraft,
        "answer" | "final_answer" if closes => Tag::Becomes("\n\n"),
        "answer" | "final_answer" => Tag::Becomes("\nAnswer: "),
        "begin_of_box" => Tag::Becomes("\\boxed{"),
        "end_of_box" => Tag::Becomes("}"),
        "br" | "p" => Tag::Becomes("\n"),
        _ if is_special => Tag::Becomes(" "),
        name if SILENT_TAGS.contains(&name) && (opener == '<' || name == "inst") => {
            Tag::Becomes("")
        }
        _ => return None,
    };
    Some((tag, end + closer.len_utf8()))
}

/// What is left of the reply, and whether it ended inside a draft.
pub fn remove(reply: &str) -> (String, bool) {
    let final_channel = FINAL_CHANNEL
        .iter()
        .find_map(|opening| reply.rsplit_once(opening));
    let mut rest = final_channel.map_or(reply, |(_, answer)| answer);
    let mut in_draft = rest.contains("<|channel|>analysis");
    let mut said = String::with_capacity(rest.len());
    let mut last_draft_end = 0;
    while let Some(at) = rest.find(['<', '[', '◁']) {
        let found = tag(&rest[at..]);
        let (plain, skipped) = match &found {
            Some((_, length)) => (at, at + length),
            None => (
                rest.ceil_char_boundary(at + 1),
                rest.ceil_char_boundary(at + 1),
            ),
        };
        if !in_draft {
            said.push_str(&rest[..plain]);
        }
        rest = &rest[skipped..];
        match found {
            Some((Tag::OpensDraft, _)) => in_draft = true,
            Some((Tag::ClosesDraft, _)) => {
                // Some templates put the opening tag in the prompt, so a lone closing tag ends a
                // draft too.
                if !in_draft {
                    said.truncate(last_draft_end);
                }
                said.push('\n');
                last_draft_end = said.len();
                in_draft = false;
            }
            Some((Tag::Becomes(text), _)) if !in_draft => said.push_str(text),
            _ => {}
        }
    }
    if !in_draft {
        said.push_str(rest);
    }
    (said, in_draft)
}
