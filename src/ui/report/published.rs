//! The scores that the benchmarks' authors have published, and where a run stands among them.

use crate::benchmark::Benchmark;
use crate::report::published;
use crate::ui::prelude::*;

#[component]
pub fn PublishedBars(
    benchmark: Benchmark,
    /// A run's score out of 100, if it may stand among them.
    #[prop(optional_no_strip)]
    own: Option<f64>,
) -> impl IntoView {
    let (leaders, source) = published::leaders(benchmark);
    let source = format!("{} {source}", text::published_count(leaders.len()));
    let mut scores: Vec<_> = leaders
        .into_iter()
        .map(|(name, score)| (name.to_owned(), score))
        .collect();
    scores.extend(own.map(|score| (text::this_run().to_owned(), score)));
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    view! {
        <p class="muted">{source}</p>
        <ScoreBars scores />
    }
}

/// `own` is as for [`PublishedBars`].
#[component]
pub fn PublishedCard(benchmark: Benchmark, own: Option<f64>) -> impl IntoView {
    let rank = own.map(|score| {
        let (place, models) = published::rank(benchmark, score);
        view! { <p>{text::ranked(place, models)}</p> }
    });
    let is_left_out = own.is_none() && benchmark != Benchmark::Esl;
    view! {
        <section class="card">
            <h2>{text::published()}</h2>
            {rank}
            <PublishedBars benchmark own />
            {is_left_out.then(|| view! { <p class="muted">{text::not_ranked()}</p> })}
        </section>
    }
}
