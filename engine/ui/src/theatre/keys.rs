//! The theatre's keys. They are fixed, and `help.rs` lists them.

use std::collections::BTreeSet;

use ticlock_sim::{Seat, TICS_PER_SECOND};

use super::cameras::Thrust;
use super::transport::Way;
use crate::Input;

const FLYING_KEYS: [[Input; 2]; 4] =
    [[Input::W, Input::S], [Input::D, Input::A], [Input::R, Input::F], [Input::Q, Input::E]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Pause,
    /// Move by so many tics, and pause there.
    Step(i32),
    Skip(i32),
    Faster(i32),
    Level(Way),
    Death(Way),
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

impl Order {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step(_) | Self::Skip(_))
    }
}

pub(super) fn order_for(input: Input, shifted: bool) -> Option<Order> {
    let skip = if shifted { 60 } else { 5 } * TICS_PER_SECOND.cast_signed();
    Some(match input {
        Input::Space | Input::Pause => Order::Pause,
        Input::Comma => Order::Step(-1),
        Input::Period => Order::Step(1),
        Input::Left => Order::Skip(-skip),
        Input::Right => Order::Skip(skip),
        Input::Up => Order::Faster(1),
        Input::Down => Order::Faster(-1),
        Input::PageUp => Order::Level(Way::Back),
        Input::PageDown => Order::Level(Way::On),
        Input::LeftBracket => Order::Death(Way::Back),
        Input::RightBracket => Order::Death(Way::On),
        Input::Home => Order::Start,
        Input::End => Order::End,
        Input::G => Order::GoTo,
        Input::P | Input::F12 => Order::NextPlayer,
        Input::C => Order::NextCamera,
        Input::Tab | Input::M => Order::Map,
        Input::WheelUp | Input::Equals | Input::PadPlus => Order::Zoom(1),
        Input::WheelDown | Input::Minus | Input::PadMinus => Order::Zoom(-1),
        Input::I => Order::Commands,
        Input::K => Order::Counts,
        Input::H | Input::F1 => Order::Help,
        Input::MouseLeft => Order::Grab,
        Input::T => Order::TakeOver,
        Input::N => Order::Host,
        _ if input == Input::MouseRight || FLYING_KEYS.as_flattened().contains(&input) => {
            Order::Fly
        }
        _ => Order::Player(Seat::new(input.name().parse::<usize>().ok()?.checked_sub(1)?)?),
    })
}

/// What the keys that are held ask of the free camera.
pub(super) fn thrust(held: &BTreeSet<Input>, shifted: bool) -> Thrust {
    let [forward, right, up, left_turn] = FLYING_KEYS
        .map(|[more, less]| f64::from(held.contains(&more)) - f64::from(held.contains(&less)));
    let pace = if shifted { 3.0 } else { 1.0 };
    Thrust { forward: forward * pace, right: right * pace, up: up * pace, left_turn }
}
