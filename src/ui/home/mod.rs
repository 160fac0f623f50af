//! The home page. It needs no network, since its chart is a part of it.

mod example;

use super::app::source_href;
use super::prelude::*;
use super::screens::front_label;
use example::WorkedExample;
use vitalscope_app::benchmarks;
use vitalscope_app::showcase;
use vitalscope_scoring::About;

#[component]
fn BenchmarkCard(about: &'static About) -> impl IntoView {
    view! {
        <section class="card">
            <h2>{about.title()}</h2>
            <p>{words().description_of(about)}</p>
            <a href=Page::front_of(about).href()>{front_label(about)}</a>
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
    let cards = benchmarks::abouts()
        .into_iter()
        .map(|about| view! { <BenchmarkCard about /> });
    view! {
        <div class="hero">
            <div>
                <h1>{words().home_title()}</h1>
                <p class="lead">{words().home_lead()}</p>
                <div class="row">
                    <a class="button primary" href=timeline>
                        {words().home_timeline()}
                    </a>
                    <a class="button" href=score>
                        {words().home_score()}
                    </a>
                    <a class="button" href=sample>
                        {words().home_sample()}
                    </a>
                </div>
                <p class="muted">{words().home_private()}</p>
            </div>
            <WorkedExample />
        </div>
        <div class="grid">
            {cards.collect_view()}
            <section class="card">
                <h2>{words().home_sandbox()}</h2>
                <p>{words().home_sandbox_about()}</p>
                <a href=showcase::sandbox().href()>{words().open_sandbox()}</a>
            </section> <section class="card">
                <h2>{words().home_teach()}</h2>
                <p>{words().home_teach_about()}</p>
                <a href=Page::Learn.href()>{words().home_teach_link()}</a>
            </section>
        </div>
    }
}
