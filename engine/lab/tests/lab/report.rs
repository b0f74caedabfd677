use ticlock_lab::{Comparison, Model, Scenario, Story, Sweep};

use crate::browser::Browser;
use crate::common::*;

/// The modules' names, the data, and the one that starts the page.
const SCRIPTS: usize = 3;
const ODD_NAMES: &str = "peer:player=1,name=<script> peer:player=2,name=</script><b>{a}&amp; \
    title=<img/src=x/onerror=alert(1)>/*SCRIPTS*/";

#[test]
fn names_never_become_markup_or_blanks_in_a_sentence() {
    let log = lesson("lost-packet", ODD_NAMES);
    let story = Story::of(&log);
    assert!(saying(&log, "loses")[0].starts_with("</script><b>{a}&amp; sends <script> tic "));
    let diagram = story.diagram(1_000_000..1_500_000);
    assert!(
        diagram.contains("&lt;script&gt;")
            && !diagram.contains("<script")
            && !diagram.contains("<img")
    );
    assert_eq!(story.report().matches("</script>").count(), SCRIPTS);
}

#[test]
fn the_report_names_nothing_outside_itself() {
    let report = Story::of(&lesson("perfect-lan", "")).report();
    assert!(["http:", "https:", " src=", "<link"].iter().all(|outside| !report.contains(outside)));
}

#[test]
#[ignore = "needs chromium"]
fn clicking_a_lost_packet_explains_and_decodes_it() {
    let log = lesson("lost-packet", "");
    let story = Story::of(&log);
    let lost = story.moments.iter().find(|it| it.mark == ticlock_lab::Mark::Lost).unwrap();
    let mut page = Browser::showing(&story.report());

    page.click("#diagram path.resend");
    assert!(page.text("#sentence").ends_with("going back as it was asked to."));
    page.click("#diagram .lost");
    assert_eq!(page.text("#sentence"), story.sentence(lost));
    assert!(page.text("#sentence").contains("the network loses the packet"));
    let counters = lost.counters.unwrap();
    assert_eq!(page.text("#maketic"), counters.maketic.to_string());
    assert_eq!(page.text("#gametic"), counters.gametic.to_string());
    assert_eq!(page.count(".ring .slot"), 2 * 12);
    assert!(page.text("#detail").contains(&format!("first tic {}", counters.maketic - 1)));

    page.click("#export");
    let saved = std::fs::read_to_string(page.download("diagram.svg")).unwrap();
    assert!(
        saved.starts_with("<svg xmlns=")
            && saved.contains("class=\"lost\"")
            && saved.contains("<style>")
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_page_says_what_the_terminal_says_at_every_step() {
    for (name, model) in [("lost-packet", "classic"), ("desync", "rollback")] {
        let log = lesson(name, &format!("players=2 seconds=1.6 sync={model}"));
        let story = Story::of(&log);
        let walk = format!(
            "(step => {{ for (let n = 0; n < {0}; n++) step('previous');
                return Array.from({{ length: {0} }}, () => step('next'));
            }})(id => {{ const said = document.getElementById('sentence').textContent;
                document.getElementById(id).click();
                return said; }})",
            story.moments.len()
        );
        let sentences: Vec<_> = story.moments.iter().map(|it| story.sentence(it)).collect();
        let shown: Vec<String> =
            serde_json::from_value(Browser::showing(&story.report()).eval(&walk)).unwrap();
        assert_eq!(
            shown.iter().zip(&sentences).find(|(shown, said)| shown != said),
            None,
            "{name}"
        );
    }
}

#[test]
fn a_plot_of_many_models_keeps_its_legend_inside_the_picture() {
    let models = Model::ALL.iter().flat_map(|(name, _)| [name.to_string(), format!("{name}-tcp")]);
    let (models, sweep) = (Vec::from_iter(models), Sweep::parse("loss=0").unwrap());
    let scenario = Scenario::default().with("seconds", 1).unwrap();
    let plot = Comparison::run(&scenario, &sweep, &models, &CONTENT).unwrap().plot();
    let entries = plot.split("translate(").skip(1 + 3);
    let lefts = entries.map(|entry| entry.split(' ').next().unwrap().parse::<f64>().unwrap());
    let rights = lefts.zip(&models).map(|(left, name)| left + 34.0 + 7.0 * name.len() as f64);
    assert_eq!(rights.filter(|&right| right <= 960.0).count(), models.len());
}

#[test]
#[ignore = "needs chromium"]
fn the_page_draws_the_shapes_and_numbers_of_the_svg() {
    let log = lesson("lost-packet", "");
    let story = Story::of(&log);
    let mut page = Browser::showing(&story.report());
    page.eval("document.getElementById('diagram').style.width = '960px'");
    page.click("#next");
    let svg = story.diagram(log.focus..log.focus + 500_000);
    let parse =
        format!("new DOMParser().parseFromString({svg:?}, 'image/svg+xml').documentElement");
    let [drawn, saved] = ["document.getElementById('diagram')", &parse].map(|root| {
        page.eval(&format!(
            "[...{root}.querySelectorAll(':scope > path:not(.grid, .now, .halo), .number')]
                .map(node => node.getAttribute('d') ?? node.getAttribute('x') + node.textContent)"
        ))
    });
    assert!(drawn.as_array().unwrap().len() > 100);
    assert_eq!(drawn, saved);
}

#[test]
#[ignore = "needs chromium"]
fn a_player_named_script_is_shown_as_text() {
    let mut page = Browser::showing(&Story::of(&lesson("lost-packet", ODD_NAMES)).report());
    assert_eq!(page.text("#diagram .name"), "<script>");
    assert_eq!(page.text("#figures td"), "<script>");
    assert!(page.text("#sentence").starts_with("</script><b>{a}&amp; sends <script> tic "));
    assert_eq!(page.text("h1"), "<img/src=x/onerror=alert(1)>/*SCRIPTS*/");
    assert_eq!((page.count("script"), page.count("img")), (SCRIPTS as u64, 0));
}

#[test]
#[ignore = "needs chromium"]
fn a_ten_minute_match_draws_a_bounded_number_of_shapes_at_every_scale() {
    let log = play("seconds=600 loss_percent=10 sync=rollback");
    let mut page = Browser::showing(&Story::of(&log).report());
    for _ in 0..12 {
        assert!((100..5000).contains(&page.count("#diagram *")));
        page.click("#zoom-out");
    }
    assert!(page.text("#hint").starts_with("Only trouble"));
    (0..10).for_each(|_| page.click("#zoom-in"));
    page.click("#speed");
    page.click("#next-notable");
    let seconds: f64 = page.text("#when").trim_end_matches(" s").parse().unwrap();
    assert_near(seconds, 280.0, 25.0);
}
