//! The pages that change the preferences.

use std::borrow::Cow;

use ticlock_render::View;
use ticlock_sim::Seat;

use super::link;
use crate::menu::item::{Item, List};
use crate::menu::model::{Model, Page};
use crate::{Action, Crosshair, Input, KeyboardLayout, Preferences};

const WINDOW_SIZES: [(u16, u16); 8] = [
    (640, 480),
    (960, 720),
    (1280, 720),
    (1280, 960),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
];
const FRAME_CAPS: [u16; 10] = [35, 60, 75, 90, 120, 144, 165, 240, 360, 1000];
const SENSITIVITIES: [f64; 19] = [
    0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0,
];

/// A handler that stores its value at one place in the preferences.
fn store<T>(place: fn(&mut Preferences) -> &mut T) -> impl Fn(&mut Model, T) {
    move |model, value| model.prefer(|preferences| *place(preferences) = value)
}

pub(super) fn name(preferences: &Preferences) -> Item {
    let rename = |model: &mut Model, name: String| {
        if !name.trim().is_empty() {
            model.prefer(|preferences| preferences.name = name.trim().into());
        }
    };
    Item::text("Your name", &preferences.name, Preferences::LONGEST_NAME, rename)
}

pub(super) fn colour_name(colour: Option<Seat>) -> String {
    colour.map_or("Any", Seat::colour_name).into()
}

pub(super) fn colour(preferences: &Preferences) -> Item {
    let colours = [None].into_iter().chain(Seat::all().map(Some));
    Item::choice("Your colour", preferences.colour, colours, colour_name, store(|p| &mut p.colour))
        .hint("You wear it unless somebody else has it.")
}

pub(super) fn record(model: &Model) -> Item {
    Item::switch("Record", model.preferences.record_matches, store(|p| &mut p.record_matches))
        .hint(format!("Each match goes in {}", model.recordings_folder))
}

pub(super) fn general(now: &Preferences) -> List {
    let volumes = || (0..=100).step_by(5);
    let items = vec![
        link("Keys...", Page::Keys),
        link("Video...", Page::Video),
        Item::note(""),
        Item::slider("Sound", now.sound_volume, volumes(), store(|p| &mut p.sound_volume)),
        Item::slider("Music", now.music_volume, volumes(), store(|p| &mut p.music_volume)),
        Item::note(""),
        Item::slider(
            "Mouse speed",
            now.mouse.sensitivity,
            SENSITIVITIES,
            store(|p| &mut p.mouse.sensitivity),
        ),
        Item::switch("Mouse walks", now.mouse.walks, store(|p| &mut p.mouse.walks))
            .hint("Pushing the mouse walks forward."),
        Item::switch("Always run", now.always_run, store(|p| &mut p.always_run)),
        Item::switch("Messages", now.messages, store(|p| &mut p.messages)),
        Item::switch("Timer", now.timer, store(|p| &mut p.timer))
            .hint("The time and splits, in a game for one."),
        name(now),
    ];
    List::rows(("M_OPTTTL", "Options"), items)
}

pub(super) fn video(preferences: &Preferences) -> List {
    let now = preferences.video;
    let resize = |model: &mut Model, size| model.prefer(|p| (p.video.width, p.video.height) = size);
    let describe = |(width, height)| format!("{width} x {height}");
    let scales = Preferences::RENDER_SCALES.step_by(5);
    let items = vec![
        Item::switch("Fullscreen", now.fullscreen, store(|p| &mut p.video.fullscreen)),
        Item::choice("Window size", (now.width, now.height), WINDOW_SIZES, describe, resize),
        Item::switch("Classic picture", now.classic, store(|p| &mut p.video.classic))
            .hint("Doom's 320 x 200, enlarged."),
        Item::slider(
            "Render scale",
            now.render_scale,
            scales,
            store(|p| &mut p.video.render_scale),
        )
        .hint("Percent of the window's size. Lower is faster.")
        .enabled(!now.classic),
        Item::switch("Smooth motion", now.interpolate, store(|p| &mut p.video.interpolate))
            .hint("Draws frames between the game's 35 tics a second."),
        Item::choice(
            "Frame cap",
            now.frame_cap,
            FRAME_CAPS,
            |cap| cap.to_string(),
            store(|p| &mut p.video.frame_cap),
        )
        .hint("The most frames a second."),
        Item::note(""),
        Item::slider(
            "Brightness",
            now.brightness,
            (0..=100).step_by(10),
            store(|p| &mut p.video.brightness),
        ),
        Item::slider(
            "Field of view",
            now.field_of_view,
            View::FIELDS_OF_VIEW.step_by(5),
            store(|p| &mut p.video.field_of_view),
        )
        .hint("Degrees across a 4:3 picture. Doom's is 90."),
        Item::choice(
            "Crosshair",
            now.crosshair,
            Crosshair::ALL,
            |it| it.name().into(),
            store(|p| &mut p.video.crosshair),
        ),
        Item::switch("Fullscreen HUD", now.fullscreen_hud, store(|p| &mut p.video.fullscreen_hud))
            .hint("Figures over the level, in place of the status bar."),
    ];
    List::rows(("", "Video"), items)
}

pub(super) fn keys(preferences: &Preferences, keyboard: &KeyboardLayout) -> List {
    let item = |&action: &Action| {
        let names = key_names(preferences.bindings.inputs(action), keyboard);
        let bind = move |model: &mut Model, input: Option<Input>| {
            model.prefer(|preferences| match input {
                Some(input) => preferences.bindings.bind(action, input),
                None => preferences.bindings.set(action, []),
            });
        };
        let keys = if names.is_empty() { "-".into() } else { names.join(", ") };
        Item::key(action.label(), keys, bind).hint("Enter adds a key. Backspace clears them.")
    };
    let group = |has: fn(Action) -> bool| Action::ALL.iter().filter(move |&&action| has(action));
    let mut items = Vec::from_iter(group(|it| !it.is_for_map() && !it.is_tool()).map(item));
    items.extend([Item::note(""), Item::note("After taking over")]);
    items.extend(group(Action::is_tool).map(item));
    items.extend([Item::note(""), Item::note("On the map")]);
    items.extend(group(Action::is_for_map).map(item));
    items.extend([Item::note(""), link("Reset all", Page::ResetKeys)]);
    List::rows(("", "Keys"), items).values_at(126)
}

/// A modifier that is bound on both sides is named once, as in "ctrl".
fn key_names(inputs: &[Input], keyboard: &KeyboardLayout) -> Vec<Cow<'static, str>> {
    const MODIFIERS: [(&str, [Input; 2]); 3] = [
        ("shift", [Input::LeftShift, Input::RightShift]),
        ("ctrl", [Input::LeftCtrl, Input::RightCtrl]),
        ("alt", [Input::LeftAlt, Input::RightAlt]),
    ];
    let name = |input: &Input| {
        let is_bound = |pair: &[Input; 2]| pair.iter().all(|side| inputs.contains(side));
        match MODIFIERS.iter().find(|(_, pair)| pair.contains(input) && is_bound(pair)) {
            Some(&(name, [left, _])) => (*input == left).then_some(name.into()),
            None => Some(keyboard.name(*input)),
        }
    };
    inputs.iter().filter_map(name).collect()
}
