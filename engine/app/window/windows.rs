//! Mouse capture on Windows, which the window library lacks. Fullscreen is left to the window's
//! own button.

#![allow(unsafe_code, reason = "Win32 is a C library")]

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, GetClientRect, GetCursorPos, SetCursorPos,
};

pub struct System {
    /// Where on the screen the pointer was last put; `None` while it is free.
    held_at: Option<(i32, i32)>,
}

impl System {
    pub fn new(_: &minifb::Window) -> Self {
        Self { held_at: None }
    }

    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }

    /// Captures or frees the pointer, and returns how far it moved while captured.
    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        let area = handle_of(window).filter(|_| capture).and_then(area_on_screen);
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
        (is_centred && is_steady)
            .then(|| ((pointer.x - centre.0) as f32, (pointer.y - centre.1) as f32))
    }

    pub fn set_fullscreen(&self, _: bool) {}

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
