//! Mouse capture and fullscreen on X11, which the window library lacks.
//!
//! The calls go over the library's own connection, so that clicks still reach it during a grab.

#![allow(unsafe_code, reason = "Xlib is a C library")]

use std::ffi::{CStr, c_long, c_uint};

use minifb::MouseMode;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{self, Xlib};

pub struct System {
    connection: Option<Connection>,
    /// The window's size when the pointer was last centred; `None` while it is free.
    captured_at: Option<(usize, usize)>,
}

/// Valid for as long as the window, beside which [`System`] lives.
struct Connection {
    xlib: Xlib,
    display: *mut xlib::Display,
    window: xlib::Window,
}

impl System {
    pub fn new(window: &minifb::Window) -> Self {
        Self { connection: Connection::of(window), captured_at: None }
    }

    /// With no window manager nobody hands out the focus, and keys follow the pointer.
    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active()
            || self.connection.as_ref().is_some_and(Connection::focus_follows_pointer)
    }

    /// Captures or frees the pointer, and returns how far it moved while captured.
    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        let connection = self.connection.as_ref()?;
        let size = window.get_size();
        let centre = (size.0 as i32 / 2, size.1 as i32 / 2);
        match (capture, self.captured_at) {
            (true, Some(old_size)) if old_size == size => {
                let (x, y) = window.get_unscaled_mouse_pos(MouseMode::Pass)?;
                let moved = (x as i32 - centre.0, y as i32 - centre.1);
                // Warping to the centre itself would lose whatever moved since `x` and `y` were read.
                connection.warp(0, (-moved.0, -moved.1));
                return Some((moved.0 as f32, moved.1 as f32));
            }
            (true, old_size) if connection.grab() => {
                if old_size.is_none() {
                    window.set_cursor_visibility(false);
                }
                connection.warp(connection.window, centre);
                self.captured_at = Some(size);
            }
            (false, Some(_)) => {
                connection.ungrab();
                window.set_cursor_visibility(true);
                self.captured_at = None;
            }
            _ => {}
        }
        None
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.connection.iter().for_each(|connection| connection.ask_for_fullscreen(fullscreen));
    }
}

// SAFETY, for every call below: `display` and `window` are the open connection and window of the
// `minifb::Window` that owns this value's `System`, and all are used on that one thread.
impl Connection {
    fn of(window: &minifb::Window) -> Option<Self> {
        match (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw()) {
            (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) => Some(Self {
                xlib: Xlib::open().ok()?,
                display: display.display?.as_ptr().cast(),
                window: handle.window,
            }),
            _ => None,
        }
    }

    fn focus_follows_pointer(&self) -> bool {
        let (mut focus, mut reverts_to) = (0, 0);
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut focus, &mut reverts_to) };
        focus == xlib::PointerRoot as xlib::Window
    }

    fn grab(&self) -> bool {
        let events = (xlib::ButtonPressMask | xlib::ButtonReleaseMask) as c_uint;
        let (mode, window) = (xlib::GrabModeAsync, self.window);
        let status = unsafe {
            (self.xlib.XGrabPointer)(
                self.display,
                window,
                xlib::True,
                events,
                mode,
                mode,
                window,
                0,
                xlib::CurrentTime,
            )
        };
        status == xlib::GrabSuccess
    }

    fn ungrab(&self) {
        unsafe { (self.xlib.XUngrabPointer)(self.display, xlib::CurrentTime) };
    }

    /// Moves the pointer to a point in `window`, or by that much if `window` is 0.
    fn warp(&self, window: xlib::Window, (x, y): (i32, i32)) {
        unsafe {
            (self.xlib.XWarpPointer)(self.display, 0, window, 0, 0, 0, 0, x, y);
            (self.xlib.XFlush)(self.display);
        }
    }

    fn ask_for_fullscreen(&self, fullscreen: bool) {
        let atom = |name: &CStr| unsafe {
            (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False)
        };
        let mut data = xlib::ClientMessageData::new();
        data.set_long(0, fullscreen.into());
        data.set_long(1, atom(c"_NET_WM_STATE_FULLSCREEN") as c_long);
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window: self.window,
            message_type: atom(c"_NET_WM_STATE"),
            format: 32,
            data,
        });
        let to_manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        unsafe {
            let root = (self.xlib.XDefaultRootWindow)(self.display);
            (self.xlib.XSendEvent)(self.display, root, xlib::False, to_manager, &mut event);
        }
    }
}
