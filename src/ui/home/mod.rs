//! The home page. It needs no network, since its chart is a part of it.

mod example;

use super::app::source_href;
use super::prelude::*;

use example::WorkedExample;
use vitalscope_app::benchmarks;
use vitalscope_app::showcase;

/// One way into the site. Its children are further links.
#[component]
fn Door(
    title: &'static str,
    href: String,
    about: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <section class="door">
            <h2><a href=href>{title}</a></h2>
            <p class="muted">{about}</p>
            <div class="row credits">{children()}</div>
        </section>
    }
}

#[component]
pub fn HomePage() -> impl IntoView {
    document().set_title("Vitalscope");
    let timeline = source_href(true, &showcase::timeline());
    let score = source_href(false, &Page::Score.into());
    let sample = source_href(
        true,
        &Address::from(Page::Score).with("sample", showcase::SAMPLE_RUN),
    );
    let fronts = benchmarks::abouts()
        .into_iter()
        .map(|about| view! { <a href=Page::front_of(about).href()>{about.title()}</a> });
    view! {
        <div class="hero">
            <div class="pitch">
                <h1>{words().home_title()}</h1>
                <p class="lead">{words().home_lead()}</p>
            </div>
            <div class="doors">
                <Door title=words().home_explore() href=timeline about=words().home_explore_about()>
                    {fronts.collect_view()}
                </Door>
                <Door title=words().home_score() href=score about=words().home_private()>
                    <a href=sample>{words().home_sample()}</a>
                </Door>
                <Door title=words().home_teach() href=Page::Learn.href() about=words().home_teach_about()>
                    <a href=showcase::sandbox().href()>{words().open_sandbox()}</a>
                    <a href=Page::Quiz.href()>{words().home_quiz()}</a>
                </Door>
            </div>
            <WorkedExample />
        </div>
    }
}
