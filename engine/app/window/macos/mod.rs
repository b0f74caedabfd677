//! Input, mouse capture, focus and quitting on macOS. Fullscreen is left to the window's own button.

#![allow(unsafe_code, reason = "AppKit, Carbon and Core Graphics are not Rust")]

mod layout;
mod monitor;
mod quit;

use std::sync::mpsc::{self, Receiver};

use minifb::MouseMode;
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{NSView, NSWindow};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use ticlock_client::InputEvent;
use ticlock_ui::KeyboardLayout;

use super::NoWindow;
use super::library_keys::KeyForwarder;
use monitor::Monitor;
use quit::QuitDelegate;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGAssociateMouseAndMouseCursorPosition(connected: i32) -> i32;
    safe fn CGGetLastMouseDelta(right: &mut i32, down: &mut i32);
}

pub struct System {
    native: Retained<NSWindow>,
    events: Receiver<InputEvent>,
    quit: Retained<QuitDelegate>,
    _monitor: Monitor,
    pointer: Option<(f32, f32)>,
    captured: bool,
}

impl System {
    pub fn open(
        create: impl FnOnce() -> Result<minifb::Window, NoWindow>,
    ) -> Result<(Self, minifb::Window), NoWindow> {
        let refused = |why: &str| NoWindow::Refused(why.into());
        let main_thread =
            MainThreadMarker::new().ok_or_else(|| refused("not on the main thread"))?;
        let mut window = create()?;
        let native = native_window(&window).ok_or_else(|| refused("it has no handle"))?;
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(KeyForwarder(sender.clone())));
        let (quit, _monitor) =
            (QuitDelegate::install(main_thread), Monitor::start(native.clone(), sender));
        Ok((Self { native, events, quit, _monitor, pointer: None, captured: false }, window))
    }

    pub fn is_open(&self, window: &minifb::Window) -> bool {
        window.is_open() && !self.quit.was_asked()
    }

    pub fn layout(&self) -> KeyboardLayout {
        layout::current()
    }

    /// Keys have always been positions here.
    pub fn version_1_layout(&self) -> KeyboardLayout {
        KeyboardLayout::default()
    }

    /// The library's own answer is wrong here.
    pub fn has_focus(&self, _: &mut minifb::Window) -> bool {
        self.native.isKeyWindow()
    }

    pub fn events(&mut self, window: &minifb::Window) -> Vec<InputEvent> {
        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass);
        let moved = pointer.filter(|&now| self.pointer.replace(now).is_some_and(|old| old != now));
        let moved = moved.map(|(x, y)| InputEvent::Pointer(x, y));
        moved.into_iter().chain(self.events.try_iter()).collect()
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

fn native_window(window: &minifb::Window) -> Option<Retained<NSWindow>> {
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the handle is the live `NSView` of `window`, and this is the main thread.
    unsafe { handle.ns_view.cast::<NSView>().as_ref() }.window()
}
