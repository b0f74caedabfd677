//! Input, mouse capture and fullscreen on Windows.

#![allow(unsafe_code, reason = "Win32 is a C library")]

mod fullscreen;
mod messages;

use std::sync::mpsc::{self, Receiver};

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use ticlock_client::InputEvent;
use ticlock_ui::KeyboardLayout;
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, GetClientRect, GetCursorPos, SetCursorPos,
};

use super::library_keys::KeyForwarder;
use super::{NoWindow, scan_codes};
use fullscreen::Windowed;

pub struct System {
    handle: HWND,
    events: Receiver<InputEvent>,
    /// Where on the screen the pointer was last put; `None` while it is free.
    held_at: Option<(i32, i32)>,
    /// What to go back to, while the window fills the screen.
    windowed: Option<Windowed>,
}

impl System {
    pub fn open(
        create: impl FnOnce() -> Result<minifb::Window, NoWindow>,
    ) -> Result<(Self, minifb::Window), NoWindow> {
        let mut window = create()?;
        let handle =
            handle_of(&window).ok_or_else(|| NoWindow::Refused("it has no handle".into()))?;
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(KeyForwarder(sender.clone())));
        messages::intercept(handle, sender);
        Ok((Self { handle, events, held_at: None, windowed: None }, window))
    }

    pub fn is_open(&self, window: &minifb::Window) -> bool {
        window.is_open()
    }

    pub fn layout(&self) -> KeyboardLayout {
        scan_codes::layout(|code| {
            // SAFETY: these take and return plain numbers.
            let typed = unsafe {
                MapVirtualKeyW(MapVirtualKeyW(code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
            };
            // The top bit marks a dead key.
            char::from_u32(typed & 0xffff).filter(|&typed| typed != '\0')
        })
    }

    /// Keys have always been positions here.
    pub fn version_1_layout(&self) -> KeyboardLayout {
        KeyboardLayout::default()
    }

    pub fn events(&mut self, _: &minifb::Window) -> Vec<InputEvent> {
        self.events.try_iter().collect()
    }

    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Captures or frees the pointer, and returns how far the mouse moved while captured.
    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        messages::take_motion(self.hold_pointer(window, capture))
    }

    /// Keeps a captured pointer in the centre, and returns how far it had gone.
    fn hold_pointer(&mut self, window: &mut minifb::Window, capture: bool) -> Option<(i32, i32)> {
        let area = area_on_screen(self.handle).filter(|_| capture);
        // Windows counts these calls, so they must alternate.
        if area.is_some() != self.held_at.is_some() {
            window.set_cursor_visibility(area.is_none());
        }
        let Some(area) = area else {
            self.release();
            return None;
        };
        let centre = (area.left.midpoint(area.right), area.top.midpoint(area.bottom));
        let mut pointer = POINT::default();
        // SAFETY: both pointers are to live values of the expected types.
        let is_centred = unsafe {
            // The system drops the confinement at times, as after the lock screen, so it is renewed.
            ClipCursor(&area);
            GetCursorPos(&mut pointer) != 0 && SetCursorPos(centre.0, centre.1) != 0
        };
        // Motion across a capture, a move or a resize is not the player's.
        let is_steady = self.held_at.replace(centre) == Some(centre);
        (is_centred && is_steady).then_some((pointer.x - centre.0, pointer.y - centre.1))
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if let Some(windowed) = self.windowed.take() {
            windowed.restore(self.handle);
        }
        if fullscreen {
            self.windowed = fullscreen::enter(self.handle);
        }
    }

    fn release(&mut self) {
        if self.held_at.take().is_some() {
            // SAFETY: null is the documented way to lift the confinement.
            unsafe { ClipCursor(std::ptr::null()) };
        }
    }
}

/// The confinement belongs to the desktop, and would outlast the window.
impl Drop for System {
    fn drop(&mut self) {
        self.release();
    }
}

fn handle_of(window: &minifb::Window) -> Option<HWND> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Win32(handle) => Some(handle.hwnd.get() as HWND),
        _ => None,
    }
}

/// The part of the screen that the window draws in, unless it is minimised.
fn area_on_screen(window: HWND) -> Option<RECT> {
    let (mut size, mut corner) = (RECT::default(), POINT::default());
    // SAFETY: both pointers are to live values, and a stale handle only makes the calls fail.
    let is_known = unsafe {
        GetClientRect(window, &mut size) != 0 && ClientToScreen(window, &mut corner) != 0
    };
    (is_known && size.right > 0 && size.bottom > 0).then_some(RECT {
        left: corner.x,
        top: corner.y,
        right: corner.x + size.right,
        bottom: corner.y + size.bottom,
    })
}
