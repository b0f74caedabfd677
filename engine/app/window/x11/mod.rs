//! Input, mouse capture and fullscreen on X11.
//!
//! The window library names keys by the layout and keeps only the latest state of the buttons. So
//! it is told of neither, and they come over a connection of our own.

#![allow(unsafe_code, reason = "Xlib is a C library")]

mod keyboard;
mod raw_mouse;
mod server;

use std::ffi::{CStr, c_long, c_uint};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use ticlock_client::InputEvent;
use ticlock_ui::{Input, KeyboardLayout};
use x11_dl::xlib;

use super::motion::Motion;
use super::{NoWindow, press_or_release};
use keyboard::Keyboard;
use raw_mouse::RawMouse;
use server::Server;

const LIBRARY_EVENTS: c_long = xlib::StructureNotifyMask | xlib::FocusChangeMask;
const KEY_EVENTS: c_long = xlib::KeyPressMask | xlib::KeyReleaseMask;
const BUTTON_EVENTS: c_long = xlib::ButtonPressMask | xlib::ButtonReleaseMask;

pub struct System {
    server: Server,
    window: xlib::Window,
    keyboard: Keyboard,
    raw_mouse: Option<RawMouse>,
    motion: Motion,
    /// The window's size when the pointer was last centred; `None` while it is free.
    captured_at: Option<(usize, usize)>,
}

// SAFETY, for every call in this file: the server's connection is open, `window` outlives this
// value, and every pointer is to a live value of the expected type.
impl System {
    pub fn open(
        create: impl FnOnce() -> Result<minifb::Window, NoWindow>,
    ) -> Result<(Self, minifb::Window), NoWindow> {
        let server = server::prepare()?;
        let created = create()?;
        let (library, window) =
            handles_of(&created).ok_or_else(|| NoWindow::Refused("it is not X11's".into()))?;
        unsafe {
            // Only one connection at a time may ask for a window's clicks.
            (server.xlib.XSelectInput)(library, window, LIBRARY_EVENTS);
            (server.xlib.XSync)(library, xlib::False);
            let events = KEY_EVENTS | BUTTON_EVENTS | xlib::PointerMotionMask;
            (server.xlib.XSelectInput)(server.display, window, events);
            (server.xlib.XFlush)(server.display);
        }
        let (keyboard, raw_mouse) = (Keyboard::new(&server, window)?, RawMouse::listen(&server));
        let motion = Motion::default();
        Ok((Self { server, window, keyboard, raw_mouse, motion, captured_at: None }, created))
    }

    pub fn is_open(&self, window: &minifb::Window) -> bool {
        window.is_open()
    }

    pub fn layout(&self) -> KeyboardLayout {
        self.keyboard.layout(&self.server)
    }

    /// The window library named keys by the user's first layout.
    pub fn version_1_layout(&self) -> KeyboardLayout {
        keyboard::layout_of(&self.server, 0)
    }

    /// With no window manager nobody hands out the focus, and keys follow the pointer.
    pub fn has_focus(&self, window: &mut minifb::Window) -> bool {
        window.is_active() || self.focus_follows_pointer()
    }

    pub fn events(&mut self, _: &minifb::Window) -> Vec<InputEvent> {
        let (server, mut events) = (&self.server, Vec::new());
        while unsafe { (server.xlib.XPending)(server.display) } > 0 {
            let mut event = xlib::XEvent { pad: [0; 24] };
            unsafe { (server.xlib.XNextEvent)(server.display, &mut event) };
            let kind = event.get_type();
            // The input method takes dead keys, which must work as keys all the same.
            if matches!(kind, xlib::KeyPress | xlib::KeyRelease) {
                events.extend(self.keyboard.key(server, event.as_ref()));
            }
            if unsafe { (server.xlib.XFilterEvent)(&mut event, 0) } == xlib::True {
                continue;
            }
            match kind {
                xlib::KeyPress => {
                    let text = self.keyboard.text(server, event.as_mut());
                    events.extend(text.chars().map(InputEvent::Typed));
                }
                xlib::ButtonPress | xlib::ButtonRelease => {
                    let input = button(xlib::XButtonEvent::from(event).button);
                    events.extend(input.map(|it| press_or_release(it, kind == xlib::ButtonPress)));
                }
                xlib::MotionNotify => {
                    let xlib::XMotionEvent { x, y, .. } = event.into();
                    events.push(InputEvent::Pointer(x as f32, y as f32));
                }
                xlib::MappingNotify => {
                    _ = unsafe { (server.xlib.XRefreshKeyboardMapping)(event.as_mut()) }
                }
                xlib::GenericEvent => {
                    if let Some(mouse) = &mut self.raw_mouse {
                        mouse.read(server, event.as_mut(), &mut self.motion);
                    }
                }
                _ => {}
            }
        }
        events
    }

    /// Captures or frees the pointer, and returns how far the mouse moved while captured.
    pub fn follow_mouse(
        &mut self,
        window: &mut minifb::Window,
        capture: bool,
    ) -> Option<(f32, f32)> {
        let travel = self.hold_pointer(window, capture);
        self.motion.take(travel)
    }

    /// Keeps a captured pointer in the centre, and returns how far it had gone.
    fn hold_pointer(&mut self, window: &mut minifb::Window, capture: bool) -> Option<(i32, i32)> {
        let size = window.get_size();
        let centre = (size.0 as i32 / 2, size.1 as i32 / 2);
        match (capture, self.captured_at) {
            (true, Some(old_size)) if old_size == size => {
                let (x, y) = self.pointer()?;
                let moved = (x - centre.0, y - centre.1);
                // Warping to the centre itself would lose whatever moved since `x` and `y` were read.
                self.warp(0, (-moved.0, -moved.1));
                return Some(moved);
            }
            (true, old_size) if self.grab() => {
                if old_size.is_none() {
                    window.set_cursor_visibility(false);
                }
                self.warp(self.window, centre);
                self.captured_at = Some(size);
            }
            (false, Some(_)) => {
                self.ungrab();
                window.set_cursor_visibility(true);
                self.captured_at = None;
            }
            _ => {}
        }
        None
    }

    fn pointer(&self) -> Option<(i32, i32)> {
        let ([mut root, mut child], [mut root_x, mut root_y, mut x, mut y]) = ([0; 2], [0; 4]);
        let is_on_screen = unsafe {
            (self.server.xlib.XQueryPointer)(
                self.server.display,
                self.window,
                &mut root,
                &mut child,
                &mut root_x,
                &mut root_y,
                &mut x,
                &mut y,
                &mut 0,
            )
        };
        (is_on_screen == xlib::True).then_some((x, y))
    }

    fn focus_follows_pointer(&self) -> bool {
        let (mut focus, mut reverts_to) = (0, 0);
        unsafe {
            (self.server.xlib.XGetInputFocus)(self.server.display, &mut focus, &mut reverts_to)
        };
        focus == xlib::PointerRoot as xlib::Window
    }

    fn grab(&self) -> bool {
        let events = BUTTON_EVENTS as c_uint;
        let (mode, window) = (xlib::GrabModeAsync, self.window);
        let status = unsafe {
            (self.server.xlib.XGrabPointer)(
                self.server.display,
                window,
                // Otherwise each raw motion comes twice: by the grab, and from the root window.
                xlib::False,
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
        unsafe { (self.server.xlib.XUngrabPointer)(self.server.display, xlib::CurrentTime) };
    }

    /// Moves the pointer to a point in `window`, or by that much if `window` is 0.
    fn warp(&self, window: xlib::Window, (x, y): (i32, i32)) {
        unsafe {
            (self.server.xlib.XWarpPointer)(self.server.display, 0, window, 0, 0, 0, 0, x, y);
            (self.server.xlib.XFlush)(self.server.display);
        }
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        let atom = |name: &CStr| unsafe {
            (self.server.xlib.XInternAtom)(self.server.display, name.as_ptr(), xlib::False)
        };
        let mut data = xlib::ClientMessageData::new();
        data.set_long(0, fullscreen.into());
        data.set_long(1, atom(c"_NET_WM_STATE_FULLSCREEN") as c_long);
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.server.display,
            window: self.window,
            message_type: atom(c"_NET_WM_STATE"),
            format: 32,
            data,
        });
        let to_manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        unsafe {
            let root = (self.server.xlib.XDefaultRootWindow)(self.server.display);
            (self.server.xlib.XSendEvent)(
                self.server.display,
                root,
                xlib::False,
                to_manager,
                &mut event,
            );
        }
    }
}

/// The window library's connection, and the window.
fn handles_of(window: &minifb::Window) -> Option<(*mut xlib::Display, xlib::Window)> {
    match (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw()) {
        (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) => {
            Some((display.display?.as_ptr().cast(), handle.window))
        }
        _ => None,
    }
}

fn button(number: c_uint) -> Option<Input> {
    Some(match number {
        1 => Input::MouseLeft,
        2 => Input::MouseMiddle,
        3 => Input::MouseRight,
        4 => Input::WheelUp,
        5 => Input::WheelDown,
        8 => Input::MouseBack,
        9 => Input::MouseForward,
        _ => return None,
    })
}
