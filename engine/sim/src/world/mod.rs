//! The rules of play inside a level.
//!
//! A [`World`] borrows the game for one tic. Its methods are spread over the modules below, by
//! subject, because in Doom everything can reach everything: a step can pick up an item, cross a
//! line, teleport, and kill whoever stood at the far end.

mod actions;
mod combat;
mod editing;
mod forces;
mod monsters;
mod physics;
mod players;
mod schedule;
mod setup;
mod specials;
mod things;
mod thinkers;

use std::ops::{Index, IndexMut};

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineId, SectorId};
use ticlock_wad_tools::{IwadKind, MapName};

pub(crate) use physics::sight::can_see;
pub use players::pickups::Pickup;
pub(crate) use setup::{DOOM2_MONSTERS, empty_level};
pub(crate) use specials::generalised::GENERALISED;
pub(crate) use specials::line_features::{Feature, ScrollControl, Scrolled};
pub use specials::line_types::{LinePurpose, LineRole, Lock, Trigger, line_role, line_role_under};
pub(crate) use specials::sector_types::{KIND, is_known_sector_type};
pub(crate) use things::new_thing;

use crate::compat::Compat;
use crate::state::{Extra, StaleGlobals, Transition};
use crate::tables::{KindRow, Sound, SoundId, StateId, Tables, ThingFlags};
use crate::*;

pub(crate) struct World<'a> {
    content: &'a Content,
    geometry: &'a Geometry,
    tables: &'a Tables,
    settings: &'a Settings,
    compat: &'a Compat,
    tic: u32,
    random: &'a mut Random,
    players: &'a mut BySeat<Player>,
    level: &'a mut Level,
    /// Whether no overrun has moved the blockmap.
    has_map_grid: bool,
    pending: &'a mut Option<Transition>,
    stale_globals: &'a mut StaleGlobals,
    scratch: &'a mut Scratch,
    /// The thing whose turn it is.
    thinking: Option<ThingId>,
    /// A bit for each seat whose player is present.
    present: u8,
}

/// Working memory. Nothing in it outlives a tic, except as spare capacity or as a hint.
///
/// Where Doom keeps a value in a global that a nested call can overwrite, and demos depend on
/// that, it is here and not in a local.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub events: Vec<Event>,
    /// The first thing that went wrong. The tic still runs to its end.
    pub fault: Option<GameError>,
    schedule: schedule::Schedule,
    friends: monsters::FriendList,
    recent_traces: physics::recent_traces::RecentTraces,
    /// One for each thing that has been refitted.
    footprints: Vec<Option<physics::sector_change::Footprint>>,
    probe: physics::collision::Probe,
    sector_change: physics::sector_change::SectorChange,
    intercepts: Vec<physics::trace::Intercept>,
    blast: combat::Blast,
    noise: monsters::NoiseFlood,
    obstructions: physics::sight::Obstructions,
    seen_lines: LineMarks,
    lines_under: Vec<LineId>,
    last_aimed_at: Option<ThingId>,
    bullet_slope: Fixed,
    /// How many frame changes are under way inside one another.
    frame_depth: u32,
    /// The frames of no length that those changes have passed through.
    instant_frames: Vec<StateId>,
    touches: physics::touch_lists::TouchScratch,
    referenced: Vec<bool>,
}

impl Scratch {
    /// For when the things are changed other than through a [`World`].
    pub fn forget_things(&mut self) {
        self.schedule.forget();
        self.friends.forget();
    }

    /// For when another map is loaded.
    pub fn forget_map(&mut self) {
        self.forget_things();
        self.recent_traces = Default::default();
        self.footprints.clear();
    }
}

/// Which lines the current search has met, as a line can be in many cells (`validcount`).
#[derive(Debug, Default)]
#[doc(alias = "validcount")]
struct LineMarks {
    search: u64,
    met_in: Vec<u64>,
}

impl LineMarks {
    fn start_search(&mut self) {
        self.search += 1;
    }

    fn first_visit(&mut self, line: LineId) -> bool {
        std::mem::replace(&mut self.met_in[line.index()], self.search) != self.search
    }
}

impl<'a> World<'a> {
    pub fn new(game: &'a mut Game) -> Self {
        let Game { content, geometry, tables, compat, state, scratch } = game;

        scratch.seen_lines.met_in.resize(geometry.map.lines.len(), 0);
        Self {
            content,
            geometry,
            tables,
            compat,
            settings: &state.settings,
            tic: state.tic,
            random: &mut state.random,
            present: state.players.iter().rfold(0, |bits, it| bits << 1 | u8::from(it.present)),
            players: &mut state.players,
            has_map_grid: state.level.grid == geometry.grid,
            level: &mut state.level,
            pending: &mut state.pending,
            stale_globals: &mut state.stale_globals,
            scratch,
            thinking: None,
        }
    }

    /// Plays the rest of a tic, once the players have had their turns (`P_Ticker`).
    #[doc(alias = "P_Ticker")]
    pub fn finish_tic(&mut self) {
        self.run_thinkers();
        self.check_limits();
        self.release_buttons();
        self.respawn_an_item();
        // A bouncer can read this without having set it, and a snapshot does not hold it.
        self.scratch.probe.ceiling_line = None;
        self.level.time = self.level.time.wrapping_add(1);
    }

    fn check_limits(&mut self) {
        let Settings { mode, time_limit, frag_limit, .. } = *self.settings;
        let tics_played = self.level.time.wrapping_add(1);
        let out_of_time = |minutes| tics_played == u32::from(minutes) * 60 * TICS_PER_SECOND;
        let has_winner = |frags| self.best_score() >= Some(i32::from(frags));
        if mode.is_deathmatch()
            && (time_limit.is_some_and(out_of_time) || frag_limit.is_some_and(has_winner))
        {
            self.exit_level();
        }
    }

    /// The frags of the leading team, or without teams, of the leading player.
    fn best_score(&self) -> Option<i32> {
        if !self.settings.has_teams() {
            return self.present_seats().map(|seat| self[seat].score.net_frags(seat)).max();
        }
        let frags = || self.present_seats().map(|seat| (seat, self[seat].score.team_frags(seat)));
        Team::ALL.into_iter().map(|team| team.score(frags())).max()
    }

    #[doc(alias("G_ExitLevel", "G_SecretExitLevel"))]
    fn exit_level(&mut self) {
        *self.pending = Some(Transition::Exit { secret: false });
    }

    fn take_secret_exit(&mut self) {
        let secret = self.iwad().has_episodes()
            || self.content.wads().has_map(MapName::Numbered(31))
            || self.map_entry().is_some_and(|entry| entry.next_secret.is_some());
        *self.pending = Some(Transition::Exit { secret });
    }

    fn map_entry(&self) -> Option<&'a MapEntry> {
        self.content.map_entry(self.level.map, self.compat)
    }

    fn present_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let present = self.present;
        Seat::all().filter(move |seat| present >> seat.index() & 1 != 0)
    }

    /// The first player who is present, going round the seats from `seat`.
    #[inline]
    fn present_from(&self, seat: Seat) -> Option<Seat> {
        if self.present == 1 {
            return Some(Seat::FIRST);
        }
        let all = self.present & u8::MAX >> (Seat::COUNT - self.settings.seat_count());
        let later = all & u8::MAX << seat.index();
        Seat::new(if later == 0 { all } else { later }.trailing_zeros() as usize)
    }

    fn info(&self, thing: ThingId) -> &'a KindRow {
        &self.tables[self[thing].kind_id]
    }

    #[inline]
    fn extra(&self, thing: ThingId) -> &Extra {
        self.level.extension.extras.get(thing.index()).unwrap_or(&Extra::NEW)
    }

    fn extra_mut(&mut self, thing: ThingId) -> &mut Extra {
        self.disturb(thing);
        let extras = &mut self.level.extension.extras;
        if thing.index() >= extras.len() {
            extras.resize(thing.index() + 1, Extra::NEW);
        }
        &mut extras[thing.index()]
    }

    /// Comes before any change to a thing. The one whose turn it is will be looked at afterwards.
    #[inline(always)]
    fn disturb(&mut self, id: ThingId) {
        if self.thinking != Some(id) {
            self.disturb_other(id);
        }
    }

    #[cold]
    #[inline(never)]
    fn disturb_other(&mut self, id: ThingId) {
        self.scratch.schedule.disturb(id, &mut self.level.things[id.index()]);
        self.scratch.friends.note(id);
    }

    /// Whether a thing has one of MBF's three flags, whose bits mean nothing before it.
    #[inline]
    fn is_mbf(&self, thing: ThingId, flag: ThingFlags) -> bool {
        self.compat.mbf_things && self[thing].is(flag)
    }

    /// Whether it is alive, and of a kind that can wake.
    fn is_sentient(&self, thing: ThingId) -> bool {
        self[thing].health > 0 && self.info(thing).see != StateId::NULL
    }

    /// The player whose own body this is. A voodoo doll is nobody's.
    fn owner(&self, thing: ThingId) -> Option<Seat> {
        self[thing].player.filter(|&seat| self[seat].body == Some(thing))
    }

    /// The player whose eyes move with this body.
    fn viewer(&self, thing: ThingId) -> Option<Seat> {
        if self.compat.dolls_leave_view_alone { self.owner(thing) } else { self[thing].player }
    }

    fn has_sky(&self, sector: SectorId) -> bool {
        Some(self[sector].ceiling_flat) == self.geometry.sky_flat
    }

    fn body_of(&self, seat: Seat) -> ThingId {
        self[seat].body.unwrap_or(things::nobody())
    }

    fn iwad(&self) -> IwadKind {
        self.content.wads().iwad_kind()
    }

    /// Whether the level's time is a multiple of `period`.
    fn every(&self, period: u32) -> bool {
        self.level.time.is_multiple_of(period)
    }

    fn fail(&mut self, error: GameError) {
        self.scratch.fault.get_or_insert(error);
    }

    fn emit(&mut self, kind: EventKind) {
        self.scratch.events.push(Event { tic: self.tic, kind });
    }

    fn tell(&mut self, seat: Seat, message: Message) {
        self.emit(EventKind::Message(seat, message));
    }

    fn play(&mut self, sound: impl Into<SoundId>, source: SoundSource) {
        let sound = sound.into();
        match sound.in_doom() {
            Some(Sound::Silence) => {}
            Some(sound) => self.emit(EventKind::Sound(sound, source)),
            None => self.emit(EventKind::AddedSound(sound, source)),
        }
    }

    fn sound(&mut self, thing: ThingId, sound: impl Into<SoundId>) {
        self.play(sound, SoundSource::Thing(thing, self[thing].position));
    }

    fn sector_sound(&mut self, sector: SectorId, sound: Sound) {
        self.play(sound, SoundSource::Sector(sector, self.geometry[sector].centre));
    }
}

/// Adds one to a score, which a stranger's snapshot may have left at any value.
fn count(score: &mut i32) {
    *score = score.wrapping_add(1);
}

impl Index<ThingId> for World<'_> {
    type Output = Thing;
    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        &self.level[id]
    }
}

impl IndexMut<ThingId> for World<'_> {
    #[inline(always)]
    fn index_mut(&mut self, id: ThingId) -> &mut Thing {
        self.disturb(id);
        &mut self.level.things[id.index()]
    }
}

macro_rules! parts {
    ($($id:ident: $key:ty => $part:ty = $($field:ident).+[$index:expr];)*) => {$(
        impl Index<$key> for World<'_> {
            type Output = $part;
            #[inline]
            fn index(&self, $id: $key) -> &$part {
                &self.$($field).+[$index]
            }
        }

        impl IndexMut<$key> for World<'_> {
            #[inline]
            fn index_mut(&mut self, $id: $key) -> &mut $part {
                &mut self.$($field).+[$index]
            }
        }
    )*};
}

parts! {
    id: SectorId => Sector = level.sectors[id.index()];
    seat: Seat => Player = players[seat];
}
