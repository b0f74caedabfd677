//! The few settings that a page offers as controls.

use serde::Serialize;

use super::events::Action;
use super::knob_table::{KNOBS, KnobSpec, Read, Values};
use super::link::{LINK, Link};
use super::sections::{Field, Section, duration, loss_count};
use super::value::unknown;
use super::{Place, Scenario, ScenarioError};

const ALWAYS: [&str; 3] = ["sync", "round_trip_ms", "loss_percent"];

/// A control for one setting of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Knob {
    /// What [`Scenario::with_knob`] calls it.
    pub key: String,
    /// A few words to put beside it.
    pub label: String,
    /// A sentence on what it does.
    pub help: &'static str,
    /// Where it stands.
    pub value: String,
    /// Where it may stand.
    #[serde(flatten)]
    pub values: KnobValues,
}

/// The values that a [`Knob`] offers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum KnobValues {
    /// The numbers from `min` to `max`, `step` apart.
    Range { min: f64, max: f64, step: f64 },
    /// These words.
    Choices { choices: Vec<String> },
}

/// A knob's key, such as `ticdup` or `peer2.drift_percent`, taken apart.
#[derive(Clone, Copy)]
struct Address<'a> {
    /// The kind of group, and which one, from 0.
    group: Option<(Section, usize)>,
    setting: &'a str,
}

impl<'a> Address<'a> {
    fn parse(key: &'a str) -> Self {
        let grouped = key.split_once('.').and_then(|(group, setting)| {
            Section::ALL.iter().find_map(|&(name, section, _)| {
                let number: usize = group.strip_prefix(name)?.parse().ok()?;
                Some(Self { group: Some((section, number.checked_sub(1)?)), setting })
            })
        });
        grouped.unwrap_or(Self { group: None, setting: key })
    }

    fn spec(self) -> Option<&'static KnobSpec> {
        KNOBS.iter().find(|spec| spec.key == self.setting)
    }
}

/// Reads the `knobs` setting.
pub(super) fn list(text: &str) -> Result<Vec<String>, String> {
    let keys = text.split([',', ' ']).filter(|key| !key.is_empty());
    keys.map(|key| match Address::parse(key).spec() {
        Some(_) => Ok(key.to_owned()),
        None => {
            let known = Vec::from_iter(KNOBS.iter().map(|spec| spec.key));
            Err(format!("has a mistake: {}", unknown("knob", key, &known)))
        }
    })
    .collect()
}

impl Scenario {
    /// The model, the round trip, the loss and the scenario's own `knobs`, less those that the
    /// model ignores. Each offers only values that fit the other settings as they stand.
    #[doc(hidden)]
    pub fn knobs(&self) -> Vec<Knob> {
        let own = self.knobs.iter().map(String::as_str).filter(|key| !ALWAYS.contains(key));
        ALWAYS.into_iter().chain(own).filter_map(|key| self.knob(key)).collect()
    }

    /// This scenario with one knob turned. [`Scenario::check`] says whether it fits the rest.
    #[doc(hidden)]
    pub fn with_knob(mut self, key: &str, value: &str) -> Result<Self, ScenarioError> {
        let (address, place) = (Address::parse(key), Place::flag(key));
        let Some((section, index)) = address.group else { return self.with(key, value) };
        if self.reading(address).is_none() {
            let offered = self.knobs();
            let keys = Vec::from_iter(offered.iter().map(|knob| knob.key.as_str()));
            return Err(place.error(unknown("knob", key, &keys)));
        }
        let refuse = |problem| place.error(format!("{} {problem}", address.setting));
        let change = match section {
            Section::Peer => {
                let fields = [("player", (index + 1).to_string()), (address.setting, value.into())];
                let field = |(key, value): (&str, _)| Field {
                    key: key.to_owned(),
                    value,
                    place: place.clone(),
                };
                self.add_fields(section, fields.map(field).into(), place.clone())?;
                None
            }
            Section::Link => Some(&mut self.links[index].1),
            Section::Event => match &mut self.events[index].action {
                Action::Change(_, change) => Some(change),
                Action::Lose(_, count) => {
                    loss_count(value).map(|it| *count = it).map_err(refuse).map(|()| None)?
                }
                Action::Freeze(_, time) => {
                    duration(value).map(|it| *time = it).map_err(refuse).map(|()| None)?
                }
                _ => None,
            },
        };
        let parser = LINK.iter().find(|parser| parser.setting.key == address.setting);
        if let Some((change, parser)) = change.zip(parser) {
            change.0.push((parser.parse)(value).map_err(refuse)?);
        }
        Ok(self)
    }

    /// The first of the scenario's own knobs that is attached to nothing.
    pub(super) fn loose_knob(&self) -> Option<&String> {
        self.knobs.iter().find(|key| self.reading(Address::parse(key)).is_none())
    }

    fn knob(&self, key: &str) -> Option<Knob> {
        let address = Address::parse(key);
        let (spec, value) = (address.spec()?, self.reading(address)?);
        if Self::settings().any(|it| it.key == spec.key && !it.applies_to(self.model)) {
            return None;
        }
        let fits = |value: &str| {
            self.clone().with_knob(key, value).and_then(|turned| turned.check()).is_ok()
        };
        let choices = |offered: &mut dyn Iterator<Item = &str>| {
            let offered = offered.filter(|&choice| choice == value || fits(choice));
            let mut choices = Vec::from_iter(offered.map(str::to_owned));
            if !choices.contains(&value) {
                choices.push(value.clone());
            }
            KnobValues::Choices { choices }
        };
        let values = match spec.values {
            Values::Models => choices(&mut super::Model::ALL.iter().map(|&(name, _)| name)),
            Values::Words(words) => choices(&mut words.split(' ')),
            Values::Range(min, max, step) => {
                let now: f64 = value.parse().ok()?;
                let notches = (min..=max).step_by(step).map(f64::from);
                let mut fitting =
                    notches.collect::<Vec<_>>().into_iter().filter(|it| fits(&it.to_string()));
                let (min, max) =
                    (fitting.next().unwrap_or(now), fitting.next_back().unwrap_or(now));
                KnobValues::Range { min: min.min(now), max: max.max(now), step: step as f64 }
            }
        };
        let label = match self.owner(address) {
            Some(lane) => format!("{}: {}", self.lanes().get(lane)?, spec.label.to_lowercase()),
            None => spec.label.to_owned(),
        };
        Some(Knob { key: key.to_owned(), label, help: spec.help, value, values })
    }

    /// The player whose machine, link or mishap the knob changes.
    fn owner(&self, address: Address) -> Option<usize> {
        match address.group? {
            (Section::Peer, lane) => Some(lane),
            (Section::Link, index) => Some(self.links.get(index)?.0.from),
            (Section::Event, index) => match self.events.get(index)?.action {
                Action::Lose(route, _) | Action::Change(route, _) => Some(route.from),
                Action::Freeze(lane, _) => Some(lane),
                _ => None,
            },
        }
    }

    fn reading(&self, address: Address) -> Option<String> {
        let changed = |change: &super::Change| {
            let mut link: Link = self.link;
            change.apply(&mut link);
            link
        };
        match (address.spec()?.read, address.group) {
            (Read::Scenario(read), None) => Some(read(self)),
            (Read::Link(read), None) => Some(read(&self.link)),
            (Read::Machine(read), Some((Section::Peer, lane))) => self.machines.get(lane).map(read),
            (Read::Link(read), Some((Section::Link, index))) => {
                Some(read(&changed(&self.links.get(index)?.1)))
            }
            (read, Some((Section::Event, index))) => {
                match (read, &self.events.get(index)?.action) {
                    (Read::Link(read), Action::Change(_, change)) => Some(read(&changed(change))),
                    (Read::Action(read), action) => read(action),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
