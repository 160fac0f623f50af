//! Tables in Markdown and LaTeX, in which text from a file stays text.

fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\|*_`[]<>#&!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// The first row is the header, and all columns but the first hold figures.
pub(crate) fn markdown_table(rows: &[Vec<String>], caption: &str) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| markdown_text(cell)).collect();
        format!("| {} |", cells.join(" | "))
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    lines.insert(1, format!("|---|{}", "--:|".repeat(rows[0].len() - 1)));
    format!("{}\n\n{}\n", lines.join("\n"), markdown_text(caption))
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' | '^' => format!("\\{c}{{}}"),
        '[' | '*' => format!("{{{c}}}"),
        '–' => "--".into(),
        '·' => "$\\cdot$".into(),
        '†' => "\\dag{}".into(),
        '‡' => "\\ddag{}".into(),
        '…' => "\\dots{}".into(),
        '“' => "``".into(),
        '”' => "''".into(),
        c if c.is_control() => " ".into(),
        c => c.into(),
    };
    text.chars().map(escaped).collect()
}

/// The rules above a table, between its groups of rows, and below it.
pub type Rules = [&'static str; 3];
pub(crate) const BOOKTABS: Rules = ["\\toprule", "\\midrule", "\\bottomrule"];

/// The first group of rows is the header, and all columns but the first hold figures.
pub(crate) fn latex_table(
    groups: &[&[Vec<String>]],
    caption: &str,
    [top, middle, bottom]: Rules,
) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| latex_text(cell)).collect();
        format!("{} \\\\\n", cells.join(" & "))
    };
    let filled = groups.iter().filter(|rows| !rows.is_empty());
    let body: Vec<String> = filled.map(|rows| rows.iter().map(line).collect()).collect();
    let body = body.join(&format!("{middle}\n"));
    let columns = "r".repeat(groups[0][0].len() - 1);
    let caption = latex_text(caption);
    format!(
        "\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{l{columns}}}\n{top}\n{body}{bottom}\n\
         \\end{{tabular}}\n\\caption{{{caption}}}\n\\end{{table}}\n"
    )
}
