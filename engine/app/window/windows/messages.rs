//! A window procedure in front of the library's, for the mouse and for the keys that it drops.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::Sender;

use ticlock_client::InputEvent;
use ticlock_ui::Input;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    ReleaseCapture, SetCapture, VK_CONTROL, VK_F4, VK_MENU, VK_SNAPSHOT,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, MOUSE_MOVE_ABSOLUTE, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RID_INPUT,
    RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::window::motion::Motion;
use crate::window::press_or_release;
use crate::window::wheel::Wheel;

/// The HID usage page and usage of a mouse.
const MOUSE: (u16, u16) = (1, 2);
/// The bits of a mouse message's `WPARAM` that say which buttons are down.
const BUTTON_BITS: WPARAM = 0x73;

struct Reader {
    events: Sender<InputEvent>,
    motion: Motion,
    wheel: Wheel,
}

// A window's procedure runs on the thread that made it, and there is one window.
thread_local! {
    static LIBRARY: Cell<WNDPROC> = const { Cell::new(None) };
    static READER: RefCell<Option<Reader>> = const { RefCell::new(None) };
}

pub fn intercept(window: HWND, events: Sender<InputEvent>) {
    READER.set(Some(Reader { events, motion: Motion::default(), wheel: Wheel::default() }));
    let mouse =
        RAWINPUTDEVICE { usUsagePage: MOUSE.0, usUsage: MOUSE.1, dwFlags: 0, hwndTarget: window };
    // SAFETY: `procedure` has a window procedure's signature, and so has the one that it replaces.
    unsafe {
        let previous = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        LIBRARY.set(std::mem::transmute::<isize, WNDPROC>(previous as _));
        // If this fails, the pointer's travel serves.
        RegisterRawInputDevices(&mouse, 1, size_of_val(&mouse) as u32);
    }
}

/// See [`Motion::take`].
pub fn take_motion(pointer_travel: Option<(i32, i32)>) -> Option<(f32, f32)> {
    READER.with_borrow_mut(|reader| reader.as_mut()?.motion.take(pointer_travel))
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
) -> LRESULT {
    let is_key = matches!(message, WM_KEYDOWN | WM_KEYUP | WM_SYSKEYDOWN | WM_SYSKEYUP);
    // SAFETY: the arguments are passed on as they came. These calls can come back in here, so none
    // is made while the reader is borrowed.
    unsafe {
        if message == WM_SYSKEYDOWN && wparam == WPARAM::from(VK_F4) {
            return DefWindowProcW(window, message, wparam, lparam);
        }
        if is_key && wparam == WPARAM::from(VK_CONTROL) && is_alt_gr_next(window) {
            return 0;
        }
        // A button that is let go outside the window must be heard of.
        match button(message, wparam) {
            Some((_, true)) => _ = SetCapture(window),
            Some((_, false)) if wparam & BUTTON_BITS == 0 => _ = ReleaseCapture(),
            _ => {}
        }
        READER.with_borrow_mut(|reader| reader.as_mut().map(|it| it.read(message, wparam, lparam)));
        CallWindowProcW(LIBRARY.get(), window, message, wparam, lparam)
    }
}

/// Windows puts a left Ctrl in front of AltGr, at the same instant. It would fire the weapon.
fn is_alt_gr_next(window: HWND) -> bool {
    let mut next = MSG::default();
    // SAFETY: the pointer is to a live value.
    unsafe {
        let now = GetMessageTime().cast_unsigned();
        PeekMessageW(&mut next, window, WM_KEYDOWN, WM_SYSKEYUP, PM_NOREMOVE) != 0
            && (next.wParam, next.time) == (WPARAM::from(VK_MENU), now)
            && dropped_key(next.lParam) == Some(Input::RightAlt)
    }
}

impl Reader {
    fn read(&mut self, message: u32, wparam: WPARAM, lparam: LPARAM) {
        let send = |event| _ = self.events.send(event);
        let is_down = matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN);
        match message {
            // The system keeps this key's press to itself.
            WM_KEYUP | WM_SYSKEYUP if wparam == WPARAM::from(VK_SNAPSHOT) => [true, false]
                .map(|it| press_or_release(Input::PrintScreen, it))
                .into_iter()
                .for_each(send),
            WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
                dropped_key(lparam).into_iter().for_each(|key| send(press_or_release(key, is_down)))
            }
            WM_MOUSEMOVE => {
                send(InputEvent::Pointer((lparam as i16).into(), ((lparam >> 16) as i16).into()))
            }
            WM_MOUSEWHEEL => {
                let notches = f64::from((wparam >> 16) as i16) / f64::from(WHEEL_DELTA);
                self.wheel.turn(notches).into_iter().for_each(send)
            }
            WM_INPUT => self.read_raw(lparam),
            _ => button(message, wparam)
                .into_iter()
                .for_each(|(it, down)| send(press_or_release(it, down))),
        }
    }

    fn read_raw(&mut self, handle: LPARAM) {
        let (mut input, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
        let (into, header) = ((&raw mut input).cast(), size_of::<RAWINPUTHEADER>() as u32);
        // SAFETY: `into` has room for `size` bytes, and the union is read as the header says.
        let mouse = unsafe {
            let copied = GetRawInputData(handle as _, RID_INPUT, into, &mut size, header);
            if copied == u32::MAX || input.header.dwType != RIM_TYPEMOUSE {
                return;
            }
            input.data.mouse
        };
        if mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0 {
            self.motion.note_absolute_device();
        } else if (mouse.lLastX, mouse.lLastY) != (0, 0) {
            self.motion.add_counts(mouse.lLastX as f32, mouse.lLastY as f32);
        }
    }
}

/// The key of a key message, if the library has no name for it.
fn dropped_key(lparam: LPARAM) -> Option<Input> {
    // The scan code, with the bit above it that marks an extended key.
    Some(match lparam >> 16 & 0x1ff {
        0x038 => Input::LeftAlt,
        0x138 => Input::RightAlt,
        0x15b => Input::LeftSuper,
        0x15c => Input::RightSuper,
        0x056 => Input::IntlBackslash,
        _ => return None,
    })
}

/// The button of a button message, and whether it went down.
fn button(message: u32, wparam: WPARAM) -> Option<(Input, bool)> {
    let input = match message {
        WM_LBUTTONDOWN | WM_LBUTTONUP => Input::MouseLeft,
        WM_RBUTTONDOWN | WM_RBUTTONUP => Input::MouseRight,
        WM_MBUTTONDOWN | WM_MBUTTONUP => Input::MouseMiddle,
        WM_XBUTTONDOWN | WM_XBUTTONUP if (wparam >> 16) as u16 == XBUTTON1 => Input::MouseBack,
        WM_XBUTTONDOWN | WM_XBUTTONUP => Input::MouseForward,
        _ => return None,
    };
    Some((
        input,
        matches!(message, WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN | WM_XBUTTONDOWN),
    ))
}
