//! The window: pixels out, and keys and mouse in.
//!
//! The window library draws. Its input has gaps on every system, so each system's module reads the
//! mouse, and the keys that it must, and sends them as events in the order in which they came.

mod clipboard;
mod error;
#[cfg(any(windows, target_os = "macos", test))]
mod library_keys;
#[cfg(not(target_os = "macos"))]
mod motion;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
#[cfg(not(target_os = "macos"))]
mod scan_codes;
#[cfg(any(windows, target_os = "macos", test))]
mod wheel;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use minifb::{ScaleMode, WindowOptions};
use ticlock_client::InputEvent;
use ticlock_render::Canvas;
use ticlock_ui::{Input, KeyboardLayout};

pub use clipboard::Clipboard;
pub use error::NoWindow;

pub struct Window {
    /// Dropped before the window that it refers to.
    system: platform::System,
    window: minifb::Window,
    layout: KeyboardLayout,
    held: BTreeSet<Input>,
    rgb: Vec<u32>,
    scaled: Vec<u32>,
    /// The part of the window that the last picture filled: left, top, width and height.
    picture_area: [usize; 4],
    focused: bool,
    wants_mouse: bool,
    fullscreen: bool,
}

fn press_or_release(input: Input, is_down: bool) -> InputEvent {
    if is_down { InputEvent::Press(input) } else { InputEvent::Release(input) }
}

impl Window {
    /// Fails with [`NoWindow`].
    pub fn open((width, height): (u16, u16)) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let (system, mut window) = platform::System::open(|| {
            minifb::Window::new("ticlock", width.into(), height.into(), options)
                .map_err(|error| NoWindow::Refused(error.to_string()))
        })?;
        window.set_target_fps(0);
        Ok(Self {
            layout: system.layout(),
            system,
            window,
            held: BTreeSet::new(),
            rgb: Vec::new(),
            scaled: Vec::new(),
            picture_area: [0, 0, width.into(), height.into()],
            focused: true,
            wants_mouse: false,
            fullscreen: false,
        })
    }

    /// The keyboard's layout, as of the last press.
    pub fn layout(&self) -> KeyboardLayout {
        self.layout
    }

    /// What version 1 of the preferences named keys by.
    pub fn version_1_layout(&self) -> KeyboardLayout {
        self.system.version_1_layout()
    }

    pub fn is_open(&self) -> bool {
        self.system.is_open(&self.window)
    }

    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    /// Whether the mouse should turn the player, whenever the window has the focus.
    pub fn capture_mouse(&mut self, wanted: bool) {
        self.wants_mouse = wanted;
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.system.set_fullscreen(fullscreen);
        }
    }

    /// Shows `canvas` as large as fits with this ratio of width to height, or else filling the
    /// window.
    pub fn present(&mut self, canvas: &Canvas, aspect: Option<(usize, usize)>) -> Result<()> {
        let (width, height) = self.size();
        let (across, down) = aspect.unwrap_or((width, height));
        let fitted =
            (width.min(height * across / down).max(1), height.min(width * down / across).max(1));
        self.picture_area = [(width - fitted.0) / 2, (height - fitted.1) / 2, fitted.0, fitted.1];
        canvas.write_rgb(&mut self.rgb);
        let is_exact =
            (canvas.width(), canvas.height()) == (width, height) && fitted == (width, height);
        if !is_exact {
            self.scale(canvas.width(), canvas.height(), (width, height));
        }
        let pixels = if is_exact { &self.rgb } else { &self.scaled };
        self.window.update_with_buffer(pixels, width, height).context("cannot draw in the window")
    }

    /// Nearest-neighbour, with black bars.
    fn scale(&mut self, from_width: usize, from_height: usize, (width, height): (usize, usize)) {
        let [left, top, across, down] = self.picture_area;
        self.scaled.clear();
        self.scaled.resize(width * height, 0);
        let columns = Vec::from_iter((0..across).map(|x| x * from_width / across));
        for (y, row) in self.scaled.chunks_exact_mut(width).skip(top).take(down).enumerate() {
            let source = &self.rgb[y * from_height / down * from_width..][..from_width];
            row[left..].iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = source[x]);
        }
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<InputEvent> {
        self.window.update();
        // Input waits for the first picture, which a screenshot or a click refers to.
        if self.rgb.is_empty() {
            return Vec::new();
        }
        let mut events = self.system.events(&self.window);
        let focused = self.system.has_focus(&mut self.window);
        let captured = self.wants_mouse && focused;
        let [left, top, width, height] = self.picture_area.map(|pixels| pixels as f32);
        events.retain_mut(|event| match event {
            InputEvent::Press(Input::WheelUp | Input::WheelDown) => true,
            InputEvent::Press(key) => self.held.insert(*key) || key.repeats(),
            InputEvent::Release(key) => self.held.remove(key),
            InputEvent::Typed(typed) => is_text(*typed),
            // The systems give pixels.
            InputEvent::Pointer(x, y) => {
                (*x, *y) = ((*x - left) / width, (*y - top) / height);
                !captured
            }
            _ => true,
        });
        if events.iter().any(|event| matches!(event, InputEvent::Press(_))) {
            self.layout = self.system.layout();
        }
        let motion = self.system.follow_mouse(&mut self.window, captured);
        let motion = motion.filter(|&motion| motion != (0.0, 0.0));
        events.extend(motion.map(|(right, down)| InputEvent::Motion(right, down)));
        if std::mem::replace(&mut self.focused, focused) && !focused {
            self.held.clear();
            events.push(InputEvent::FocusLost);
        }
        events
    }
}

/// macOS has arrows and function keys type characters of Unicode's private use area.
fn is_text(typed: char) -> bool {
    !typed.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&typed)
}

#[cfg(test)]
mod tests {
    #[test]
    fn arrows_and_control_keys_type_nothing() {
        let typed = "a\u{f700}\u{f703}é\u{f728}\r\u{7f}ж".chars();
        assert_eq!(String::from_iter(typed.filter(|&it| super::is_text(it))), "aéж");
    }
}
