//! The lab's claims, tested on the built-in IWAD.

mod browser;
mod client_server;
mod common;
mod knobs;
mod lessons;
mod logs;
mod measuring;
mod report;
mod scenarios;
mod wireshark;
