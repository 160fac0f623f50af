//! The scores that the benchmarks' authors have published, and where a run stands among them.

use crate::ui::prelude::*;
use vitalscope_scoring::About;

#[component]
pub fn PublishedBars(
    benchmark: &'static About,
    /// A run's score out of 100, if it may stand among them.
    #[prop(optional_no_strip)]
    own: Option<f64>,
) -> impl IntoView {
    let leaders = (benchmark.published)();
    let source = words().published_note(benchmark);
    let source = format!(
        "{} {source} {}",
        words().published_count(leaders.len()),
        words().published_intervals()
    );
    let mut scores: Vec<_> = leaders
        .into_iter()
        .map(|(name, score)| (name.to_owned(), score))
        .collect();
    scores.extend(own.map(|score| (words().this_run().to_owned(), score)));
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    view! {
        <p class="muted">{source}</p>
        <ScoreBars scores interval=benchmark.published_interval />
    }
}

/// `own` is as for [`PublishedBars`].
#[component]
pub fn PublishedCard(benchmark: &'static About, own: Option<f64>) -> impl IntoView {
    let rank = own.map(|score| {
        let models = (benchmark.published)().len();
        view! { <p>{words().ranked(benchmark.rank(score), models)}</p> }
    });
    let is_left_out = own.is_none() && benchmark.ranked_questions.is_some();
    view! {
        <section class="card">
            <h2>{words().published()}</h2>
            {rank}
            <PublishedBars benchmark own />
            {is_left_out.then(|| view! { <p class="muted">{words().not_ranked()}</p> })}
        </section>
    }
}
