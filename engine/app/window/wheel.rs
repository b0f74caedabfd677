//! Whole notches, from touchpads and wheels that report fractions of one.

use ticlock_client::InputEvent;
use ticlock_ui::Input;

#[derive(Default)]
pub struct Wheel {
    /// Notches upward that have yet to make a whole one.
    partial: f64,
}

impl Wheel {
    /// Takes a turn by so many notches upward. One turn makes at most one press, as the systems
    /// multiply a quick one.
    pub fn turn(&mut self, up: f64) -> Option<InputEvent> {
        self.partial = if self.partial * up < 0.0 { up } else { self.partial + up };
        let input = if self.partial > 0.0 { Input::WheelUp } else { Input::WheelDown };
        let press = (self.partial.abs() >= 1.0).then_some(InputEvent::Press(input));
        self.partial = self.partial.fract();
        press
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_up_to_notches_in_one_direction() {
        let mut wheel = Wheel::default();
        let [up, down] = [Input::WheelUp, Input::WheelDown].map(|it| Some(InputEvent::Press(it)));
        let presses = [0.5, 0.25, 0.5, -1.0, -0.5, 7.0].map(|turn| wheel.turn(turn));
        assert_eq!(presses, [None, None, up, down, None, up]);
    }
}
