//! The spellings that launchers and habit rely on, translated into ours before parsing.

mod skip;
mod tables;
mod words;

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ticlock_files::disk::has_extension;
use ticlock_files::launcher;
use ticlock_wad_tools::{MapName, Wad, archive};

use tables::{HARMLESS, OPTIONS, SWITCHES, game_version, is_translated, loosely, may_lack_value};
use words::{Words, classic_flag, flag_name, is_number, is_stray, joined, list, value};

/// dsda-doom's `cap_fps`, unless it is changed.
const VIDDUMP_FPS: &str = "60";

#[derive(Default)]
struct Translation {
    /// The command that the flags imply, with its operand.
    command: Vec<OsString>,
    flags: Vec<OsString>,
    /// Doom loads merged WADs before the others, wherever the flags stand.
    merged: Vec<OsString>,
    is_classic: bool,
    timing: bool,
    unseen: bool,
    /// How far into a demo to start.
    skip: Option<String>,
    /// Where to save a demo as video.
    video: Option<OsString>,
    /// The level of a demo that `-warp` would skip to.
    warp: Option<MapName>,
    /// Whether a flag was given that only Chocolate Doom has, for patches.
    is_chocolates: bool,
    episode: Option<MapName>,
    width: Option<String>,
    height: Option<String>,
    port: Option<String>,
}

/// Rewrites a command line, less the program's name. One in our own spelling is left as it is.
pub fn translate(words: Vec<OsString>, commands: &clap::Command) -> Result<Vec<OsString>> {
    let mut words = launcher::expand_response_files(words)?.into_iter().peekable();
    let names_command =
        words.peek().is_some_and(|word| word == "help" || commands.find_subcommand(word).is_some());
    let mut result = Translation::default();
    let mut expects_value = false;
    let is_dooms =
        |word: OsString| classic_flag(&word).is_some() || word.as_encoded_bytes().starts_with(b"+");
    let drops_strays = !names_command && words.clone().any(is_dooms);
    while let Some(word) = words.next() {
        if word == "--" {
            result.flags.extend(std::iter::once(word).chain(words.by_ref()));
        } else if let Some(flag) = classic_flag(&word).filter(|_| !expects_value) {
            result.is_classic = true;
            result.read_flag(&flag, &mut words)?;
        } else if !names_command && !expects_value && result.read_bare_file(&word) {
            continue;
        } else if drops_strays && !expects_value && is_stray(&word) {
            // Launchers pass other ports' console commands, such as +map.
            result.is_classic = true;
            let is_value = |word: &OsString| {
                is_stray(word)
                    && classic_flag(word).is_none()
                    && Path::new(word).extension().is_none()
            };
            ignore(word.display(), std::iter::from_fn(|| words.next_if(is_value)));
        } else {
            expects_value = !expects_value && takes_value(commands, &word);
            result.flags.push(word);
        }
    }
    Ok(result.finish(names_command, commands))
}

fn ignore(word: impl Display, values: impl Iterator<Item = OsString>) {
    let values: String = values.map(|word| format!(" {}", word.display())).collect();
    note!("warning: ignored {word}{values}, which is not a flag of ticlock");
}

fn takes_value(command: &clap::Command, word: &OsStr) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    command
        .get_arguments()
        .any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
        || command.get_subcommands().any(|command| takes_value(command, word))
}

impl Translation {
    fn read_flag(&mut self, flag: &str, words: &mut Words) -> Result<()> {
        let known = |table: &[(&str, &'static str)]| {
            table.iter().find(|(name, _)| *name == flag).map(|row| row.1)
        };
        if let Some(ours) = known(SWITCHES) {
            self.switch(ours, matches!(flag, "altdeath" | "avg"));
        } else if may_lack_value(flag) && words.peek().is_none_or(|it| classic_flag(it).is_some()) {
            note!("warning: ignored -{flag}, which needs a value after it");
        } else if let Some(ours) = known(OPTIONS) {
            loosely(flag, value(flag, words)?).inspect(|value| self.set(ours, value));
        } else if let Some(&(_, values)) = HARMLESS.iter().find(|(name, _)| *name == flag) {
            list(words).take(values).for_each(drop);
        } else {
            self.read_odd_flag(flag, words)?;
        }
        Ok(())
    }

    fn read_odd_flag(&mut self, flag: &str, words: &mut Words) -> Result<()> {
        let text = |words: &mut Words| {
            Ok::<_, anyhow::Error>(value(flag, words)?.to_string_lossy().into_owned())
        };
        match flag {
            "file" => list(words).for_each(|file| self.set("--file", file)),
            "deh" | "bex" => list(words).for_each(|file| self.set("--deh", file)),
            "merge" | "nwtmerge" | "af" | "as" | "aa" => {
                self.merged.extend(list(words).map(|file| joined("--file", file)))
            }
            "warp" => {
                let (first, second) = (text(words)?, words.next_if(is_number));
                let [doom2, doom] =
                    launcher::warp(&first, second.as_ref().and_then(|it| it.to_str()));
                self.warp.get_or_insert(if second.is_some() { doom } else { doom2 });
                self.set("--map", format!("{doom2}/{doom}"));
            }
            "episode" => {
                self.episode = self.episode.or(Some(launcher::warp(&text(words)?, None)[1]))
            }
            "turbo" => {
                let percent =
                    words.next_if(is_number).map(|it| launcher::number(&it.to_string_lossy()));
                self.set("--turbo", percent.unwrap_or(200).clamp(10, 400).to_string());
            }
            "loadgame" => {
                self.set("--load", launcher::number(&text(words)?).saturating_add(1).to_string())
            }
            "record" => {
                let name = value(flag, words)?;
                let has_ending = has_extension(Path::new(&name), &["lmp"]);
                self.set(
                    "--record",
                    if has_ending { name } else { [name, ".lmp".into()].into_iter().collect() },
                );
            }
            "gameversion" | "complevel" | "cl" | "pack" => {
                let version =
                    joined("--game-version", game_version(flag, &text(words)?)?.to_string());
                self.switch(&version.to_string_lossy(), flag == "gameversion")
            }
            "playdemo" | "timedemo" | "fastdemo" | "netdemo" => {
                self.command = vec!["demo".into(), "play".into(), value(flag, words)?];
                self.timing = flag.starts_with("time") || flag.starts_with("fast");
                self.flags.extend((flag == "netdemo").then(|| "--solo-net".into()));
            }
            "recordfromto" => {
                self.command = vec!["demo".into(), "play".into(), value(flag, words)?];
                let name = list(words).next().context("-recordfromto needs two demos' names")?;
                self.read_odd_flag("record", &mut vec![name].into_iter().peekable())?;
                self.flags.push("--play-on".into());
            }
            "skipsec" | "skiptic" => self.skip = Some(skip::length(flag, &text(words)?)?),
            "viddump" => self.video = Some(value(flag, words)?),
            "dehlump" => self.is_chocolates = true,
            "nodraw" => self.unseen = true,
            "server" | "privateserver" if self.command == ["serve"] => {}
            "server" | "privateserver" => self.command = vec!["host".into()],
            "dedicated" => self.command = vec!["serve".into()],
            "connect" => self.command = vec!["join".into(), value(flag, words)?],
            "autojoin" => self.command = vec!["join".into()],
            "localsearch" => self.command = vec!["list".into()],
            "port" => self.port = Some(text(words)?),
            "width" => self.width = Some(launcher::number(&text(words)?).to_string()),
            "height" => self.height = Some(launcher::number(&text(words)?).to_string()),
            "help" | "version" => self.flags.push(format!("--{flag}").into()),
            "spechit" | "donut" | "setmem" | "reject_pad_with_ff" | "net" => {
                bail!("-{flag} is not supported; see ticlock --help for what is")
            }
            // Launchers pass other ports' flags, and Doom ignores what it does not know.
            _ => ignore(format_args!("-{flag}"), list(words)),
        }
        Ok(())
    }

    /// Takes a file that was dropped on the program. Returns whether `word` is one.
    fn read_bare_file(&mut self, word: &OsStr) -> bool {
        let path = Path::new(word);
        let extension = path.extension().filter(|_| !word.as_encoded_bytes().starts_with(b"-"));
        let holds_demo = || archive::unpack(path, &["lmp"]).is_ok_and(|demos| !demos.is_empty());
        let holds_wad = || Wad::open_all(path).is_ok();
        match extension.map(OsStr::to_ascii_lowercase).as_ref().and_then(|ending| ending.to_str()) {
            Some("zip") if holds_wad() || !holds_demo() => self.set("--file", word),
            Some("lmp" | "tlm" | "zip") => {
                self.command = vec!["demo".into(), "play".into(), word.into()]
            }
            Some("wad") if Wad::open(path).is_ok_and(|wad| wad.is_whole_game()) => {
                self.set("--iwad", word)
            }
            Some("wad" | "pk3") => self.set("--file", word),
            Some("deh" | "bex") => self.set("--deh", word),
            _ => return false,
        }
        self.is_classic = true;
        true
    }

    /// As in Doom, the first of a repeated flag wins.
    fn set(&mut self, flag: &str, value: impl Into<OsString>) {
        if matches!(flag, "--file" | "--deh") || !self.has(flag) {
            self.flags.push(joined(flag, value));
        }
    }

    /// Adds a whole flag of ours, unless it is there already and this one does not outrank it.
    fn switch(&mut self, ours: &str, outranks: bool) {
        let is_same = |word: &OsString| flag_name(word) == flag_name(ours.as_ref());
        self.flags
            .retain(|word| !(outranks && is_same(word) && word.as_encoded_bytes().contains(&b'=')));
        if !self.flags.iter().any(is_same) {
            self.flags.push(ours.into());
        }
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|word| flag_name(word) == Some(&flag[2..]))
    }

    fn finish(mut self, names_command: bool, commands: &clap::Command) -> Vec<OsString> {
        if let Some(episode) = self.episode.take() {
            self.set("--map", format!("MAP01/{episode}"));
        }
        if let Some((width, height)) = self.width.take().zip(self.height.take()) {
            self.set("--size", format!("{width}x{height}"));
        }
        if names_command || !self.is_classic {
            self.choose_start(self.flags.get(1).filter(|_| self.flags[0] == "demo").cloned());
            let first_file = self.flags.iter().position(|word| flag_name(word) == Some("file"));
            let at = first_file.unwrap_or(self.flags.len());
            self.flags.splice(at..at, self.merged);
            self.flags.extend(self.port.map(|port| joined("--bind", port)));
            return self.flags;
        }
        if self.has("--windowed") {
            self.flags.retain(|word| word != "--fullscreen");
        }
        self.choose_command();
        self.choose_start(self.command.get(1).cloned());
        // A recording knows its own dialect.
        if self.is_chocolates
            && self.command.first().is_none_or(|it| it != "demo")
            && !self.has("--load")
        {
            self.set("--dialect", "chocolate");
        }
        let command = self
            .command
            .iter()
            .fold(commands, |command, word| command.find_subcommand(word).unwrap_or(command));
        // Scripts pass the same flags whatever they run, such as -nosound with -timedemo.
        let applies = |word: &OsString| match flag_name(word) {
            Some(name) if !takes_value(commands, word) => {
                has_flag(command, name) || !is_translated(name)
            }
            _ => true,
        };
        let mut flags: Vec<_> = self.merged.into_iter().chain(self.flags).filter(applies).collect();
        flags.dedup();
        self.command.into_iter().chain(flags).collect()
    }

    fn choose_command(&mut self) {
        let reports = ["--statdump", "--levelstat", "--analysis"].iter().any(|it| self.has(it));
        let first =
            self.command.first().and_then(|word| word.to_str()).unwrap_or_default().to_owned();
        match (first.as_str(), self.port.take()) {
            ("demo", _) if self.video.is_some() => {
                let video = self.video.take().unwrap_or_default();
                self.command[1] = "export".into();
                self.set("--output", video);
                if !self.has("--every") {
                    self.set("--fps", VIDDUMP_FPS);
                }
            }
            ("demo", _) if reports || self.unseen => self.command[1] = "verify".into(),
            ("demo", _) if self.timing => self.command[1] = "bench".into(),
            ("host" | "serve", port) => {
                self.set("--mode", "coop");
                self.flags.extend(port.map(|port| joined("--bind", port)));
            }
            ("join", Some(port)) if self.command.len() > 1 => {
                self.command[1].push(format!(":{port}"))
            }
            ("list", Some(port)) => self.set("--port", port),
            ("", _) if !self.has("--bots") => self.command.push("play".into()),
            _ => {}
        }
    }

    fn choose_start(&mut self, subcommand: Option<OsString>) {
        if self.video.is_some() {
            note!("warning: ignored -viddump, which needs -timedemo or -playdemo");
        }
        if subcommand.is_some_and(|it| it == "play" || it == "export") {
            if let Some(start) = skip::start(self.warp, self.skip.take()) {
                self.set("--start", start);
            }
        } else if self.skip.is_some() {
            note!("warning: ignored -skipsec or -skiptic, as no demo is to be watched or filmed");
        }
    }
}

fn has_flag(command: &clap::Command, name: &str) -> bool {
    command.get_arguments().any(|flag| flag.get_long() == Some(name))
}
