/// Why no window could be opened. Each message ends with the remedy.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(any(windows, target_os = "macos"), expect(dead_code, reason = "most are X11's"))]
pub enum NoWindow {
    #[error("there is no display, as DISPLAY is not set; run it on a desktop with X11 or XWayland")]
    NoDisplay,
    #[error(
        "there is no display at DISPLAY={0}, or it refused to connect; check DISPLAY and XAUTHORITY"
    )]
    Unreachable(String),
    #[error("a window needs {library}, which cannot be loaded; install it ({package} on Debian)")]
    MissingLibrary { library: &'static str, package: &'static str },
    #[error("a window needs 24-bit colour, and the display has {0}; start X with a depth of 24")]
    TooFewColours(i32),
    #[error("a window needs X11's locale data to read keys; install it (libx11-data on Debian)")]
    NoInputMethod,
    #[error("the system refused a window ({0}); run it in a desktop session")]
    Refused(String),
}
