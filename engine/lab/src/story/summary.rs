//! A whole run in a few sentences.

use super::Story;

impl Story<'_> {
    /// What happened in this run, in a few sentences.
    pub fn summary(&self) -> String {
        let figures = self.log.figures();
        let slowest = figures.iter().map(|it| it.tics_per_second).fold(f64::INFINITY, f64::min);
        let (lost, stalls) =
            figures.iter().fold((0, 0), |sum, it| (sum.0 + it.packets_lost, sum.1 + it.stalls));
        format!(
            "The slowest machine showed {slowest:.1} tics a second. Packets lost: {lost}. Stalls: {stalls}."
        )
    }
}
