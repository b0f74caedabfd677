//! The settings that come in groups: one peer's, one link's, and a scripted event.

use std::time::Duration;

use ticlock_net::MAX_SEATS;

use super::events::{Action, Change, Route, ScriptedEvent};
use super::link::LINK;
use super::value::{MAX_SECONDS, choice, input_delay, millis, number, quote, unknown, whole};
use super::{Cheat, Place, Scenario, ScenarioError};
use crate::games::Corruption;

const MAX_NAME_BYTES: usize = 32;

/// A kind of group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    /// `[[peer]]`: a player's name and machine.
    Peer,
    /// `[[link]]`: a path that differs from the rest.
    Link,
    /// `[[event]]`: something that happens at a set time.
    Event,
}

impl Section {
    /// Every section, with its name in files and flags, and a line of help.
    pub const ALL: &[(&str, Self, &str)] = &[
        ("peer", Self::Peer, "One machine, such as player=2,drift_percent=1,tic_cost_ms=40"),
        ("link", Self::Link, "One path, such as from=1,to=3,round_trip_ms=200"),
        ("event", Self::Event, "A mishap, such as at_ms=1000,do=lose,from=1,to=2"),
    ];
}

pub(super) struct Field {
    pub key: String,
    pub value: String,
    pub place: Place,
}

/// A group being read. Whatever is left in it at the end is a mistake.
struct Group {
    place: Place,
    fields: Vec<Field>,
    known: Vec<&'static str>,
    mentions: Vec<(usize, Place)>,
}

type Outcome<T> = Result<T, ScenarioError>;

impl Group {
    fn take<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Outcome<Option<T>> {
        self.known.push(key);
        let Some(field) = self.fields.extract_if(.., |field| field.key == key).last() else {
            return Ok(None);
        };
        read(&field.value)
            .map(Some)
            .map_err(|problem| field.place.error(format!("{key} {problem}")))
    }

    /// A key that is missing has often been misspelt, and that line is the one to name.
    fn missing(&self, key: &str, example: &str) -> ScenarioError {
        let is_alike = |field: &&Field| strsim::jaro_winkler(&field.key.to_lowercase(), key) >= 0.8;
        match self.fields.iter().find(is_alike) {
            Some(field) => field.place.error(unknown("setting", &field.key, &[key])),
            None => self.place.error(format!("{key} is missing; add, say, {key} = {example}")),
        }
    }

    fn optional_player(&mut self, key: &'static str) -> Outcome<Option<usize>> {
        let place = self.fields.iter().find(|field| field.key == key).map(|it| it.place.clone());
        let index = self.take(key, |text| whole(text, 1..=MAX_SEATS))?.map(|number| number - 1);
        self.mentions.extend(index.zip(place));
        Ok(index)
    }

    fn player(&mut self, key: &'static str) -> Outcome<usize> {
        self.optional_player(key)?.ok_or_else(|| self.missing(key, "2"))
    }

    fn route(&mut self, usually_one_way: bool) -> Outcome<Route> {
        let (from, to) = (self.player("from")?, self.optional_player("to")?);
        if to == Some(from) {
            return Err(self.place.error("from and to are the same player; change one".into()));
        }
        let one_way =
            self.take("one_way", |text| choice(text, &[("true", true), ("false", false)]));
        Ok(Route { from, to, one_way: one_way?.unwrap_or(usually_one_way) })
    }

    fn change(&mut self) -> Outcome<Change> {
        let mut change = Change::default();
        for parser in LINK {
            change.0.extend(self.take(parser.setting.key, parser.parse)?);
        }
        Ok(change)
    }

    fn time(&mut self, key: &'static str) -> Outcome<Duration> {
        self.take(key, duration)?.ok_or_else(|| self.missing(key, "1000"))
    }

    fn event(&mut self) -> Outcome<ScriptedEvent> {
        type Reader = fn(&mut Group) -> Outcome<Action>;
        const ACTIONS: &[(&str, Reader)] = &[
            ("lose", |it| {
                let count = it.take("count", loss_count)?;
                Ok(Action::Lose(it.route(true)?, count.unwrap_or(1)))
            }),
            ("cut", |it| it.route(false).map(Action::Cut)),
            ("mend", |it| it.route(false).map(Action::Mend)),
            ("change", |it| Ok(Action::Change(it.route(false)?, it.change()?))),
            ("crash", |it| it.player("player").map(Action::Crash)),
            ("quit", |it| it.player("player").map(Action::Quit)),
            ("freeze", |it| Ok(Action::Freeze(it.player("player")?, it.time("for_ms")?))),
            ("flip", |it| Ok(Action::Corrupt(it.player("player")?, Corruption::FlipBit))),
            ("draw", |it| Ok(Action::Corrupt(it.player("player")?, Corruption::StrayDraw))),
        ];
        let place = self.fields.iter().find(|field| field.key == "at_ms");
        let place = place.map_or(&self.place, |field| &field.place).clone();
        let at = self.time("at_ms")?;
        let read = self.take("do", |text| choice(text, ACTIONS))?;
        let action = read.ok_or_else(|| self.missing("do", "\"lose\""))?(self)?;
        Ok(ScriptedEvent { at, action, place })
    }
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    number(text, 0.0..=MAX_SECONDS * 1000.0).map(millis)
}

pub(super) fn loss_count(text: &str) -> Result<u32, String> {
    whole(text, 1..=10_000)
}

fn name(text: &str) -> Result<String, String> {
    let fits = (1..=MAX_NAME_BYTES).contains(&text.len()) && !text.contains(char::is_control);
    fits.then(|| text.to_owned()).ok_or_else(|| {
        format!("cannot be {}; use 1 to {MAX_NAME_BYTES} bytes of plain text", quote(text))
    })
}

impl Scenario {
    /// Adds a group as a flag gives it: `key=value,key=value`.
    pub fn add(&mut self, section: Section, text: &str, place: Place) -> Outcome<()> {
        let field = |pair: &str| match pair.split_once('=') {
            Some((key, value)) => Ok(Field {
                key: key.trim().replace('-', "_"),
                value: value.trim().to_owned(),
                place: place.clone(),
            }),
            None => Err(place.error(format!("{} has no value; write key=value", quote(pair)))),
        };
        let fields = text.split(',').map(field).collect::<Outcome<_>>()?;
        self.add_fields(section, fields, place)
    }

    pub(super) fn add_fields(
        &mut self,
        section: Section,
        fields: Vec<Field>,
        place: Place,
    ) -> Outcome<()> {
        let mut group = Group { place, fields, known: Vec::new(), mentions: Vec::new() };
        match section {
            Section::Peer => self.read_peer(&mut group)?,
            Section::Link => self.links.push((group.route(false)?, group.change()?)),
            Section::Event => self.events.push(group.event()?),
        }
        self.mentions.append(&mut group.mentions);
        let Some(stray) = group.fields.first() else { return Ok(()) };
        let key = &stray.key;
        Err(stray.place.error(if Self::settings().any(|setting| setting.key == key) {
            format!("{key} does not belong in this group; move it above the first [[group]]")
        } else {
            unknown("setting", key, &group.known)
        }))
    }

    fn read_peer(&mut self, group: &mut Group) -> Outcome<()> {
        let machine = &mut self.machines[group.player("player")?];
        machine.name = group.take("name", name)?.or(machine.name.take());
        let drift = group.take("drift_percent", |text| number(text, -50.0..=50.0))?;
        machine.drift_percent = drift.unwrap_or(machine.drift_percent);
        let cost = group.take("tic_cost_ms", |text| number(text, 0.0..=1000.0))?;
        machine.tic_cost_ms = cost.unwrap_or(machine.tic_cost_ms);
        let cheat = group.take("cheat", |text| choice(text, Cheat::ALL))?;
        machine.cheat = cheat.unwrap_or(machine.cheat);
        if cheat.is_some() {
            self.places.insert("cheat", group.place.clone());
        }
        let delay = group.take("input_delay", input_delay)?;
        machine.input_delay = delay.or(machine.input_delay);
        Ok(())
    }
}
