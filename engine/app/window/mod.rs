//! The window: pixels out, and keys and mouse in.

mod clipboard;
mod error;
mod keys;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11_probe;

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};
use ticlock_client::InputEvent;
use ticlock_render::Canvas;
use ticlock_ui::Input;

pub use clipboard::Clipboard;
pub use error::NoWindow;

const MOUSE_BUTTONS: [(MouseButton, Input); 5] = [
    (MouseButton::Left, Input::MouseLeft),
    (MouseButton::Right, Input::MouseRight),
    (MouseButton::Middle, Input::MouseMiddle),
    (MouseButton::Back, Input::MouseBack),
    (MouseButton::Forward, Input::MouseForward),
];

pub struct Window {
    window: minifb::Window,
    system: platform::System,
    typed: Receiver<InputEvent>,
    held: BTreeSet<Input>,
    rgb: Vec<u32>,
    scaled: Vec<u32>,
    /// The part of the window that the last picture filled: left, top, width and height.
    picture_area: [usize; 4],
    buttons_down: [bool; MOUSE_BUTTONS.len()],
    pointer: Option<(f32, f32)>,
    focused: bool,
    wants_mouse: bool,
    fullscreen: bool,
}

struct KeyForwarder(Sender<InputEvent>);

impl InputCallback for KeyForwarder {
    fn add_char(&mut self, code: u32) {
        let typed = char::from_u32(code).filter(|typed| !typed.is_control());
        _ = typed.map(|typed| self.0.send(InputEvent::Typed(typed)));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let event = if down { InputEvent::Press } else { InputEvent::Release };
        _ = keys::input_for(key).map(|input| self.0.send(event(input)));
    }
}

impl Window {
    /// Fails with [`NoWindow`].
    pub fn open((width, height): (u16, u16)) -> Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        let _connection = x11_probe::prepare()?;
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("ticlock", width.into(), height.into(), options)
            .map_err(|error| NoWindow::Refused(error.to_string()))?;
        window.set_target_fps(0);
        // Polling misses taps that are shorter than a frame.
        let (sender, typed) = mpsc::channel();
        window.set_input_callback(Box::new(KeyForwarder(sender)));
        Ok(Self {
            system: platform::System::new(&window),
            window,
            typed,
            held: BTreeSet::new(),
            rgb: Vec::new(),
            scaled: Vec::new(),
            picture_area: [0, 0, width.into(), height.into()],
            buttons_down: Default::default(),
            pointer: None,
            focused: true,
            wants_mouse: false,
            fullscreen: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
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
    /// window. This also collects what [`Window::events`] returns.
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

    /// What has happened since the last call. Call it once after each [`Window::present`].
    pub fn events(&mut self) -> Vec<InputEvent> {
        let mut events: Vec<_> = self.typed.try_iter().collect();
        events.retain(|event| match event {
            InputEvent::Press(key) => self.held.insert(*key) || key.repeats(),
            InputEvent::Release(key) => self.held.remove(key),
            _ => true,
        });
        let focused = self.system.has_focus(&mut self.window);
        if std::mem::replace(&mut self.focused, focused) && !focused {
            self.held.clear();
            events.push(InputEvent::FocusLost);
        }
        let captured = self.wants_mouse && focused;
        let motion = self.system.follow_mouse(&mut self.window, captured);
        events.extend(
            motion
                .filter(|&motion| motion != (0.0, 0.0))
                .map(|(right, down)| InputEvent::Motion(right, down)),
        );
        if !captured {
            events.extend(self.pointer_moved());
        }
        for ((button, input), was_down) in MOUSE_BUTTONS.into_iter().zip(&mut self.buttons_down) {
            let down = self.window.get_mouse_down(button);
            if std::mem::replace(was_down, down) != down {
                events.push(if down {
                    InputEvent::Press(input)
                } else {
                    InputEvent::Release(input)
                });
            }
        }
        let wheel = self.window.get_scroll_wheel().map(|(_, up)| up).filter(|&up| up != 0.0);
        events.extend(
            wheel.map(|up| {
                InputEvent::Press(if up > 0.0 { Input::WheelUp } else { Input::WheelDown })
            }),
        );
        events
    }

    fn pointer_moved(&mut self) -> Option<InputEvent> {
        let (x, y) = self.window.get_unscaled_mouse_pos(MouseMode::Pass)?;
        let [left, top, width, height] = self.picture_area.map(|pixels| pixels as f32);
        let moved = self.pointer.replace((x, y)).is_some_and(|before| before != (x, y));
        moved.then(|| InputEvent::Pointer((x - left) / width, (y - top) / height))
    }
}
