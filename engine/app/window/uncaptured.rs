//! Windows and macOS, where the pointer is followed but not captured: the mouse turns the player
//! only until it reaches the edge of the screen. Fullscreen is left to the window's own button.

use minifb::MouseMode;

pub struct System {
    last_position: Option<(f32, f32)>,
}

impl System {
    pub fn new(_: &minifb::Window) -> Self {
        Self { last_position: None }
    }

    /// The library's answer is wrong on macOS.
    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        cfg!(target_os = "macos") || window.is_active()
    }

    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        let position = window.get_unscaled_mouse_pos(MouseMode::Pass).filter(|_| capture);
        if position.is_some() != self.last_position.is_some() {
            window.set_cursor_visibility(position.is_none());
        }
        let ((x, y), (last_x, last_y)) =
            position.zip(std::mem::replace(&mut self.last_position, position))?;
        Some((x - last_x, y - last_y))
    }

    pub fn set_fullscreen(&self, _: bool) {}
}
