//! What each key types in the current keyboard layout.

use std::ffi::c_void;

use ticlock_ui::KeyboardLayout;

/// What a US keyboard has at each key code from 0 on, with a space where it types no character.
const US_LABELS: &str = "asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";
/// `kUCKeyActionDisplay`.
const AS_ON_KEY_CAP: u16 = 3;
/// `kUCKeyTranslateNoDeadKeysMask`.
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    safe fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    safe fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: &mut u32,
        room: usize,
        length: &mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub fn current() -> KeyboardLayout {
    let source = TISCopyCurrentKeyboardLayoutInputSource();
    if source.is_null() {
        return KeyboardLayout::default();
    }
    // SAFETY: `source` is ours until it is released, and owns the data, which may be missing.
    unsafe {
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let layout = KeyboardLayout::from_fn(|key| {
            let is_key = |label| KeyboardLayout::default().key_for(label) == Some(key);
            let code = US_LABELS.chars().position(is_key).filter(|_| !data.is_null())?;
            let (table, keyboard) = (CFDataGetBytePtr(data), LMGetKbdType().into());
            let (mut text, mut length) = ([0; 4], 0);
            let status = UCKeyTranslate(
                table,
                code as u16,
                AS_ON_KEY_CAP,
                0,
                keyboard,
                NO_DEAD_KEYS,
                &mut 0,
                text.len(),
                &mut length,
                text.as_mut_ptr(),
            );
            char::from_u32(text[0].into()).filter(|_| status == 0 && length == 1)
        });
        CFRelease(source);
        layout
    }
}
