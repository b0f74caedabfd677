//! A window with no frame that covers its monitor.

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetWindowLongW, GetWindowPlacement, HWND_TOP, SWP_FRAMECHANGED, SWP_NOMOVE,
    SWP_NOSIZE, SWP_NOZORDER, SetWindowLongW, SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT,
    WS_MAXIMIZE, WS_OVERLAPPEDWINDOW,
};

/// How the window was before.
pub struct Windowed {
    style: i32,
    placement: WINDOWPLACEMENT,
}

pub fn enter(window: HWND) -> Option<Windowed> {
    let mut placement =
        WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: both pointers are to live values that state their size, and a stale handle only makes
    // the calls fail.
    unsafe {
        let nearest = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
        if GetWindowPlacement(window, &mut placement) == 0
            || GetMonitorInfoW(nearest, &mut monitor) == 0
        {
            return None;
        }
        // The placement says whether it was maximised.
        let style = GetWindowLongW(window, GWL_STYLE) & !WS_MAXIMIZE.cast_signed();
        SetWindowLongW(window, GWL_STYLE, style & !WS_OVERLAPPEDWINDOW.cast_signed());
        let area = monitor.rcMonitor;
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        SetWindowPos(window, HWND_TOP, area.left, area.top, width, height, SWP_FRAMECHANGED);
        Some(Windowed { style, placement })
    }
}

impl Windowed {
    pub fn restore(self, window: HWND) {
        let frame_only = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER;
        // SAFETY: as in `enter`.
        unsafe {
            SetWindowLongW(window, GWL_STYLE, self.style);
            SetWindowPlacement(window, &self.placement);
            SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, frame_only);
        }
    }
}
