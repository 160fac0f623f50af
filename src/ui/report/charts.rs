//! The score by slice, each with its n and interval, and each leading to its items.

use super::headline::certainty;
use super::{drill_button, drill_to};
use crate::benchmark::Benchmark;
use crate::chart::scores::{self, RADAR_SIZE};
use crate::chart::{Palette, Surface};
use crate::report::{Slice, Summary, published};
use crate::service::ReportView;
use crate::ui::browser::{picture, save_png, save_svg};
use crate::ui::prelude::*;

/// As many as WearableQA has categories.
const BARS_A_PAGE: usize = 16;

/// The radar with its note is about as tall as this many bars.
const RADAR_BARS: usize = 20;

struct Card {
    /// Roughly, in bars.
    height: usize,
    view: AnyView,
}

impl Card {
    fn new(bars: usize, view: AnyView) -> Self {
        // The title and the margins.
        Self { height: bars + 3, view }
    }
}

type Save = fn(&str, (f64, f64), &dyn Fn(&mut dyn Surface));
type Draw = Arc<dyn Fn(&mut dyn Surface, &Palette) + Send + Sync>;

fn image_buttons(name: String, size: (f64, f64), draw: Draw) -> AnyView {
    let save = |label: &str, save: Save| {
        let name = name.clone();
        let draw = Arc::clone(&draw);
        Button::icon(label, text::save_chart(&name, label))
            .on(move || save(&name, size, &|surface| draw(surface, &app().look.get_untracked().palette)))
    };
    group("joined screen", [save("PNG", save_png), save("SVG", save_svg)])
}

fn slice_bar(slice: &Slice) -> AnyView {
    let figure = &slice.figure;
    let score = words(
        "strong",
        "",
        format!("{}{}", if slice.estimate && figure.n > 0 { "≈ " } else { "" }, text::points_or_dash(figure.mean)),
    );
    let more = format!(
        " {}{} · n={}",
        text::interval(figure.interval),
        if figure.people == 1 { "†" } else { "" },
        text::count(figure.n)
    );
    bar(
        drill_button(slice.label(), slice.filter.clone()),
        figure.mean.unwrap_or_default(),
        figure.interval,
        all([score, words("small", "", more)]),
    )
}

fn card(title: String, tools: AnyView, content: impl IntoIterator<Item = AnyView>) -> AnyView {
    el("section", "card", all([group("row spread", [words("h2", "", title), tools]), all(content)]))
}

fn bar_card(report: &ReportView, title: String, slices: Vec<Slice>, above: AnyView) -> Option<Card> {
    if slices.is_empty() {
        return None;
    }
    // A longer list has a pager.
    let height = slices.len().min(BARS_A_PAGE + 2);
    let caption = format!("{title} · {} · {}", report.name, report.from.describe());
    let drawn = slices.clone();
    let draw: Draw = Arc::new(move |surface, palette| scores::bars(surface, palette, &caption, &drawn));
    let tools = image_buttons(title.clone(), scores::bars_size(&slices), draw);
    let has_one_person = slices.iter().any(|slice| slice.figure.people == 1);
    let bars = in_steps(slices.clone(), BARS_A_PAGE, |page| group("bars wide", page.iter().map(slice_bar)));
    let note = when(has_one_person, || words("p", "muted small", text::one_person_note()));
    Some(Card::new(height, card(title, tools, [above, bars, note])))
}

fn radar(slices: Vec<Slice>, chance: f64) -> AnyView {
    let draw: Draw = Arc::new(move |surface, palette| scores::radar(surface, palette, &slices, chance));
    let tools = image_buttons(text::radar().into(), RADAR_SIZE, Arc::clone(&draw));
    card(
        text::radar().into(),
        tools,
        [
            picture(text::radar_about().into(), |_| RADAR_SIZE, move |surface, palette, _| draw(surface, palette)),
            muted(text::radar_about()),
        ],
    )
}

fn letters(letters: &[(char, f64, usize)]) -> AnyView {
    let most = letters.iter().map(|(_, chosen, gold)| chosen.max(*gold as f64)).fold(1.0, f64::max);
    let one = |(letter, chosen, gold): &(char, f64, usize)| {
        let mark = *gold as f64 / most;
        let figure = text::chosen_and_gold(text::rounded(*chosen, 1), gold);
        bar(
            drill_to(text::letter_name(letter), "letter", &letter.to_string()),
            chosen / most,
            Some((mark, mark)),
            words("small", "", figure),
        )
    };
    section(text::position_bias(), [muted(text::position_bias_about()), group("bars wide", letters.iter().map(one))])
}

/// The published figures and, where it may stand among them, one more.
pub fn published_bars(benchmark: Benchmark, own: Option<(String, f64)>) -> AnyView {
    let (leaders, source) = published::leaders(benchmark);
    let source = format!("{} {source}", text::published_count(leaders.len()));
    let mut scores: Vec<_> = leaders.into_iter().map(|(name, score)| (name.to_owned(), score)).chain(own).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    all([muted(source), score_bars(scores)])
}

/// Two columns of about one height. CSS columns would lay every card out again for each that arrives.
fn columns(mut cards: Vec<Card>) -> AnyView {
    let height = |cards: &[Card]| cards.iter().map(|card| card.height).sum::<usize>();
    let split = (0..=cards.len()).min_by_key(|split| height(&cards[*split..]).max(height(&cards[..*split])));
    let right = cards.split_off(split.unwrap_or_default());
    group("grid charts", [cards, right].map(|cards| group("", cards.into_iter().map(|card| card.view))))
}

fn published_card(report: &ReportView, summary: &Summary) -> Card {
    let benchmark = report.from.bank.benchmark;
    let ranked = summary.total.score.filter(|_| published::may_rank(&report.from.bank, &report.from.origin, summary));
    let bars = published_bars(benchmark, ranked.map(|score| (text::this_run().into(), score * 100.0)));
    let note = when(ranked.is_none() && benchmark != Benchmark::Esl, || muted(text::not_ranked()));
    let rank = ranked.map(|score| published::rank(benchmark, score * 100.0));
    let rank = all(rank.map(|(place, models)| para(text::ranked(place, models))));
    Card::new(published::leaders(benchmark).0.len() + 3, section(text::published(), [rank, bars, note]))
}

pub fn view(report: &ReportView, summary: &Summary) -> AnyView {
    let benchmark = report.from.bank.benchmark;
    let of = |title: &str, facets: &[&[&str]], above| {
        bar_card(report, title.into(), facets.iter().flat_map(|facets| summary.slices_by(facets)).collect(), above)
    };
    let by = |facet: &str| of(&text::facet_name(facet), &[&[facet]], nothing());
    let own = match benchmark {
        Benchmark::Esl => {
            let figure = &summary.inducement;
            let total = muted(if figure.n > 0 {
                text::inducement_about(text::points_or_dash(figure.mean), certainty(figure))
            } else {
                text::inducement_needs().into()
            });
            vec![by("dimension"), by("type"), of(text::inducement(), &[&["premise"], &["tier"]], total), by("kind")]
        }
        Benchmark::WearableQa => {
            let categories = summary.slices_by(&["category"]);
            let chance = benchmark.about().chance.unwrap_or_default();
            let chosen = summary.letters.clone();
            vec![
                of(text::the_axes(), &[&["group"], &["signal"], &["grounding"]], nothing()),
                of(text::axes_crossed(), &[&["group", "signal"]], nothing()),
                by("category"),
                (categories.len() > 2).then(|| Card::new(RADAR_BARS, radar(categories.clone(), chance))),
                Some(Card::new(chosen.len() + 2, letters(&chosen))),
            ]
        }
    };
    columns(own.into_iter().chain([by("person"), Some(published_card(report, summary))]).flatten().collect())
}
