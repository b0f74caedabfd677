//! Judging a run as the Doom Speed Demo Archive does: its time, its kills and its category.
//!
//! An [`Analysis`] follows a game by its events, and notes the first [`Breach`] of each [`Rule`]. A
//! [`Category`] is a set of those rules. [`Claims`] are what the run's text file says of it.

mod analysis_file;
mod category;
mod claims;
mod kills;
mod rules;
mod signature;
mod time;

use std::collections::BTreeSet;

use ticlock_sim::tables::{Sprite, ThingFlags, ThingKind, Weapon};
use ticlock_sim::{
    Cheat, EventKind, Game, LevelResult, Life, Phase, Seat, Settings, State, Thing, ThingId,
    TicCommand, TicCommands,
};

pub use category::Category;
pub use claims::Claims;
pub(crate) use kills::KillCount;
pub use rules::{Breach, Rule};
pub use signature::Signature;
pub use time::RunTime;

/// The damage of a telefrag, which a pacifist may deal.
const TELEFRAG_DAMAGE: i32 = 10_000;

/// A finished level, with the archive's figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedLevel {
    /// Doom's own tally.
    pub result: LevelResult,
    /// The same, with a raised monster counted once and the final boss's not at all.
    pub counted_once: LevelResult,
    /// The monsters that were alive at the exit, but for the final boss's.
    pub missed_monsters: i32,
    /// The secrets that nobody found.
    pub missed_secrets: i32,
}

/// Follows a game from its first tic, to find which rules it keeps.
#[derive(Clone, Debug)]
pub struct Analysis {
    settings: Settings,
    levels: Vec<JudgedLevel>,
    /// The first of each rule, in order.
    breaches: Vec<Breach>,
    kills: KillCount,
    /// The barrels that a player has set off, directly or through others.
    lit_barrels: BTreeSet<Identity>,
    /// Who has asked for a new life, which the next tic gives.
    respawning: Option<Seat>,
    has_monsters: bool,
    has_weapons: bool,
}

impl Analysis {
    /// Starts with a `game` that has run no tic.
    pub fn new(game: &Game) -> Self {
        let mut analysis = Self {
            settings: game.state().settings,
            levels: Vec::new(),
            breaches: Vec::new(),
            kills: KillCount::default(),
            lit_barrels: BTreeSet::new(),
            respawning: None,
            has_monsters: false,
            has_weapons: false,
        };
        analysis.look_around(game);
        analysis
    }

    /// Takes in the tic that `game` has just run with `commands`.
    pub fn watch(&mut self, commands: &TicCommands, game: &Game) {
        let state = game.state();
        if let Some(seat) = self.respawning {
            self.broke(Rule::OneLife, state, || format!("player {seat} came back to life"));
        }
        let asks = state.present_players().find(|(_, player)| player.life == Life::Respawning);
        self.respawning = asks.filter(|_| state.phase == Phase::Level).map(|(seat, _)| seat);
        for (seat, command) in Seat::all().zip(commands) {
            command.iter().for_each(|command| self.judge_command(seat, command, state));
        }
        let (mut crushed, mut has_new_things) = (None, false);
        for event in game.events() {
            self.kills.note(&event.kind, state);
            match event.kind {
                EventKind::LevelStarted(_) => {
                    self.lit_barrels.clear();
                    has_new_things = true;
                }
                EventKind::LevelFinished(ref result) => self.judge_level(result, game),
                EventKind::Killed { .. } | EventKind::Hatched(_) => has_new_things = true,
                EventKind::Fired(_, Weapon::Fist | Weapon::Pistol | Weapon::Chainsaw) => {}
                EventKind::Fired(_, weapon) => self.broke(Rule::TysonWeapons, state, || {
                    format!("the {} was fired", in_words(weapon))
                }),
                EventKind::Crushing(victim) => crushed = Some(victim),
                EventKind::Damage { victim, inflictor, attacker, amount, .. } => {
                    let is_crushed = crushed.take() == Some(victim);
                    self.judge_hit(Hit { victim, inflictor, attacker, amount, is_crushed }, state);
                }
                _ => {}
            }
        }
        if has_new_things {
            self.look_around(game);
        }
    }

    /// Ends with the game's last tic. If that reached an exit, the level counts, as it does in Doom,
    /// which finishes it before finding that the demo is over.
    pub fn finish(&mut self, game: &Game) {
        if let Some(after) = after_last_exit(game) {
            self.watch(&TicCommands::default(), &after);
        }
    }

    /// The levels that were finished.
    pub fn levels(&self) -> &[JudgedLevel] {
        &self.levels
    }

    /// How long they took, if there are any.
    pub fn time(&self) -> Option<RunTime> {
        RunTime::of(self.levels.iter().map(|level| level.result.time))
    }

    /// Where `rule` was first broken.
    pub fn breach(&self, rule: Rule) -> Option<&Breach> {
        self.breaches.iter().find(|breach| breach.rule == rule)
    }

    fn keeps(&self, rule: Rule) -> bool {
        self.breach(rule).is_none()
    }

    fn broke(&mut self, rule: Rule, state: &State, cause: impl FnOnce() -> String) {
        if self.keeps(rule) {
            // A level ends at the start of the tic after the one that reaches its exit.
            let tic = state.tic.saturating_sub(1 + u32::from(rule.is_judged_at_exit()));
            let (map, level_time) = (state.level.map, state.level.time);
            self.breaches.push(Breach { rule, tic, map, level_time, cause: cause() });
        }
    }

    fn judge_command(&mut self, seat: Seat, command: &TicCommand, state: &State) {
        let TicCommand { forward, side, cheat, .. } = *command;
        for rule in [Rule::NoTurbo, Rule::NoSr50OnTurns, Rule::Walking] {
            if rule.forbids(command) {
                self.broke(rule, state, || {
                    format!("player {seat} moved with forward {forward}, side {side}")
                });
            }
        }
        let is_seating = matches!(cheat, Some(Cheat::Abandon | Cheat::Return | Cheat::TakeOver));
        if cheat.is_some() && !is_seating && !state.settings.netgame {
            self.broke(Rule::NoCheats, state, || "a cheat was typed".into());
        }
    }

    fn judge_hit(&mut self, hit: Hit, state: &State) {
        let (victim, attacker) =
            (&state.level[hit.victim], hit.attacker.map(|id| &state.level[id]));
        if let Some(seat) = victim.player {
            let cause = || {
                let culprit = match attacker.or(hit.inflictor.map(|id| &state.level[id])) {
                    Some(thing) => a_thing(thing),
                    None if hit.is_crushed => "a crusher".into(),
                    None => "the floor".into(),
                };
                format!("player {seat} was hurt by {culprit}")
            };
            self.broke(Rule::NoDamage, state, cause);
            if hit.inflictor.is_some() || hit.is_crushed {
                self.broke(Rule::OnlyFloorDamage, state, cause);
            }
            return;
        }
        let is_by_barrel =
            hit.inflictor.is_some_and(|id| self.lit_barrels.contains(&identity(id, state)));
        let is_by_player = attacker.is_some_and(|thing| thing.player.is_some());
        if hit.amount == TELEFRAG_DAMAGE || !(is_by_barrel || is_by_player) {
            return;
        }
        if victim.kind == ThingKind::Barrel {
            self.lit_barrels.insert(identity(hit.victim, state));
        } else {
            let means = if is_by_barrel { " with a barrel" } else { "" };
            self.broke(Rule::NoHarm, state, || format!("a player hurt {}{means}", a_thing(victim)));
        }
    }

    #[doc(alias = "dsda_WatchLevelCompletion")]
    fn judge_level(&mut self, result: &LevelResult, game: &Game) {
        let state = game.state();
        let secrets: i32 = result.scores.iter().flatten().map(|score| score.secrets).sum();
        let level = JudgedLevel {
            result: *result,
            counted_once: self.kills.counted_once(result),
            missed_monsters: self.kills.still_alive(state),
            missed_secrets: result.totals.secrets - secrets,
        };
        self.levels.push(level);
        let weapons = state.level.things().filter(|(_, thing)| is_weapon(thing, game)).count();
        let kills_short = result.totals.kills - self.kills.with_repeats(result);
        for (rule, count, noun, fate) in [
            (Rule::AllMonsters, level.missed_monsters, "monster", "left alive"),
            (Rule::FullKills, kills_short, "kill", "short of 100%"),
            (Rule::AllSecrets, level.missed_secrets, "secret", "not found"),
            (Rule::AllWeapons, weapons as i32, "weapon", "left behind"),
        ] {
            if count > 0 {
                let plural = if count == 1 { "" } else { "s" };
                self.broke(rule, state, || format!("{count} {noun}{plural} {fate}"));
            }
        }
    }

    /// Notes whether there is anything to spare or to collect.
    fn look_around(&mut self, game: &Game) {
        let state = game.state();
        let things = || state.level.things().map(|(_, thing)| thing);
        self.has_monsters = self.has_monsters
            || things().any(|thing| {
                thing.is(ThingFlags::COUNTS_AS_KILL)
                    || matches!(thing.kind, ThingKind::LostSoul | ThingKind::BossBrain)
            });
        // One can be picked up in the very tic in which it appears.
        let found = Weapon::Shotgun as usize..;
        self.has_weapons = self.has_weapons
            || things().any(|thing| is_weapon(thing, game))
            || state.players.iter().any(|player| player.weapons[found.clone()].contains(&true));
    }
}

#[derive(Clone, Copy)]
struct Hit {
    victim: ThingId,
    inflictor: Option<ThingId>,
    attacker: Option<ThingId>,
    amount: i32,
    is_crushed: bool,
}

/// A thing's id and its tic of birth, as the id alone goes to another thing in time.
type Identity = (ThingId, u32);

fn identity(id: ThingId, state: &State) -> Identity {
    (id, state.level[id].born)
}

/// The game one tic on, if its last tic reached an exit.
pub(crate) fn after_last_exit(game: &Game) -> Option<Game> {
    let mut after = game.state().is_exiting().then(|| game.clone())?;
    let idle = game.state().players.each_ref().map(|it| it.present.then(TicCommand::default));
    after.tick(&idle).ok().map(|()| after)
}

/// As in Doom, a pickup is known by its picture.
fn is_weapon(thing: &Thing, game: &Game) -> bool {
    use Sprite::{Bfug, Csaw, Laun, Mgun, Plas, Sgn2, Shot};
    matches!(
        game.tables()[thing.state].sprite.in_doom(),
        Some(Bfug | Mgun | Csaw | Laun | Plas | Shot | Sgn2)
    )
}

fn a_thing(thing: &Thing) -> String {
    let added = || format!("thing of type {}", thing.kind_id.index() + 1);
    let name = thing.kind_id.in_doom().map_or_else(added, in_words);
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// `ShotgunGuy` as "shotgun guy".
pub(crate) fn in_words(name: impl std::fmt::Debug) -> String {
    let mut words = String::new();
    for letter in format!("{name:?}").chars() {
        words.extend((letter.is_ascii_uppercase() && !words.is_empty()).then_some(' '));
        words.push(letter.to_ascii_lowercase());
    }
    words
}
