//! The score by slice, each with its n and interval, and each leading to its items.

use super::drill::{FacetButton, SliceButton};
use super::published::PublishedCard;
use crate::ui::prelude::*;
use crate::ui::screens::{Chart, screens_of};
use vitalscope_app::benchmarks;
use vitalscope_app::service::ReportView;
use vitalscope_chart::scores::{self, Bar};

use vitalscope_scoring::{About, Slice, Summary};

/// As many as any benchmark has categories.
const BARS_A_PAGE: usize = 16;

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

/// A slice as a saved picture shows it.
pub fn bar_of(slice: &Slice) -> Bar {
    let figure = &slice.figure;
    let score = figures::points_or_dash(figure.mean);
    let mark = if slice.estimate { "*" } else { "" };
    let interval = words().interval(figure.interval);
    let floor = if figure.is_at_floor() {
        format!(", {}", words().at_floor())
    } else {
        String::new()
    };
    Bar {
        label: words().filter_label(&slice.filter),
        score: figure.mean.unwrap_or_default(),
        interval: figure.interval,
        floor: figure.floor.map(|floor| floor.score),
        figures: format!("{score}{mark}  ({interval}), n={}{floor}", figure.n),
    }
}

#[component]
fn SliceBar(slice: Slice) -> impl IntoView {
    let label = words().filter_label(&slice.filter);
    let figure = slice.figure;
    let about = if slice.estimate && figure.n > 0 {
        "≈ "
    } else {
        ""
    };
    let dagger = if figure.people == 1 { "†" } else { "" };
    let certainty = format!(
        " {}{dagger} · n={}",
        words().interval(figure.interval),
        figures::count(figure.n)
    );
    let floor = figure.floor.map(|floor| floor.score);
    let floor_words = words().floor_of(&figure);
    let at_floor = figure
        .is_at_floor()
        .then(|| view! { <span class="tag warn">{words().at_floor()}</span> });
    view! {
        <div class="bar" title=floor_words.clone()>
            <span class="bar-label">
                <SliceButton label filter=slice.filter />
                {at_floor}
                <span class="unseen">{floor_words.clone()}</span>
            </span>
            <BarTrack share=figure.mean.unwrap_or_default() interval=figure.interval floor />
            <span class="bar-figure">
                <strong>{format!("{about}{}", figures::points_or_dash(figure.mean))}</strong>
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
    let has_estimate = slices.iter().any(|slice| slice.estimate);
    let legend = format!(
        "{} {}",
        words().bars_legend(),
        if has_estimate {
            words().table_estimates()
        } else {
            ""
        }
    );
    // A saved picture holds the page of bars that is shown.
    let shown = StoredValue::new(Vec::new());
    let draw: Draw = Arc::new(move |surface, palette| {
        scores::bar_chart(
            surface,
            palette,
            &caption,
            &legend,
            &shown.read_value(),
            &[],
        )
    });
    let size = Callback::new(move |()| scores::bars_size(&shown.read_value()));
    let bars = move |page: Vec<Slice>| {
        shown.set_value(page.iter().map(bar_of).collect());
        view! {
            <div class="bars wide">
                {page.into_iter().map(|slice| view! { <SliceBar slice /> }).collect_view()}
            </div>
        }
    };
    let keep = format!("slices {}", slices[0].filter[0].0);
    let has_one_person = slices.iter().any(|slice| slice.figure.people == 1);
    view! {
        <section class="card">
            <ChartTitle title size draw />
            {about.map(|about| view! { <p class="muted">{about}</p> })}
            <Paged items=slices size=BARS_A_PAGE keep children=bars />
            {has_one_person
                .then(|| view! { <p class="muted small">{words().one_person_note()}</p> })}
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
                    <FacetButton label=words().letter_name(letter) facet="letter" value=letter />
                </span>
                <BarTrack share=chosen / most interval=Some((mark, mark)) />
                <span class="bar-figure">
                    <small>{words().chosen_and_gold(figures::rounded(chosen, 1), gold)}</small>
                </span>
            </div>
        }
    });
    view! {
        <section class="card">
            <h2>{words().position_bias()}</h2>
            <p class="muted">{words().position_bias_about()}</p>
            <div class="bars wide">{bars.collect_view()}</div>
        </section>
    }
}

/// Collects the charts of a report, leaving out any that would have no bars.
struct Cards<'a> {
    benchmark: &'static About,
    report: &'a ReportView,
    summary: &'a Summary,
    cards: Vec<Card>,
}

impl Cards<'_> {
    /// Names the run and its bank, in a saved picture.
    fn source(&self) -> String {
        format!(
            "{} · {}",
            self.report.name,
            words().source_of(&self.report.from)
        )
    }

    /// Each of `groupings` is the facets whose crossed values make some of the bars.
    fn add_bars(&mut self, title: &str, groupings: &[&[&str]], mut about: Option<String>) {
        let mut slices: Vec<_> = groupings
            .iter()
            .flat_map(|facets| self.summary.slices_by(facets))
            .collect();
        if slices.is_empty() {
            return;
        }
        if matches!(groupings, [["kind" | "category" | "person"]]) {
            let lost =
                |slice: &Slice| (1.0 - slice.figure.mean.unwrap_or(1.0)) * slice.figure.n as f64;
            slices.sort_by(|a, b| lost(b).total_cmp(&lost(a)));
            about = Some(words().worst_first().into());
        }
        // A longer list has a pager, which takes about two bars.
        let height = slices.len().min(BARS_A_PAGE + 2);
        let source = self.source();
        self.cards.push(Card::new(
            height,
            view! { <BarChart title=title.to_owned() source about slices /> },
        ));
    }

    fn add_facet(&mut self, facet: &str) {
        self.add_bars(&words().facet_name(facet), &[&[facet]], None);
    }

    fn add_letters(&mut self) {
        let letters = self.summary.letters.clone();
        self.cards.push(Card::new(
            letters.len() + 2,
            view! { <LetterChart letters /> },
        ));
    }

    fn add_published(&mut self) {
        let Self {
            benchmark,
            report,
            summary,
            ..
        } = *self;
        let may_rank = benchmark.may_rank(&report.from, summary.questions, summary.answered);
        let own = summary
            .total
            .score
            .filter(|_| may_rank)
            .map(|score| score * 100.0);
        let models = (benchmark.published)().len();
        if benchmark.has_published_for(&report.from) {
            self.cards.push(Card::new(
                models + 3,
                view! { <PublishedCard benchmark own /> },
            ));
        }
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
    let benchmark = benchmarks::about(&report.from.bank);
    let mut cards = Cards {
        benchmark,
        report: &report,
        summary: report.summary.as_ref()?,
        cards: Vec::new(),
    };
    for chart in screens_of(benchmark).charts(benchmark, cards.summary) {
        match chart {
            Chart::Facet(facet) => cards.add_facet(facet),
            Chart::Bars {
                title,
                groupings,
                about,
            } => cards.add_bars(title, groupings, about),

            Chart::Letters => cards.add_letters(),
        }
    }
    cards.add_facet("person");
    cards.add_published();
    let [left, right] = columns(cards.cards);
    Some(view! {
        <p class="muted small">{words().floors_legend()}</p>
        <div class="grid charts">
            <div>{left}</div>
            <div>{right}</div>
        </div>
    })
}
