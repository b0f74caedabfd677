//! The small tables that go under some sentences.

use ticlock_statesync::{CourseChange, Omission, Point, Shot};

use super::prose::list;
use super::{Moment, Story};
use crate::games::command_fields;
use crate::log::{Evidence, Lane, What};
use crate::table::Table;

impl Story<'_> {
    /// The values behind a moment's sentence. Most moments have none.
    #[doc(hidden)]
    pub fn details(&self, moment: &Moment) -> Option<Table> {
        match &moment.entry.what {
            What::Judged(shot) => shot_table(shot),
            What::Steered(change) => Some(course_table(change)),
            What::LeftOut(omission) => Some(omission_table(omission)),
            _ => moment.entry.evidence.as_deref().map(|it| self.evidence_table(moment, it)),
        }
    }

    fn evidence_table(&self, moment: &Moment, evidence: &Evidence) -> Table {
        let (lanes, fields) =
            (&self.log.lanes, |bytes: &[u8]| command_fields(self.log.game, bytes));
        let [me, other] = [moment.lane, moment.other].map(|lane| lanes[lane].as_str());
        match evidence {
            Evidence::Differences(fields) => {
                let rows =
                    fields.iter().map(|it| [&it.field, &it.ours, &it.theirs].map(String::clone));
                Table::of_words(["Field", me, other], rows)
            }
            Evidence::Guess { tic, guess, real, .. } => {
                let pairs = fields(guess).into_iter().zip(fields(real));
                let rows = pairs.map(|((name, guess), (_, real))| [name.to_owned(), guess, real]);
                Table::of_words([&format!("{other}, tic {tic}"), "Guess", "Real"], rows)
            }
            Evidence::Sides { ours, theirs, .. } => {
                let row = |fate: &str, side: &[Lane]| {
                    [fate.to_owned(), list(side.iter().map(|&lane| &lanes[lane]))]
                };
                Table::of_words(
                    ["State", "Held by"],
                    [row("Given up", ours), row("Loaded", theirs)],
                )
            }
            Evidence::Commands(commands) => {
                let rows = lanes.iter().zip(commands).map(|(name, bytes)| {
                    [name.clone(), list(fields(bytes).into_iter().map(|(_, value)| value))]
                });
                Table::of_words(["Player", "Command"], rows)
            }
        }
    }
}

fn place([x, y]: Point) -> String {
    format!("({x}, {y})")
}

fn shot_table(shot: &Shot) -> Option<Table> {
    let hit = shot.hit.filter(|_| shot.is_rewound)?;
    let tics = [shot.tic.saturating_sub(shot.behind), shot.tic].map(|tic| tic.to_string());
    let row = |name: &str, [then, now]: [String; 2]| [name.to_owned(), then, now];
    let cover = hit.is_covered.then(|| row("In sight", ["yes", "no"].map(str::to_owned)));
    let rows = [row("Tic", tics), row("Position", [hit.judged_at, hit.now_at].map(place))];
    Some(Table::of_words(["The victim", "Rewound", "Now"], rows.into_iter().chain(cover)))
}

fn course_table(change: &CourseChange) -> Table {
    let row = |name: &str, old, new| [name.to_owned(), place(old), place(new)];
    let position = row("Position now", change.guessed_at, change.now_at);
    Table::of_words(
        ["Course", "Old", "New"],
        [position, row("Step a tic", change.old_step, change.new_step)],
    )
}

fn omission_table(omission: &Omission) -> Table {
    let named = omission.first_waiting.iter();
    let rows =
        named.map(|(name, away)| [name.clone(), away.map_or("-".into(), |it| it.to_string())]);
    let rest = (omission.waiting as usize).saturating_sub(omission.first_waiting.len());
    let rest = (rest > 0).then(|| [format!("and {rest} more"), String::new()]);
    Table::of_words(["Left out", "Units away"], rows.chain(rest))
}
