//! A look at each event before the library has it, for the mouse and for the keys that it drops.

use std::cell::RefCell;
use std::ptr::NonNull;
use std::sync::mpsc::Sender;

use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventPhase, NSEventType, NSWindow};
use ticlock_client::InputEvent;
use ticlock_ui::Input;

use crate::window::press_or_release;
use crate::window::wheel::Wheel;

/// In the order of AppKit's numbers.
const BUTTONS: [Input; 5] = [
    Input::MouseLeft,
    Input::MouseRight,
    Input::MouseMiddle,
    Input::MouseBack,
    Input::MouseForward,
];
const CAPS_LOCK: u16 = 0x39;
/// How far fingers scroll for one notch.
const POINTS_PER_NOTCH: f64 = 40.0;

pub struct Monitor(Option<Retained<AnyObject>>);

impl Monitor {
    pub fn start(window: Retained<NSWindow>, events: Sender<InputEvent>) -> Self {
        let wheel = RefCell::new(Wheel::default());
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            let read = unsafe { event.as_ref() };
            if read.windowNumber() == window.windowNumber() {
                translate(read, &window, &mut wheel.borrow_mut(), |it| _ = events.send(it));
            }
            event.as_ptr()
        });
        // SAFETY: the handler returns the event that it is given, and runs on this thread.
        Self(unsafe {
            NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler)
        })
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        // SAFETY: it is what adding the monitor returned.
        self.0.iter().for_each(|monitor| unsafe { NSEvent::removeMonitor(monitor) });
    }
}

fn translate(event: &NSEvent, window: &NSWindow, wheel: &mut Wheel, send: impl Fn(InputEvent)) {
    let button = || BUTTONS.get(event.buttonNumber() as usize).copied();
    let translated = match event.r#type() {
        NSEventType::LeftMouseDown | NSEventType::RightMouseDown | NSEventType::OtherMouseDown => {
            let is_below_title =
                event.locationInWindow().y < window.contentLayoutRect().size.height;
            button().filter(|_| is_below_title).map(InputEvent::Press)
        }
        NSEventType::LeftMouseUp | NSEventType::RightMouseUp | NSEventType::OtherMouseUp => {
            button().map(InputEvent::Release)
        }
        // Scrolling coasts on after the fingers lift.
        NSEventType::ScrollWheel if event.momentumPhase() != NSEventPhase::None => None,
        NSEventType::ScrollWheel => wheel.turn(match event.scrollingDeltaY() {
            points if event.hasPreciseScrollingDeltas() => points / POINTS_PER_NOTCH,
            0.0 => 0.0,
            // A wheel's notch can be a tenth of a line.
            lines => lines.signum(),
        }),
        // It is reported only as the lock changes, once for each press.
        NSEventType::FlagsChanged if event.keyCode() == CAPS_LOCK => {
            send(InputEvent::Press(Input::CapsLock));
            Some(InputEvent::Release(Input::CapsLock))
        }
        kind @ (NSEventType::KeyDown | NSEventType::KeyUp) => dropped_key(event.keyCode())
            .map(|key| press_or_release(key, kind == NSEventType::KeyDown)),
        _ => None,
    };
    translated.into_iter().for_each(send);
}

/// The key with this code, if the library has no name for it.
fn dropped_key(code: u16) -> Option<Input> {
    match code {
        0x0a => Some(Input::IntlBackslash),
        0x32 => Some(Input::Backquote),
        // F13, which is what a PC keyboard's Print Screen sends.
        0x69 => Some(Input::PrintScreen),
        _ => None,
    }
}
