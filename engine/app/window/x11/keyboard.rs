//! Keys by position, the text that they type, and the layout.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_int, c_uint, c_ulong, c_void};
use std::ptr::null_mut;

use ticlock_client::InputEvent;
use ticlock_ui::{Input, KeyboardLayout};
use x11_dl::{keysym, xlib};

use super::server::Server;
use crate::window::{NoWindow, press_or_release, scan_codes};

/// An X key code is the scan code plus this.
const FIRST_KEY_CODE: u8 = 8;
/// Where an event's state says which of the user's layouts is in use.
const GROUP_SHIFT: c_uint = 13;
/// More than an input method commits at once.
const TEXT_BYTES: usize = 256;

pub struct Keyboard {
    /// It lasts as long as the server's input method.
    context: xlib::XIC,
    group: c_int,
    /// When each key was last pressed or released.
    last_times: BTreeMap<(u8, bool), xlib::Time>,
}

// SAFETY, for every call below: the server's connection and input method are open, `context` was
// made from them, and every other pointer is to a live value of the expected type.
impl Keyboard {
    pub fn new(server: &Server, window: xlib::Window) -> Result<Self, NoWindow> {
        let context = unsafe {
            // A held key then repeats its press alone.
            (server.xlib.XkbSetDetectableAutoRepeat)(server.display, xlib::True, null_mut());
            (server.xlib.XCreateIC)(
                server.input_method,
                xlib::XNInputStyle_0.as_ptr(),
                (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong,
                xlib::XNClientWindow_0.as_ptr(),
                window,
                xlib::XNFocusWindow_0.as_ptr(),
                window,
                null_mut::<c_void>(),
            )
        };
        if context.is_null() {
            return Err(NoWindow::NoInputMethod);
        }
        unsafe { (server.xlib.XSetICFocus)(context) };
        Ok(Self { context, group: 0, last_times: BTreeMap::new() })
    }

    /// The press or release. An input method sends back the events that it has no use for, and
    /// those do not count again.
    pub fn key(&mut self, server: &Server, event: &xlib::XKeyEvent) -> Option<InputEvent> {
        let code = u8::try_from(event.keycode).ok().filter(|&code| code >= FIRST_KEY_CODE)?;
        let is_down = event.type_ == xlib::KeyPress;
        // The clock has 32 bits, and wraps.
        let is_old = |last: &xlib::Time| event.time.wrapping_sub(*last) as i32 <= 0;
        if event.time != xlib::CurrentTime
            && self.last_times.get(&(code, is_down)).is_some_and(is_old)
        {
            return None;
        }
        self.last_times.insert((code, is_down), event.time);
        self.group = (event.state >> GROUP_SHIFT & 3) as c_int;
        Some(press_or_release(input_for(server, code)?, is_down))
    }

    /// What a press types, once the input method has let it through.
    pub fn text(&self, server: &Server, event: &mut xlib::XKeyEvent) -> String {
        let (mut text, mut symbol, mut status) = ([0u8; TEXT_BYTES], 0, 0);
        let (buffer, room) = (text.as_mut_ptr().cast(), TEXT_BYTES as c_int);
        let length = unsafe {
            (server.xlib.Xutf8LookupString)(
                self.context,
                event,
                buffer,
                room,
                &mut symbol,
                &mut status,
            )
        };
        String::from_utf8_lossy(text.get(..length as usize).unwrap_or_default()).into_owned()
    }

    pub fn layout(&self, server: &Server) -> KeyboardLayout {
        layout_of(server, self.group)
    }
}

/// The user's layout with this number, counting from 0.
pub fn layout_of(server: &Server, group: c_int) -> KeyboardLayout {
    scan_codes::layout(|code| match symbol(server, code + FIRST_KEY_CODE, group, 0) as c_uint {
        // These symbols are Latin-1's own numbers. The font could show no other letters.
        latin @ 0x21..=0xff => char::from_u32(latin),
        keysym::XK_dead_circumflex => Some('^'),
        _ => None,
    })
}

fn symbol(server: &Server, code: u8, group: c_int, level: c_int) -> xlib::KeySym {
    // SAFETY: the connection is open, and a key that does not exist has no symbol.
    unsafe { (server.xlib.XkbKeycodeToKeysym)(server.display, code, group, level) }
}

/// A key that types no character goes by its symbol, so that a Caps Lock made into Ctrl is Ctrl.
fn input_for(server: &Server, code: u8) -> Option<Input> {
    let named = |level| {
        // SAFETY: the name is null or a C string that Xlib keeps.
        let name = unsafe { (server.xlib.XKeysymToString)(symbol(server, code, 0, level)) };
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy())
    };
    let position = scan_codes::all().find(|&(it, _)| it + FIRST_KEY_CODE == code);
    position.map(|(_, key)| key).or_else(|| {
        // The keypad's digits are on the second level.
        input_named(&named(1).filter(|name| name.starts_with("KP_")).or_else(|| named(0))?)
    })
}

fn input_named(symbol: &str) -> Option<Input> {
    let name = match symbol {
        "Return" => "enter",
        "Prior" => "page-up",
        "Next" => "page-down",
        "Print" => "print-screen",
        "Control_L" => "left-ctrl",
        "Control_R" => "right-ctrl",
        "ISO_Level3_Shift" => "right-alt",
        "KP_Decimal" | "KP_Separator" => "pad-period",
        "KP_Divide" => "pad-slash",
        "KP_Multiply" => "pad-star",
        "KP_Subtract" => "pad-minus",
        "KP_Add" => "pad-plus",
        _ => &match symbol.split_once('_') {
            Some(("KP", key)) => format!("pad-{key}"),
            Some((key, "L")) => format!("left-{key}"),
            Some((key, "R")) => format!("right-{key}"),
            _ => symbol.to_owned(),
        },
    };
    Input::from_name(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_of_every_kind_are_known() {
        let symbols = ["space", "BackSpace", "F11", "Caps_Lock", "Shift_R", "KP_4", "KP_Enter"];
        let names = ["space", "backspace", "f11", "caps-lock", "right-shift", "pad-4", "pad-enter"];
        assert_eq!(symbols.map(|it| input_named(it).map(Input::name)), names.map(Some));
        assert_eq!(input_named("XF86AudioMute"), None);
    }
}
