//! Mouse capture and focus on macOS, which the window library lacks or gets wrong. Fullscreen is
//! left to the window's own button.

#![allow(unsafe_code, reason = "AppKit and Core Graphics are not Rust")]

use minifb::MouseMode;
use objc2::msg_send;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGAssociateMouseAndMouseCursorPosition(connected: i32) -> i32;
    safe fn CGGetLastMouseDelta(right: &mut i32, down: &mut i32);
}

pub struct System {
    captured: bool,
}

impl System {
    pub fn new(_: &minifb::Window) -> Self {
        Self { captured: false }
    }

    /// The library's own answer is wrong here.
    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        let Ok(RawWindowHandle::AppKit(handle)) =
            window.window_handle().map(|handle| handle.as_raw())
        else {
            return true;
        };
        // SAFETY: the handle is the live `NSView` of `window`, this is the thread that made it, and
        // both messages have the signatures that AppKit declares.
        unsafe {
            let view: &AnyObject = handle.ns_view.cast().as_ref();
            let owner: Option<Retained<AnyObject>> = msg_send![view, window];
            owner.is_some_and(|owner| msg_send![&*owner, isKeyWindow])
        }
    }

    /// Captures or frees the pointer, and returns how far the mouse moved while captured.
    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        // The pointer is frozen where it is, and a click outside the window would lose the focus.
        let capture =
            capture && (self.captured || window.get_mouse_pos(MouseMode::Discard).is_some());
        let (mut right, mut down) = (0, 0);
        CGGetLastMouseDelta(&mut right, &mut down);
        if std::mem::replace(&mut self.captured, capture) != capture {
            window.set_cursor_visibility(!capture);
            CGAssociateMouseAndMouseCursorPosition((!capture).into());
            return None;
        }
        capture.then_some((right as f32, down as f32))
    }

    pub fn set_fullscreen(&self, _: bool) {}
}

impl Drop for System {
    fn drop(&mut self) {
        CGAssociateMouseAndMouseCursorPosition(true.into());
    }
}
