//! Our own connection to the X server. Opening it finds out whether there can be a window.
//!
//! The window library has one error for every cause, and crashes if the input method is not running.

#![allow(unsafe_code, reason = "Xlib is a C library")]

use std::env;
use std::ptr::{null, null_mut};

use x11_dl::xcursor::Xcursor;
use x11_dl::xlib::{Display, XIM, Xlib};

use crate::window::NoWindow;

/// Names the input method, such as `@im=ibus`.
const INPUT_METHOD: &str = "XMODIFIERS";
/// The library draws only with 8 bits to a colour.
const LEAST_DEPTH: i32 = 24;

/// Says what stands in the way of a window. An input method that is not running is switched off.
pub fn prepare() -> Result<Server, NoWindow> {
    let name = env::var_os("DISPLAY").filter(|name| !name.is_empty()).ok_or(NoWindow::NoDisplay)?;
    let missing = |library, package| NoWindow::MissingLibrary { library, package };
    let xlib = Xlib::open().map_err(|_| missing("libX11", "libx11-6"))?;
    let mut server = Server::connect(xlib)
        .ok_or_else(|| NoWindow::Unreachable(name.to_string_lossy().into_owned()))?;
    Xcursor::open().map_err(|_| missing("libXcursor", "libxcursor1"))?;

    let depth = server.depth();
    if depth < LEAST_DEPTH {
        return Err(NoWindow::TooFewColours(depth));
    }
    if server.open_input_method() {
        return Ok(server);
    }
    if env::var_os(INPUT_METHOD).is_some() {
        // SAFETY: the variable exists, so the C library swaps one pointer and frees nothing that
        // another thread could be reading. The window library takes this from nowhere else.
        unsafe { env::set_var(INPUT_METHOD, "@im=none") };
    }
    if server.open_input_method() { Ok(server) } else { Err(NoWindow::NoInputMethod) }
}

pub struct Server {
    pub xlib: Xlib,
    pub display: *mut Display,
    pub input_method: XIM,
}

// SAFETY, for every call below: `display` is an open connection, which only `drop` closes.
impl Server {
    fn connect(xlib: Xlib) -> Option<Self> {
        // The window library asks for threads, and that must be the first call to Xlib.
        unsafe { (xlib.XInitThreads)() };
        let display = unsafe { (xlib.XOpenDisplay)(null()) };
        (!display.is_null()).then(|| Self { xlib, display, input_method: null_mut() })
    }

    fn depth(&self) -> i32 {
        unsafe { (self.xlib.XDefaultDepth)(self.display, (self.xlib.XDefaultScreen)(self.display)) }
    }

    /// Opens it as the window library will.
    fn open_input_method(&mut self) -> bool {
        unsafe { (self.xlib.XSetLocaleModifiers)(c"".as_ptr()) };
        self.input_method =
            unsafe { (self.xlib.XOpenIM)(self.display, null_mut(), null_mut(), null_mut()) };
        !self.input_method.is_null()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !self.input_method.is_null() {
            unsafe { (self.xlib.XCloseIM)(self.input_method) };
        }
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
