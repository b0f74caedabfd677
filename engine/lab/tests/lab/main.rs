//! The lab's claims, tested on the built-in IWAD.

mod browser;
mod cheating;
mod client_server;
mod common;
mod determinism;
mod knobs;
mod lessons;
mod logs;
mod measuring;
mod narration;
mod relay;
mod report;
mod scenarios;
mod wireshark;
