//! Moments, as a terminal shows them.

use ticlock_lab::log::What;
use ticlock_lab::{Log, Mark, Moment, Story};

const MOST_MOMENTS: usize = 12;
const LEAST_TROUBLE: usize = 4;
const EXAMPLES: usize = 4;

/// A moment's line, with any details under it.
pub fn told(story: &Story, moment: &Moment) -> String {
    let details = story.details(moment).map_or(String::new(), |table| table.to_string());
    let rows = details.lines().map(|row| format!("\n{:16}{}", "", row.trim_end()));
    story.line(moment) + &rows.collect::<String>()
}

/// The opening, and the moments that best go with it.
pub fn excerpt(story: &Story) -> Vec<String> {
    use Mark::*;
    let Some(opening) = story.opening() else { return Vec::new() };
    let (moments, mark) = (&story.moments, story.moments[opening].mark);
    let end = story.first_at(story.log.focus + 2 * Log::GLIMPSE.as_micros() as u64);
    let mut chosen = trouble(story, opening, end);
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
        true => told(story, &moments[index]),
        false => story.line(&moments[index]),
    };
    chosen.into_iter().map(line).collect()
}

/// The opening, the first of each kind of trouble until `end`, and of incidents at any time, since
/// their causes and sequels may be seconds away.
fn trouble(story: &Story, opening: usize, end: usize) -> Vec<usize> {
    let moments = &story.moments;
    let nearby = (opening..end).filter(|&index| moments[index].mark.is_notable());
    let incidents = (0..moments.len()).filter(|&index| moments[index].mark == Mark::Alarm);
    let mut chosen = vec![opening];
    for index in nearby.chain(incidents) {
        let is_drift = matches!(story.log.entries[index].what, What::Apart { .. });
        let tells_it = |&earlier: &usize| {
            earlier == index || !is_drift && moments[earlier].is_like(&moments[index])
        };
        if chosen.len() < MOST_MOMENTS && !chosen.iter().any(tells_it) {
            chosen.push(index);
        }
    }
    chosen
}
