//! The few moments that a terminal shows of a lesson.

use super::{Mark, Moment, Story};
use crate::log::{Log, What, micros};

const MOST_MOMENTS: usize = 12;
const LEAST_TROUBLE: usize = 4;
const EXAMPLES: usize = 4;

impl Story<'_> {
    /// A moment's line, with any details under it.
    #[doc(hidden)]
    pub fn line_with_details(&self, moment: &Moment) -> String {
        let details = self.details(moment).map_or(String::new(), |table| table.to_string());
        let rows = details.lines().map(|row| format!("\n{:16}{}", "", row.trim_end()));
        self.line(moment) + &rows.collect::<String>()
    }

    /// The opening, and the moments that best go with it.
    #[doc(hidden)]
    pub fn excerpt(&self) -> Vec<String> {
        use Mark::*;
        let Some(opening) = self.opening() else { return Vec::new() };
        let (moments, mark) = (&self.moments, self.moments[opening].mark);
        let end = self.first_at(self.log.focus + 2 * micros(Log::GLIMPSE));
        let mut chosen = self.trouble(opening, end);
        if matches!(mark, Shot | Course | Omitted | Rollback) {
            let alike = (opening..moments.len()).filter(|&index| moments[index].mark == mark);
            chosen = alike.take(EXAMPLES).collect();
        } else if chosen.len() < LEAST_TROUBLE {
            let follows =
                |index: &usize| !matches!(mark, Cheat | Alarm) || moments[*index].mark == mark;
            let room = if mark == Cheat { EXAMPLES } else { MOST_MOMENTS } - chosen.len();
            let more = (opening..end).filter(follows).filter(|index| !chosen.contains(index));
            chosen.extend(Vec::from_iter(more.take(room)));
        }
        chosen.sort();
        let line = |index: usize| match index == opening {
            true => self.line_with_details(&moments[index]),
            false => self.line(&moments[index]),
        };
        chosen.into_iter().map(line).collect()
    }

    /// The opening, the first of each kind of trouble until `end`, and of incidents at any time, since
    /// their causes and sequels may be seconds away.
    fn trouble(&self, opening: usize, end: usize) -> Vec<usize> {
        let moments = &self.moments;
        let nearby = (opening..end).filter(|&index| moments[index].mark.is_notable());
        let incidents = (0..moments.len()).filter(|&index| moments[index].mark == Mark::Alarm);
        let mut chosen = vec![opening];
        for index in nearby.chain(incidents) {
            let is_drift = matches!(self.log.entries[index].what, What::Apart { .. });
            let tells_it = |&earlier: &usize| {
                earlier == index || !is_drift && moments[earlier].is_like(&moments[index])
            };
            if chosen.len() < MOST_MOMENTS && !chosen.iter().any(tells_it) {
                chosen.push(index);
            }
        }
        chosen
    }
}
