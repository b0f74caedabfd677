//! The results, as rows of a Markdown table.

/// What a row's figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times better than the best of the other engines.
    Beats(f64),
    AtMost(f64),
}

/// Another engine's name and its figure. In every row, less is better.
pub type Peer<'a> = (&'a str, f64);

pub fn print_heading() {
    println!("| Work | ticlock | Others | Ratio | Target | Met |\n|---|---|---|---|---|---|");
}

pub fn print_row(work: &str, unit: &str, ours: f64, peers: &[Peer], target: Target) {
    let show = |figure: f64| {
        let decimals = (2.0 - figure.log10().floor()).clamp(0.0, 3.0) as usize;
        format!("{figure:.decimals$}{unit}")
    };
    let others = Vec::from_iter(peers.iter().map(|&(name, its)| format!("{name} {}", show(its))));
    let ratio = peers.iter().map(|(_, theirs)| theirs / ours).reduce(f64::min);
    let (wanted, met) = match target {
        Target::Beats(times) => (format!("≥ {times}×"), ratio.is_some_and(|ratio| ratio >= times)),
        Target::AtMost(limit) => (format!("≤ {limit}{unit}"), ours <= limit),
    };
    println!(
        "| {work} | {} | {} | {} | {wanted} | {} |",
        show(ours),
        others.join(", "),
        ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×")),
        if met { "yes" } else { "no" }
    );
}
