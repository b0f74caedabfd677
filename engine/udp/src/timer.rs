//! Windows ends a timed wait only at a tick of its clock, which by default comes every 15.6 ms.

#![allow(unsafe_code, reason = "Win32 is a C library")]

use std::sync::Once;

use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, PROCESS_POWER_THROTTLING_CURRENT_VERSION,
    PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, PROCESS_POWER_THROTTLING_STATE,
    ProcessPowerThrottling, SetProcessInformation,
};

/// Asks for a tick every millisecond, until the process ends. A refusal only makes tics less even.
pub fn request_fine_resolution() {
    static REQUEST: Once = Once::new();
    REQUEST.call_once(|| {
        // Windows 11 would ignore the request while the window is hidden, though the match goes on.
        let never_ignore = PROCESS_POWER_THROTTLING_STATE {
            Version: PROCESS_POWER_THROTTLING_CURRENT_VERSION,
            ControlMask: PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION,
            StateMask: 0,
        };
        let (state, size) = ((&raw const never_ignore).cast(), size_of_val(&never_ignore) as u32);
        // SAFETY: `state` points to a live value of the type and size that this class calls for.
        unsafe {
            SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, state, size);
            timeBeginPeriod(1);
        }
    });
}
