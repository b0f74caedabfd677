//! Every setting's place in the file, its comment and the values that it takes.

use std::ops::RangeInclusive;

use ticlock_render::{Canvas, View};
use ticlock_sim::Seat;
use toml_edit::{Array, Value};

use super::Preferences;
use crate::{Action, Crosshair, Input};

const LONGEST_SIDE: u16 = Canvas::MAX_SIDE as u16;

/// Where a setting lives in [`Preferences`], and so what kind of value it has.
pub(super) enum Place {
    Name,
    Colour,
    Switch(fn(&mut Preferences) -> &mut bool),
    Byte(fn(&mut Preferences) -> &mut u8, RangeInclusive<u8>),
    Word(fn(&mut Preferences) -> &mut u16, RangeInclusive<u16>),
    Sensitivity,
    Crosshair,
    Binding(Action),
}

pub(super) struct Field {
    pub section: &'static str,
    pub key: &'static str,
    pub comment: &'static str,
    place: Place,
}

/// All the settings, in the order of a new file.
#[rustfmt::skip]
pub(super) fn all() -> Vec<Field> {
    use Place::*;
    let field = |section, key, place, comment| Field { section, key, comment, place };
    let mut fields = vec![
        field("player", "name", Name, "What other players see you as."),
        field("player", "colour", Colour, "\"any\", or the one that you would like to wear, such as \"red\"."),
        field("player", "record_matches", Switch(|p| &mut p.record_matches), "Keep a file of each match that you host or join from the menus."),
        field("player", "always_run", Switch(|p| &mut p.always_run), "Run unless the run key is held."),
        field("player", "messages", Switch(|p| &mut p.messages), "Show pickup messages."),
        field("player", "timer", Switch(|p| &mut p.timer), "Show the timer and splits in a game for one."),
        field("video", "width", Word(|p| &mut p.video.width, 320..=LONGEST_SIDE), "The window's size at the start."),
        field("video", "height", Word(|p| &mut p.video.height, 200..=LONGEST_SIDE), ""),
        field("video", "fullscreen", Switch(|p| &mut p.video.fullscreen), ""),
        field("video", "classic", Switch(|p| &mut p.video.classic), "Draw Doom's 320x200 picture and enlarge it."),
        field("video", "render_scale", Byte(|p| &mut p.video.render_scale, Preferences::RENDER_SCALES), "Otherwise, draw at this percentage of the window's size: 25 to 100."),
        field("video", "interpolate", Switch(|p| &mut p.video.interpolate), "Draw frames between the game's 35 tics a second."),
        field("video", "frame_cap", Word(|p| &mut p.video.frame_cap, 30..=1000), "The most frames a second: 30 to 1000."),
        field("video", "brightness", Byte(|p| &mut p.video.brightness, 0..=100), "Lightens dark colours: 0 to 100."),
        field("video", "field_of_view", Byte(|p| &mut p.video.field_of_view, View::FIELDS_OF_VIEW), "Degrees across a 4:3 picture: 60 to 120."),
        field("video", "crosshair", Place::Crosshair, "\"off\", \"dot\" or \"cross\"."),
        field("video", "fullscreen_hud", Switch(|p| &mut p.video.fullscreen_hud), "Show figures over the level, in place of the status bar."),
        field("volume", "sound", Byte(|p| &mut p.sound_volume, 0..=100), "0 to 100."),
        field("volume", "music", Byte(|p| &mut p.music_volume, 0..=100), ""),
        field("mouse", "sensitivity", Sensitivity, "0.05 to 20. At 1, a full turn takes 4096 counts."),
        field("mouse", "walks", Switch(|p| &mut p.mouse.walks), "Pushing the mouse walks forward."),
    ];
    fields.extend(Action::ALL.iter().map(|&action| {
        let comment = match action {
            Action::Forward => "Any number of keys for each action, named by their places on a US keyboard; [] for none.",
            Action::MapZoomIn => "These apply while the map shows.",
            Action::TeamChat => "These apply in play.",
            Action::Position => "These apply after taking over a recording.",
            _ => "",
        };
        field("keys", action.name(), Binding(action), comment)
    }));
    fields
}

impl Field {
    pub fn get(&self, preferences: &mut Preferences) -> Value {
        match &self.place {
            Place::Name => preferences.name.as_str().into(),
            Place::Colour => colour_word(preferences.colour).into(),
            Place::Switch(at) => (*at(preferences)).into(),
            Place::Byte(at, _) => i64::from(*at(preferences)).into(),
            Place::Word(at, _) => i64::from(*at(preferences)).into(),
            Place::Sensitivity => preferences.mouse.sensitivity.into(),
            Place::Crosshair => preferences.video.crosshair.name().to_lowercase().into(),
            Place::Binding(action) => {
                let inputs = preferences.bindings.inputs(*action).iter();
                inputs.map(|input| input.name()).collect::<Array>().into()
            }
        }
    }

    /// Its value in `new`, if that is not its value in `old`.
    pub fn change(&self, old: &mut Preferences, new: &mut Preferences) -> Option<Value> {
        Some(self.get(new)).filter(|value| value.to_string() != self.get(old).to_string())
    }

    /// On failure, says what is wanted, and which part of `value` is at fault.
    pub fn set<'v>(
        &self,
        to: &mut Preferences,
        value: &'v Value,
    ) -> Result<(), (String, &'v Value)> {
        let refuse = |wanted: String| (wanted, value);
        match &self.place {
            Place::Name => to.name = name(value).map_err(refuse)?,
            Place::Colour => to.colour = colour(value).map_err(refuse)?,
            Place::Switch(at) => {
                let wanted = || refuse("write true or false, without quotes".into());
                *at(to) = value.as_bool().ok_or_else(wanted)?;
            }
            Place::Byte(at, range) => *at(to) = whole_number(value, range).map_err(refuse)?,
            Place::Word(at, range) => *at(to) = whole_number(value, range).map_err(refuse)?,
            Place::Sensitivity => to.mouse.sensitivity = sensitivity(value).map_err(refuse)?,
            Place::Crosshair => to.video.crosshair = crosshair(value).map_err(refuse)?,
            Place::Binding(action) => {
                let listed = value.as_array().map_or(vec![value], |list| list.iter().collect());
                let inputs = listed.into_iter().map(|one| input(one).map_err(|fix| (fix, one)));
                to.bindings.set(*action, inputs.collect::<Result<Vec<_>, _>>()?);
            }
        }
        Ok(())
    }
}

fn name(value: &Value) -> Result<String, String> {
    let longest = Preferences::LONGEST_NAME;
    let fits = |name: &&str| {
        (1..=longest).contains(&name.chars().count()) && !name.contains(char::is_control)
    };
    let name = value.as_str().map(str::trim).filter(fits);
    name.map(String::from).ok_or(format!("write 1 to {longest} printable characters in quotes"))
}

fn colour_word(colour: Option<Seat>) -> String {
    colour.map_or("any", Seat::colour_name).to_lowercase()
}

fn colour(value: &Value) -> Result<Option<Seat>, String> {
    let written = value.as_str().unwrap_or_default().trim();
    let all = || [None].into_iter().chain(Seat::all().map(Some));
    all().find(|&colour| colour_word(colour).eq_ignore_ascii_case(written)).ok_or_else(|| {
        format!(
            "write one of these in quotes: {}",
            Vec::from_iter(all().map(colour_word)).join(", ")
        )
    })
}

fn whole_number<T>(value: &Value, range: &RangeInclusive<T>) -> Result<T, String>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    let number = value.as_integer().and_then(|number| T::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("write a whole number from {} to {}, without quotes", range.start(), range.end())
    })
}

fn sensitivity(value: &Value) -> Result<f64, String> {
    let range = Preferences::SENSITIVITIES;
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("write a number from {} to {}, without quotes", range.start(), range.end())
    })
}

fn crosshair(value: &Value) -> Result<Crosshair, String> {
    let written = value.as_str().unwrap_or_default().trim();
    let found = Crosshair::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(written));
    found.ok_or("write \"off\", \"dot\" or \"cross\", in quotes".into())
}

fn input(value: &Value) -> Result<Input, String> {
    let name = value.as_str().ok_or("write key names in quotes, such as [\"w\", \"up\"]")?;
    match Input::from_name(name) {
        Some(Input::Escape) => Err("Escape always opens the menu, so choose another key".into()),
        Some(input) => Ok(input),
        None => Err(match closest(name, Input::ALL.iter().map(|input| input.name())) {
            Some(known) => format!("no key has that name; did you mean \"{known}\"?"),
            None => "no key has that name; docs/playing.md lists the names".into(),
        }),
    }
}

/// The known word that `word` is most likely a slip for, or a part of.
pub(super) fn closest<'k>(word: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness = |known: &str| {
        let is_part = word.len() > 2 && known.contains(&word);
        strsim::normalized_damerau_levenshtein(&word, known) + f64::from(u8::from(is_part))
    };
    let scored = known.map(|known| (likeness(known), known)).filter(|&(score, _)| score >= 0.5);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, known)| known)
}
