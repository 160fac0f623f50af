//! The lesson on evaluation: grade some replies, try to beat the floor, and rank two close models.

use super::client;
use super::load::Load;
use super::prelude::*;
use super::questions::reading::Readings;
use vitalscope_app::service::{ACCURACIES, Tried};
use vitalscope_app::showcase::{self, age_question};
use vitalscope_chart::intervals::Intervals;
use vitalscope_chart::scores::Bar;
use vitalscope_chart::{Palette, Surface};
use vitalscope_scoring::power::Contest;
use vitalscope_scoring::{Grade, baselines};

const SIZES: [&str; 4] = ["50", "200", "1000", "4000"];

/// What the scorer makes of a reply, against what the reader made of it.
#[component]
fn ScorersView(reply: &'static str, is_right: bool) -> impl IntoView {
    let verdict = move |grade: &Grade| match (grade.official.score > Some(0.5)) == is_right {
        true => words().lesson_agrees(),
        false => words().lesson_differs(),
    };
    view! {
        <Load call=move || call::try_reply(showcase::bank(), age_question(), reply.into()) let:grade>
            <p role="status">
                <strong>{verdict(&grade)}</strong>
            </p>
            <div class="pair">
                <Readings grade />
            </div>
        </Load>
    }
}

#[component]
fn ReplyToGrade(nth: usize, reply: &'static str) -> impl IntoView {
    let given = kept(format!("lesson grade {nth}"), None::<bool>);
    let button = move |label: &'static str, is_right: bool| {
        view! {
            <button
                aria-pressed=move || (given.get() == Some(is_right)).to_string()
                on:click=move |_| given.set(Some(is_right))
            >
                {label}
            </button>
        }
    };
    view! {
        <li class="finding">
            <div class="row spread">
                <q>{reply}</q>
                <div class="joined" role="group" aria-label=reply>
                    {button(words().lesson_right(), true)}
                    {button(words().lesson_wrong(), false)}
                </div>
            </div>
            <For each=move || given.get() key=bool::clone let:is_right>
                <ScorersView reply is_right />
            </For>
        </li>
    }
}

#[component]
fn ChartSlide(title: &'static str, chart: Intervals) -> impl IntoView {
    let bars = chart
        .bars
        .iter()
        .map(|bar| format!("{}: {}", bar.label, bar.figures));
    let label = format!(
        "{}. {}. {}",
        chart.title,
        Vec::from_iter(bars).join("; "),
        chart.caption
    );
    let chart = StoredValue::new(chart);
    let height = move |width| chart.read_value().height(width);
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        chart.read_value().draw(surface, palette, width)
    };
    view! { <Slide title label height draw /> }
}

fn bar(label: impl Into<String>, score: f64, interval: Option<(f64, f64)>) -> Bar {
    Bar {
        label: label.into(),
        score,
        interval,
        floor: None,
        figures: figures::points(score),
    }
}

#[component]
fn FloorChart(tried: Tried, has_reply: bool) -> impl IntoView {
    let floor = baselines::best(&tried.baselines).map(|floor| floor.score);
    let baselines = tried.baselines.iter();
    let mut bars: Vec<_> = baselines
        .map(|baseline| bar(words().baseline_name(baseline.name), baseline.score, None))
        .collect();
    if has_reply {
        bars.push(bar(words().lesson_yours(), tried.official, None));
        bars.push(bar(words().lesson_yours_careful(), tried.careful, None));
    }
    let verdict = if Some(tried.official) > floor {
        words().lesson_above()
    } else {
        words().lesson_below()
    };
    let chart = Intervals {
        title: words().lesson_floor_title(tried.questions),
        caption: words().lesson_floor_caption().into(),
        bars,
        reference: floor,
        are_differences: false,
    };
    view! {
        <ChartSlide title=words().without_a_record() chart />
        <p role="status">
            <strong>{has_reply.then_some(verdict)}</strong>
        </p>
    }
}

#[component]
fn BeatTheFloor() -> impl IntoView {
    let reply = kept("lesson reply", String::new());
    // The last chart stays while the next is worked out, so that the page does not jump at each key.
    let tried = RwSignal::new(None);
    let task = Task::new();
    Effect::new(move || {
        let reply = reply.get();
        task.start(async move {
            let has_reply = !reply.trim().is_empty();
            tried.try_set(Some((
                client::ask(call::try_everywhere(reply), None).await?,
                has_reply,
            )));
            Ok(())
        });
    });
    let chart = |tried: Option<(Tried, bool)>| {
        tried.map(|(tried, has_reply)| view! { <FloorChart tried has_reply /> })
    };
    view! {
        <TextArea label=words().lesson_floor_field() value=reply />
        <Rebuild with=move || tried.get() children=chart />
        <Show when=move || tried.read().is_none() || task.error.read().is_some()>
            <TaskStatus task />
        </Show>
    }
}

#[component]
fn ContestChart(contest: Contest) -> impl IntoView {
    let questions = figures::count(contest.first_test[0].n);
    let models = ["A", "B"]
        .into_iter()
        .zip(ACCURACIES)
        .zip(&contest.first_test);
    let bars = models.filter_map(|((name, truth), figure)| {
        let label = words().lesson_model(name, figures::rounded(truth * 100.0, 0));
        Some(bar(label, figure.mean?, figure.interval))
    });
    let misranked = words().lesson_rank_caption(
        figures::rounded(contest.misranked * 100.0, 1),
        figures::count(Contest::TESTS),
    );
    let gap = words().smallest_gap(&questions, figures::points(contest.smallest_gap));
    let chart = Intervals {
        title: words().lesson_rank_title(questions),
        caption: format!("{misranked} {gap}"),
        bars: bars.collect(),
        reference: None,
        are_differences: false,
    };
    view! { <ChartSlide title=words().how_many() chart /> }
}

#[component]
fn RankTwo() -> impl IntoView {
    let (size, test) = (app().field("questions", SIZES[0]), app().field("test", "1"));
    app().checked("test", |test| test.parse::<u64>().is_ok());
    let seed = move || test.read().parse::<u64>().unwrap_or_default();
    let call = move || call::contest(size.read().parse().unwrap_or_default(), seed());
    view! {
        <div class="row">
            <SelectField label=words().questions() choices=SIZES.map(Choice::plain) value=size />
            <button on:click=move |_| test.set(seed().wrapping_add(1).to_string())>
                {words().lesson_again()}
            </button>
        </div>
        <div class="contest">
            <Load call let:contest>
                <ContestChart contest />
            </Load>
        </div>
    }
}

#[component]
pub fn Lesson() -> impl IntoView {
    let replies = [
        words().lesson_reply_plain(),
        words().lesson_reply_words(),
        words().lesson_reply_hedge(),
        words().lesson_reply_near(),
    ];
    let replies = replies
        .into_iter()
        .enumerate()
        .map(|(nth, reply)| view! { <ReplyToGrade nth reply /> });
    let [first, second] = ACCURACIES.map(|accuracy| figures::rounded(accuracy * 100.0, 0));
    view! {
        <section class="card lesson">
            <h2>{words().lesson_grade()}</h2>
            <p>{words().lesson_grade_about()}</p>
            <ul class="bare">{replies.collect_view()}</ul>
            <p>{words().lesson_grade_moral()}</p>
        </section>
        <section class="card lesson">
            <h2>{words().lesson_floor()}</h2>
            <p>{words().lesson_floor_about()}</p>
            <BeatTheFloor />
            <p>{words().lesson_floor_moral()}</p>
        </section>
        <section class="card lesson">
            <h2>{words().lesson_rank()}</h2>
            <p>{words().lesson_rank_about(first, second)}</p>
            <RankTwo />
            <p>{words().lesson_rank_moral()}</p>
        </section>
    }
}
