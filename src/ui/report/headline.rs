//! The total, and how sure it is.

use super::drill::FacetButton;
use crate::ui::prelude::*;
use vitalscope_app::service::ReportView;
use vitalscope_scoring::Summary;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::subset;

/// What stands before a figure that is an estimate.
fn estimate_sign(summary: &Summary) -> &'static str {
    if summary.total.estimate { "≈ " } else { "" }
}

/// Says exactly which total the headline is.
fn name_of_total(summary: &Summary) -> String {
    if summary.total.estimate {
        words().estimated_by_question().into()
    } else if !summary.judges.is_empty() {
        words().own_judge_by_question(summary.judges.join(", "))
    } else if summary.failed > 0 {
        words().official_without_failures().into()
    } else if summary.total.by_dimension.is_some() {
        words().official_by_question().into()
    } else {
        words().official_score().into()
    }
}

/// What a reader must know before quoting the total.
fn caveats(summary: &Summary) -> Vec<String> {
    let mut caveats = Vec::new();
    if !summary.judges.is_empty() {
        caveats.push(words().judged_by_own(summary.judges.join(", ")));
    }
    if summary.failed > 0 {
        caveats.push(words().failures_left_out(figures::count(summary.failed)));
    }
    caveats.extend(words().repeats_sentence(summary));
    caveats.extend(words().partial_figures(summary));
    caveats.extend(words().luck_warning(summary));
    if summary.total.estimate {
        let low = figures::points_or_dash(summary.total.low);
        let high = figures::points_or_dash(summary.total.high);
        let bounds = words().bounds(figures::count(summary.need_judge), low, high);
        let by_rule = &summary.rule_scored;
        let exact = words().rule_scored_only(
            figures::points_or_dash(by_rule.mean),
            figures::count(by_rule.n),
        );
        caveats.push(format!("{bounds} {exact}"));
    }
    caveats
}

/// A figure with a line about it. Its children are its title.
#[component]
fn Tile(figure: String, about: String, children: Children) -> impl IntoView {
    view! {
        <div class="tile">
            <div class="tile-title">{children()}</div>
            <div class="tile-figure">{figure}</div>
            <p class="muted small">{about}</p>
        </div>
    }
}

/// Shows nothing for a figure that has no items.
#[component]
fn ScoreTile(title: &'static str, score: Figure, sign: &'static str) -> impl IntoView {
    let figure = format!("{sign}{}", figures::points_or_dash(score.mean));
    let mut about = format!(
        "{} · n={}",
        words().interval(score.interval),
        figures::count(score.n)
    );
    if let Some(floor) = words().floor_of(&score) {
        about = format!("{about} · {floor}");
    }
    (score.n > 0).then(|| {
        view! {
            <Tile figure about>
                {title}
            </Tile>
        }
    })
}

/// The points by which the two readings differ in one direction, which `gap` names.
#[component]
fn GapTile(
    title: &'static str,
    gap: &'static str,
    share: f64,
    items: usize,
    about: String,
) -> impl IntoView {
    let title = if items > 0 {
        view! { <FacetButton label=title facet="gap" value=gap /> }.into_any()
    } else {
        title.into_any()
    };
    view! {
        <Tile figure=figures::points(share) about>
            {title}
        </Tile>
    }
}

/// The total with its interval and its floor, and only what must not be parted from it.
#[component]
pub fn Headline(report: Arc<ReportView>) -> impl IntoView {
    let summary = report.summary.as_ref()?;
    let (total, sign) = (&summary.total, estimate_sign(summary));
    let subset = subset::of(&report.from.bank)
        .map(|subset| view! { <span class="tag accent">{words().subset_about(&subset)}</span> });
    let practice = report
        .from
        .is_made
        .then(|| view! { <span class="tag accent">{words().practice_data()}</span> });
    let floor = words().floor_of(&summary.overall).map(
        |floor| view! { <span class="tag" class:warn=summary.overall.is_at_floor()>{floor}</span> },
    );
    let bounds = || {
        words().estimate_bounds(
            figures::points_or_dash(total.low),
            figures::points_or_dash(total.high),
        )
    };
    let with_failures = summary
        .failures_as_zero
        .mean
        .map(|score| words().with_failures_as_zero(figures::points(score)));
    // A few missing replies are only a cause of lost points. Many make it another run altogether.
    let is_partial = summary.answered * 10 < summary.questions * 9;
    let of_answered = summary.of_answered.mean.filter(|_| is_partial);
    let careful = summary.careful.mean.filter(|_| summary.rests_on_luck());
    // Only the graver of these, to keep the figures few. The tab of slices has both in full.
    let doubt = careful
        .map(|score| words().lucky_in_brief(figures::points(score)))
        .or(of_answered.map(|score| words().partial_in_brief(figures::points(score))));
    let warnings = [doubt, with_failures, total.estimate.then(bounds)];
    let warnings = Vec::from_iter(warnings.into_iter().flatten());
    let notice = (!warnings.is_empty()).then(|| {
        let lines = warnings
            .into_iter()
            .map(|warning| view! { <span class="block">{warning}</span> });
        view! { <p class="notice">{lines.collect_view()}</p> }
    });
    Some(view! {
        <h2 class="unseen">{words().score()}</h2>
        <div class="tile main">
            <div class="tile-title">{name_of_total(summary)}</div>
            <div class="row">
                <div class="tile-figure">
                    <span class="about">{sign}</span>
                    <span data-testid="total">{figures::points_or_dash(total.score)}</span>
                </div>
                <div>
                    <p class="muted small">{words().score_range(words().interval(summary.overall.interval))}</p>
                    <div class="row">{floor} {subset} {practice}</div>
                </div>
            </div>
            {notice}
        </div>
    })
}

#[component]
pub fn AllFigures(report: Arc<ReportView>) -> impl IntoView {
    let summary = report.summary.as_ref()?;
    let sign = estimate_sign(summary);
    let wilson = summary
        .wilson
        .map(|interval| words().wilson(words().interval(Some(interval))));
    let of_answered = (summary.answered < summary.questions).then(
        || view! { <ScoreTile title=words().of_answered() score=summary.of_answered.clone() sign /> },
    );
    let ((lost, lost_items), (lucky, lucky_items)) = (summary.lost, summary.lucky);
    Some(view! {
        <section class="card">
            <h2>{words().all_figures()}</h2>
            <div class="tiles">
                <ScoreTile title=words().by_question() score=summary.overall.clone() sign />
                <ScoreTile title=words().failures_as_zero() score=summary.failures_as_zero.clone() sign />
                <ScoreTile title=words().by_dimension_leaderboard() score=summary.by_dimension.clone() sign />
                {of_answered}
                <ScoreTile title=words().careful_reading() score=summary.careful.clone() sign />
                <GapTile
                    title=words().points_lost()
                    gap="lost"
                    share=lost
                    items=lost_items
                    about=words().lost_about(figures::count(lost_items))
                />
                <GapTile
                    title=words().lucky_points()
                    gap="generous"
                    share=lucky
                    items=lucky_items
                    about=words().lucky_about(figures::count(lucky_items))
                />
            </div>
            <p class="muted small">{words().certainty(&summary.overall)} ". " {wilson}</p>
            <Caveats report=Arc::clone(&report) />
        </section>
    })
}

#[component]
fn OutcomeCount(outcome: &'static str, count: usize) -> impl IntoView {
    let label = format!(
        "{} {}",
        words().facet_value("outcome", outcome),
        figures::count(count)
    );
    view! {
        <span class=outcome_class(outcome)>
            <FacetButton label facet="outcome" value=outcome />
        </span>
    }
}

/// What a reader must know of the total, and how many items had each outcome.
#[component]
fn Caveats(report: Arc<ReportView>) -> impl IntoView {
    let summary = report.summary.as_ref()?;
    let unsure = (summary.unsure > 0).then(|| {
        view! {
            <FacetButton
                label=words().unsure_about(figures::count(summary.unsure))
                facet="gap"
                value="unsure"
            />
        }
    });
    let caveats = caveats(summary)
        .into_iter()
        .map(|caveat| view! { <p class="notice">{caveat}</p> });
    let differs = (summary.differ > 0).then(|| {
        let label = words().harness_differs(summary.differ);
        view! {
            <p class="notice">
                <FacetButton label facet="harness" value="differs" />
            </p>
        }
    });
    let outcomes = summary
        .outcomes
        .iter()
        .map(|(outcome, count)| view! { <OutcomeCount outcome=outcome.name() count=*count /> });
    Some(view! {
        <div class="caveats">
            {caveats.collect_view()} {differs}
            <p class="muted small">{words().floor_sentence(summary)}</p>
            <div class="row outcomes">
                {outcomes.collect_view()}
                <span class="muted small">{words().careful_about()} " " {unsure}</span>
            </div>
        </div>
    })
}
