//! The theatre's keys. They are fixed, and `help.rs` lists them.

use std::collections::BTreeSet;

use ticlock_sim::{Seat, TICS_PER_SECOND};

use super::cameras::CameraInput;
use super::playhead::Direction;
use crate::Input;

const FLYING_KEYS: [[Input; 2]; 4] =
    [[Input::W, Input::S], [Input::D, Input::A], [Input::R, Input::F], [Input::Q, Input::E]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pause,
    /// Move by so many tics, and pause there.
    Step(i32),
    Skip(i32),
    Faster(i32),
    Level(Direction),
    Death(Direction),
    Start,
    End,
    GoTo,
    NextPlayer,
    Player(Seat),
    NextCamera,
    Map,
    Zoom(i32),
    Commands,
    Counts,
    Help,
    /// Take hold of the timeline.
    Grab,
    /// A key that acts for as long as it is held.
    Fly,
    TakeOver,
    Host,
}

impl Command {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Skip(_))
    }
}

pub(super) fn command_for(input: Input, shifted: bool) -> Option<Command> {
    let skip = if shifted { 60 } else { 5 } * TICS_PER_SECOND.cast_signed();
    Some(match input {
        Input::Space | Input::Pause => Command::Pause,
        Input::Comma => Command::Step(-1),
        Input::Period => Command::Step(1),
        Input::Left => Command::Skip(-skip),
        Input::Right => Command::Skip(skip),
        Input::Up => Command::Faster(1),
        Input::Down => Command::Faster(-1),
        Input::PageUp => Command::Level(Direction::Back),
        Input::PageDown => Command::Level(Direction::On),
        Input::LeftBracket => Command::Death(Direction::Back),
        Input::RightBracket => Command::Death(Direction::On),
        Input::Home => Command::Start,
        Input::End => Command::End,
        Input::G => Command::GoTo,
        Input::P | Input::F12 => Command::NextPlayer,
        Input::C => Command::NextCamera,
        Input::Tab | Input::M => Command::Map,
        Input::WheelUp | Input::Equals | Input::PadPlus => Command::Zoom(1),
        Input::WheelDown | Input::Minus | Input::PadMinus => Command::Zoom(-1),
        Input::I => Command::Commands,
        Input::K => Command::Counts,
        Input::H | Input::F1 => Command::Help,
        Input::MouseLeft => Command::Grab,
        Input::T => Command::TakeOver,
        Input::N => Command::Host,
        _ if input == Input::MouseRight || FLYING_KEYS.as_flattened().contains(&input) => {
            Command::Fly
        }
        _ => Command::Player(Seat::new(input.name().parse::<usize>().ok()?.checked_sub(1)?)?),
    })
}

/// What the keys that are held ask of the free camera.
pub(super) fn camera_input(held: &BTreeSet<Input>, shifted: bool) -> CameraInput {
    let [forward, right, up, left_turn] = FLYING_KEYS
        .map(|[more, less]| f64::from(held.contains(&more)) - f64::from(held.contains(&less)));
    let pace = if shifted { 3.0 } else { 1.0 };
    CameraInput { forward: forward * pace, right: right * pace, up: up * pace, left_turn }
}
