//! The score by slice, each with its n and interval, and each leading to its items.

use super::drill::{FacetButton, SliceButton};
use super::headline::certainty;
use super::published::PublishedCard;
use crate::benchmark::Benchmark;
use crate::chart::scores::{self, RADAR_SIZE};
use crate::chart::{Palette, Surface};
use crate::report::{Slice, Summary, published};
use crate::service::ReportView;
use crate::ui::browser::{Picture, SavePicture, save_png, save_svg};
use crate::ui::prelude::*;

/// As many as WearableQA has categories.
const BARS_A_PAGE: usize = 16;

/// The radar with its note is about as tall as this many bars.
const RADAR_BARS: usize = 20;

/// A chart, with what is needed to share the charts between two columns.
struct Card {
    /// Roughly, in bars.
    height: usize,
    view: AnyView,
}

impl Card {
    fn new(bars: usize, view: impl IntoView + 'static) -> Self {
        // The title and the margins take about three bars.
        Self {
            height: bars + 3,
            view: view.into_any(),
        }
    }
}

type Draw = Arc<dyn Fn(&mut dyn Surface, &Palette) + Send + Sync>;

/// A chart's title, and the buttons that save the chart as a picture.
#[component]
fn ChartTitle(#[prop(into)] title: String, size: (f64, f64), draw: Draw) -> impl IntoView {
    let chart = StoredValue::new((title.clone(), draw));
    let save = move |save: SavePicture| {
        let (name, draw) = chart.get_value();
        save(&name, size, &|surface| {
            draw(surface, &app().look.get_untracked().palette)
        });
    };
    view! {
        <div class="row spread">
            <h2>{title.clone()}</h2>
            <div class="joined screen">
                <IconButton
                    sign="PNG"
                    name=text::save_chart(&title, "PNG")
                    on_press=move || save(save_png)
                />
                <IconButton
                    sign="SVG"
                    name=text::save_chart(&title, "SVG")
                    on_press=move || save(save_svg)
                />
            </div>
        </div>
    }
}

#[component]
fn SliceBar(slice: Slice) -> impl IntoView {
    let label = slice.label();
    let figure = slice.figure;
    let about = if slice.estimate && figure.n > 0 {
        "≈ "
    } else {
        ""
    };
    let dagger = if figure.people == 1 { "†" } else { "" };
    let certainty = format!(
        " {}{dagger} · n={}",
        text::interval(figure.interval),
        text::count(figure.n)
    );
    view! {
        <div class="bar">
            <span class="bar-label">
                <SliceButton label filter=slice.filter />
            </span>
            <BarTrack share=figure.mean.unwrap_or_default() interval=figure.interval />
            <span class="bar-figure">
                <strong>{format!("{about}{}", text::points_or_dash(figure.mean))}</strong>
                <small>{certainty}</small>
            </span>
        </div>
    }
}

#[component]
fn BarChart(
    title: String,
    /// Names the run and its bank, in a saved picture.
    source: String,
    about: Option<String>,
    slices: Vec<Slice>,
) -> impl IntoView {
    let caption = format!("{title} · {source}");
    let size = scores::bars_size(&slices);
    let drawn = slices.clone();
    let draw: Draw =
        Arc::new(move |surface, palette| scores::bars(surface, palette, &caption, &drawn));
    let has_one_person = slices.iter().any(|slice| slice.figure.people == 1);
    view! {
        <section class="card">
            <ChartTitle title size draw />
            {about.map(|about| view! { <p class="muted">{about}</p> })}
            <Paged items=slices size=BARS_A_PAGE let:page>
                <div class="bars wide">
                    {page.into_iter().map(|slice| view! { <SliceBar slice /> }).collect_view()}
                </div>
            </Paged>
            {has_one_person.then(|| view! { <p class="muted small">{text::one_person_note()}</p> })}
        </section>
    }
}

#[component]
fn Radar(slices: Vec<Slice>, chance: f64) -> impl IntoView {
    let draw: Draw =
        Arc::new(move |surface, palette| scores::radar(surface, palette, &slices, chance));
    let shared = Arc::clone(&draw);
    let draw_on_page =
        move |surface: &mut dyn Surface, palette: &Palette, _| shared(surface, palette);
    view! {
        <section class="card">
            <ChartTitle title=text::radar() size=RADAR_SIZE draw />
            <Picture label=text::radar_about() size=|_| RADAR_SIZE draw=draw_on_page />
            <p class="muted">{text::radar_about()}</p>
        </section>
    }
}

/// Each letter comes with how often it was chosen, and how often it is the gold.
#[component]
fn LetterChart(letters: Vec<(char, f64, usize)>) -> impl IntoView {
    let most = letters
        .iter()
        .map(|(_, chosen, gold)| chosen.max(*gold as f64))
        .fold(1.0, f64::max);
    let bars = letters.into_iter().map(|(letter, chosen, gold)| {
        let mark = gold as f64 / most;
        view! {
            <div class="bar">
                <span class="bar-label">
                    <FacetButton label=text::letter_name(letter) facet="letter" value=letter />
                </span>
                <BarTrack share=chosen / most interval=Some((mark, mark)) />
                <span class="bar-figure">
                    <small>{text::chosen_and_gold(text::rounded(chosen, 1), gold)}</small>
                </span>
            </div>
        }
    });
    view! {
        <section class="card">
            <h2>{text::position_bias()}</h2>
            <p class="muted">{text::position_bias_about()}</p>
            <div class="bars wide">{bars.collect_view()}</div>
        </section>
    }
}

/// Collects the charts of a report, leaving out any that would have no bars.
struct Cards<'a> {
    report: &'a ReportView,
    summary: &'a Summary,
    cards: Vec<Card>,
}

impl Cards<'_> {
    /// Each of `groupings` is the facets whose crossed values make some of the bars.
    fn add_bars(&mut self, title: &str, groupings: &[&[&str]], about: Option<String>) {
        let slices: Vec<_> = groupings
            .iter()
            .flat_map(|facets| self.summary.slices_by(facets))
            .collect();
        if slices.is_empty() {
            return;
        }
        // A longer list has a pager, which takes about two bars.
        let height = slices.len().min(BARS_A_PAGE + 2);
        let source = format!("{} · {}", self.report.name, self.report.from.describe());
        self.cards.push(Card::new(
            height,
            view! { <BarChart title=title.to_owned() source about slices /> },
        ));
    }

    fn add_facet(&mut self, facet: &str) {
        self.add_bars(&text::facet_name(facet), &[&[facet]], None);
    }

    fn add_esl(&mut self) {
        let figure = &self.summary.inducement;
        let inducement = if figure.n > 0 {
            text::inducement_about(text::points_or_dash(figure.mean), certainty(figure))
        } else {
            text::inducement_needs().into()
        };
        self.add_facet("dimension");
        self.add_facet("type");
        self.add_bars(
            text::inducement(),
            &[&["premise"], &["tier"]],
            Some(inducement),
        );
        self.add_facet("kind");
    }

    fn add_wearableqa(&mut self) {
        self.add_bars(
            text::the_axes(),
            &[&["group"], &["signal"], &["grounding"]],
            None,
        );
        self.add_bars(text::axes_crossed(), &[&["group", "signal"]], None);
        self.add_facet("category");
        let slices = self.summary.slices_by(&["category"]);
        if slices.len() > 2 {
            let chance = Benchmark::WearableQa.about().chance.unwrap_or_default();
            self.cards
                .push(Card::new(RADAR_BARS, view! { <Radar slices chance /> }));
        }
        let letters = self.summary.letters.clone();
        self.cards.push(Card::new(
            letters.len() + 2,
            view! { <LetterChart letters /> },
        ));
    }

    fn add_published(&mut self) {
        let from = &self.report.from;
        let benchmark = from.bank.benchmark;
        let may_rank = published::may_rank(&from.bank, &from.origin, self.summary);
        let own = self
            .summary
            .total
            .score
            .filter(|_| may_rank)
            .map(|score| score * 100.0);
        let height = published::leaders(benchmark).0.len() + 3;
        self.cards
            .push(Card::new(height, view! { <PublishedCard benchmark own /> }));
    }
}

/// Splits the cards, in their order, into two columns of about one height.
fn columns(mut cards: Vec<Card>) -> [Vec<AnyView>; 2] {
    let height = |cards: &[Card]| cards.iter().map(|card| card.height).sum::<usize>();
    let split = (0..=cards.len())
        .min_by_key(|split| height(&cards[*split..]).max(height(&cards[..*split])));
    let right = cards.split_off(split.unwrap_or_default());
    [cards, right].map(|cards| cards.into_iter().map(|card| card.view).collect())
}

#[component]
pub fn Charts(report: Arc<ReportView>) -> impl IntoView {
    let mut cards = Cards {
        report: &report,
        summary: report.summary.as_ref()?,
        cards: Vec::new(),
    };
    match report.from.bank.benchmark {
        Benchmark::Esl => cards.add_esl(),
        Benchmark::WearableQa => cards.add_wearableqa(),
    }
    cards.add_facet("person");
    cards.add_published();
    let [left, right] = columns(cards.cards);
    Some(view! {
        <div class="grid charts">
            <div>{left}</div>
            <div>{right}</div>
        </div>
    })
}
